//! Which moves were made in a hurry, by a game's `[%clk]` comments.

use crate::chess::notation::pgn::{Ply, Record};

/// A move is hurried if it is made with less than the first share of the starting time left, or
/// takes less than the second: a minute and three seconds in a game of ten minutes.
const SHORT_OF_TIME: f64 = 0.1;
const AT_ONCE: f64 = 0.005;
/// With half a day or more, the clock does not show how long a player has thought.
const CORRESPONDENCE_SECONDS: f64 = 12.0 * 3600.0;

/// For each ply; none where the clock times do not say.
pub fn hurried_moves(record: &Record) -> Vec<Option<bool>> {
    let clocks: Vec<_> = record.main_line.plies.iter().map(seconds_left).collect();
    let control = record.tag("TimeControl").unwrap_or_default();
    let (base, increment) = control.split_once('+').unwrap_or((control, "0"));
    let start = number(base)
        .or(clocks.first().copied().flatten())
        .filter(|&start| start < CORRESPONDENCE_SECONDS);
    let is_hurried = |ply: usize| {
        let (before, start) = (clocks[ply.checked_sub(2)?]?, start?);
        let spent = before + number(increment).unwrap_or(0.0) - clocks[ply]?;
        // Where more time has been added, the move's own is not known.
        Some(before < SHORT_OF_TIME * start || (0.0..AT_ONCE * start).contains(&spent))
    };
    (0..clocks.len()).map(is_hurried).collect()
}

fn seconds_left(ply: &Ply) -> Option<f64> {
    let (_, rest) = ply.all_comments().find_map(|comment| comment.split_once("[%clk"))?;
    let (time, _) = rest.split_once(']')?;
    time.split(':').try_fold(0.0, |total, part| Some(60.0 * total + number(part)?))
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}
