//! The terminal's bar chart, which shows a review's winning chances and `learn`'s Elo.

use std::{ops::RangeInclusive, time::Duration};

use indicatif::HumanDuration;

use super::board_view;
use crate::train::Milestone;

const COLUMNS: usize = 60;
const ROWS: i32 = 6;

/// A line for each of `rows`, the highest first, with a bar in each column. Row zero is the axis,
/// from which a negative height hangs down. `label` gives what stands to the left of a row.
pub fn bars(heights: &[i32], rows: RangeInclusive<i32>, label: impl Fn(i32) -> String) -> String {
    let [bar, axis] = if board_view::is_colourful() { ['█', '─'] } else { ['#', '-'] };
    let draw_row = |row: i32| {
        let cells = heights.iter().map(|height| match row {
            0 => axis,
            _ if height * row.signum() >= row.abs() => bar,
            _ => ' ',
        });
        label(row).chars().chain(cells).collect::<String>().trim_end().to_owned()
    };
    rows.rev().map(draw_row).collect::<Vec<_>>().join("\n")
}

/// A step at each promotion. The last column is the present.
pub fn elo_chart(milestones: &[Milestone]) -> String {
    let now = milestones.last().copied().unwrap_or_default();
    let elo_in = |column: usize| {
        let seconds = now.seconds * (column as f64 / COLUMNS as f64);
        milestones.iter().rfind(|then| then.seconds <= seconds).map_or(0.0, |then| then.elo)
    };
    let elo_per_row = now.elo / f64::from(ROWS);
    let heights: Vec<_> =
        (1..=COLUMNS).map(|column| (elo_in(column) / elo_per_row).round() as i32).collect();
    let plot = bars(&heights, 0..=if now.elo > 0.0 { ROWS } else { 0 }, |row| match row {
        0 => "     0 +".to_owned(),
        _ => format!("{:+6.0} |", elo_per_row * f64::from(row)),
    });
    let time = HumanDuration(Duration::try_from_secs_f64(now.seconds).unwrap_or_default());
    format!("{plot}\n        {:+.0} Elo over the first network in {time}", now.elo)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chart_steps_up_at_each_promotion() {
        let milestones = [(60.0, 300.0), (120.0, 300.0), (180.0, 600.0)]
            .map(|(seconds, elo)| Milestone { seconds, elo });
        let chart = elo_chart(&milestones);
        let marks: Vec<_> = chart.lines().map(|line| line.matches(['#', '█']).count()).collect();
        assert_eq!(marks, [1, 1, 1, 41, 41, 41, 0, 0]);
        assert!(chart.starts_with("  +600 |") && chart.ends_with("in 3 minutes"), "{chart}");
    }
}
