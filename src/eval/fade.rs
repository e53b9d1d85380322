//! The fifty-move clock, which the network cannot see. An advantage fades as the clock runs, so
//! that the side ahead makes progress.

use crate::chess::{Board, FIFTY_MOVE_PLIES};

/// The half-move clock at which an advantage would have faded to nothing.
const FADE_PLIES: i32 = 220;

#[inline(always)]
pub fn faded(centipawns: i32, board: &Board) -> i32 {
    centipawns * plies_left(board) / FADE_PLIES
}

/// What a faded score would have been with a fresh clock.
pub fn unfaded(centipawns: i32, board: &Board) -> i32 {
    centipawns * FADE_PLIES / plies_left(board)
}

#[inline(always)]
fn plies_left(board: &Board) -> i32 {
    FADE_PLIES - board.halfmove_clock().min(FIFTY_MOVE_PLIES) as i32
}
