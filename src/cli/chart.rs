//! The chart of Elo over time that `learn` shows.

use std::time::Duration;

use indicatif::HumanDuration;

use crate::train::Milestone;

const COLUMNS: usize = 60;
const ROWS: usize = 6;

/// A step at each promotion. The last column is the present.
pub fn elo_chart(milestones: &[Milestone]) -> String {
    let now = milestones.last().copied().unwrap_or_default();
    let elo_in = |column: usize| {
        let seconds = now.seconds * (column as f64 / COLUMNS as f64);
        milestones.iter().rfind(|then| then.seconds <= seconds).map_or(0.0, |then| then.elo)
    };
    let rows = if now.elo > 0.0 { ROWS } else { 0 };
    let draw_row = |row: usize| {
        let [top, middle] = [0.0, 0.5].map(|below| now.elo * (row as f64 - below) / ROWS as f64);
        let marks = (1..=COLUMNS).map(|column| if elo_in(column) >= middle { '#' } else { ' ' });
        format!("{top:+6.0} |{}\n", marks.collect::<String>())
    };
    let plot: String = (1..=rows).rev().map(draw_row).collect();
    let time = HumanDuration(Duration::try_from_secs_f64(now.seconds).unwrap_or_default());
    format!(
        "{plot}     0 +{}\n        {:+.0} Elo over the first network in {time}",
        "-".repeat(COLUMNS),
        now.elo
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chart_steps_up_at_each_promotion() {
        let milestones = [(60.0, 300.0), (120.0, 300.0), (180.0, 600.0)]
            .map(|(seconds, elo)| Milestone { seconds, elo });
        let chart = elo_chart(&milestones);
        let marks: Vec<_> = chart.lines().map(|line| line.matches('#').count()).collect();
        assert_eq!(marks, [1, 1, 1, 41, 41, 41, 0, 0]);
        assert!(chart.starts_with("  +600 |") && chart.ends_with("in 3 minutes"), "{chart}");
    }
}
