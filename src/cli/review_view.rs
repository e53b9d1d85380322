//! A review and a player's summary as a person sees them in a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::{
    board_view, chart,
    terminal::{self, harmless},
};
use crate::{
    chess::Colour,
    review::{Merit, Review, ReviewedMove},
    words::{SummaryText, Words, capitalised, text},
};

/// The chart has this many rows on each side of the line of even chances.
const HALF_HEIGHT: i32 = 4;
const AXIS_WIDTH: usize = "White ".len();
/// Columns from one move number under the chart to the next.
const TICK_COLUMNS: usize = 10;
const MAX_COLUMNS_PER_PLY: usize = 2;
const JUDGEMENT_COLOURS: [AnsiColor; 3] = [AnsiColor::Cyan, AnsiColor::Yellow, AnsiColor::Red];
const BEST_MOMENTS_PER_SIDE: usize = 2;
const BAR_COLUMNS: usize = 10;
const MAX_LABEL_COLUMNS: usize = 36;

/// The winning chances: White's lead rises from the middle, and Black's hangs from it.
pub fn chart(review: &Review, words: Words) -> io::Result<()> {
    let (mut output, count) = (anstream::stdout(), review.moves.len());
    let room = terminal::width() - AXIS_WIDTH;
    let columns: Vec<&[ReviewedMove]> = review
        .moves
        .chunks(count.div_ceil(room).max(1))
        .flat_map(|plies| std::iter::repeat_n(plies, (room / count).clamp(1, MAX_COLUMNS_PER_PLY)))
        .collect();
    let height = |plies: &&[ReviewedMove]| {
        let lead = plies[plies.len() - 1].after.chance(Colour::White) / 50.0 - 1.0;
        (lead * f64::from(HALF_HEIGHT)).round() as i32
    };
    let label = |row| {
        let name = match row {
            HALF_HEIGHT => capitalised(&words.side(Colour::White)),
            0 => text!(words, "chart-even"),
            _ if row == -HALF_HEIGHT => capitalised(&words.side(Colour::Black)),
            _ => String::new(),
        };
        format!("{name:AXIS_WIDTH$}")
    };
    let heights: Vec<_> = columns.iter().map(height).collect();
    writeln!(output, "{}", chart::bars(&heights, -HALF_HEIGHT..=HALF_HEIGHT, label))?;
    let number =
        |group: &[&[ReviewedMove]]| format!("{:<TICK_COLUMNS$}", group[0][0].board().move_number());
    let numbers: String = columns.chunks(TICK_COLUMNS).map(number).collect();
    writeln!(output, "{:AXIS_WIDTH$}{}", text!(words, "chart-move"), numbers.trim_end())
}

/// What is wrong with a move, and what was better. Prints nothing for a sound one.
pub fn fault(reviewed: &ReviewedMove, words: Words) -> io::Result<()> {
    let (Some(fault), Some(played)) = (&reviewed.fault, reviewed.played) else { return Ok(()) };
    let verdict = words.verdict(reviewed.board(), played, fault);
    let text =
        format!("{verdict} {}\n{}", words.swing(reviewed), words.better_line(reviewed, fault));
    remark(reviewed, JUDGEMENT_COLOURS[fault.judgement as usize], &text, words)
}

/// The best few moves of these sides, under a heading, if they have made any.
pub fn best_moments(review: &Review, sides: &[Colour], words: Words) -> io::Result<()> {
    let best_of = |&side: &Colour| {
        let mut found: Vec<_> =
            review.moves_of(side).filter_map(|it| Some((it, it.merit.as_ref()?))).collect();
        found.sort_by_key(|(_, merit)| {
            (!merit.is_hard(), merit.point().map(|point| point.themes.is_empty()))
        });
        found.into_iter().take(BEST_MOMENTS_PER_SIDE)
    };
    let mut moments: Vec<(_, &Merit)> = sides.iter().flat_map(best_of).collect();
    moments.sort_by_key(|(each, _)| (each.board().move_number(), each.board().turn().index()));
    if !moments.is_empty() {
        terminal::say(&format!("\n{}:", text!(words, "review-best-moments")))?;
    }
    moments
        .into_iter()
        .try_for_each(|(each, merit)| remark(each, AnsiColor::Green, &words.merit(merit), words))
}

fn remark(reviewed: &ReviewedMove, colour: AnsiColor, text: &str, words: Words) -> io::Result<()> {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let name = words.line(reviewed.board(), reviewed.played.as_slice()) + reviewed.sign();
    writeln!(
        anstream::stdout(),
        "{}",
        terminal::beside(&format!("{style}{name:<13}{style:#} "), text)
    )
}

pub fn summary(summary: &SummaryText) -> io::Result<()> {
    let (mut output, bold) = (anstream::stdout(), Style::new().bold());
    let [full, empty] = if board_view::is_colourful() { ["█", "░"] } else { ["#", "."] };
    terminal::say(&format!("{}\n{}", harmless(&summary.title), summary.lead))?;
    for section in &summary.sections {
        writeln!(output, "\n{bold}{}{bold:#}", section.heading)?;
        let widths = section.rows.iter().map(|row| display_width(&row.label));
        let width = widths.max().unwrap_or(0).min(MAX_LABEL_COLUMNS);
        for row in &section.rows {
            let bar = row.share.map_or(String::new(), |share| {
                let length = (share * BAR_COLUMNS as f64 / 100.0).round() as usize;
                format!("{}{} ", full.repeat(length), empty.repeat(BAR_COLUMNS - length))
            });
            writeln!(output, "  {:width$}  {bar}{}", harmless(&row.label), row.value)?;
            if let Some(note) = &row.note {
                writeln!(output, "{}", terminal::beside("    ", &harmless(note)))?;
            }
        }
    }
    Ok(())
}
