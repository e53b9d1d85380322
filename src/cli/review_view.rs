//! A review as a person sees it in a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{
    chart,
    page::{self, Notation},
};
use crate::{
    chess::Colour,
    review::{Fault, Judgement, Review, ReviewedMove},
};

/// The chart has this many rows on each side of the line of even chances.
const HALF_HEIGHT: i32 = 4;
const AXIS_WIDTH: usize = "White ".len();
/// Columns from one move number under the chart to the next.
const TICK_COLUMNS: usize = 10;
const MAX_COLUMNS_PER_PLY: usize = 2;
const JUDGEMENT_COLOURS: [AnsiColor; 3] = [AnsiColor::Cyan, AnsiColor::Yellow, AnsiColor::Red];

/// The winning chances: White's lead rises from the middle, and Black's hangs from it.
pub fn chart(review: &Review) -> io::Result<()> {
    let (mut output, count) = (anstream::stdout(), review.moves.len());
    let room = page::width() - AXIS_WIDTH;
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
            HALF_HEIGHT => "White",
            0 => "even",
            _ if row == -HALF_HEIGHT => "Black",
            _ => "",
        };
        format!("{name:AXIS_WIDTH$}")
    };
    let heights: Vec<_> = columns.iter().map(height).collect();
    writeln!(output, "{}", chart::bars(&heights, -HALF_HEIGHT..=HALF_HEIGHT, label))?;
    let number =
        |group: &[&[ReviewedMove]]| format!("{:<TICK_COLUMNS$}", group[0][0].board.move_number());
    let numbers: String = columns.chunks(TICK_COLUMNS).map(number).collect();
    writeln!(output, "{:AXIS_WIDTH$}{}", "move", numbers.trim_end())
}

/// A side's accuracy, and how many faults it made of each kind.
pub fn summary(review: &Review, side: Colour) -> String {
    let Some(accuracy) = review.accuracy(side) else { return "no moves".to_owned() };
    let counts = Judgement::ALL.map(|kind| {
        match review.moves_of(side).filter(|each| each.judgement() == Some(kind)).count() {
            1 => format!("1 {kind}"),
            count => format!("{count} {}", kind.plural()),
        }
    });
    format!("{accuracy:.0}% accuracy; {}", counts.join(", "))
}

/// What is wrong with a move, and what was better. Prints nothing for a sound one.
pub fn fault(reviewed: &ReviewedMove, notation: Notation) -> io::Result<()> {
    let Some(fault) = &reviewed.fault else { return Ok(()) };
    let (mut output, board) = (anstream::stdout(), &reviewed.board);
    let style =
        Style::new().bold().fg_color(Some(JUDGEMENT_COLOURS[fault.judgement as usize].into()));
    let name = notation.line(board, reviewed.played.as_slice()) + fault.judgement.sign();
    let side = board.turn();
    let [before, after] = [reviewed.before, reviewed.after].map(|standing| standing.chance(side));
    let text = format!(
        "{} {side}'s chances go from {before:.0}% to {after:.0}%.\nBetter is {} ({} for White).",
        verdict(reviewed, fault, notation),
        notation.line(board, &fault.better_line),
        reviewed.before,
    );
    writeln!(output, "{}", page::beside(&format!("{style}{name:<13}{style:#} "), &text))
}

/// Such as "A blunder: it allows mate in one (4.Qxf7#)." The better move is not given away.
pub fn verdict(reviewed: &ReviewedMove, fault: &Fault, notation: Notation) -> String {
    let after = reviewed.played.map_or(reviewed.board, |played| reviewed.board.after(played));
    let reply = notation.line(&after, &fault.refutation);
    let explanation = match fault.reason {
        Some(reason) if reason.is_in_reply() => format!(": it {reason} ({reply})"),
        Some(reason) => format!(": it {reason}"),
        None if reply.is_empty() => String::new(),
        None => format!(", in view of {reply}"),
    };
    let mut sentence = format!("{}{explanation}.", fault.judgement.with_article());
    sentence[..1].make_ascii_uppercase();
    sentence
}
