//! Ending a game early: when both sides' scores agree on its result, or a branch has gone far enough.

use crate::chess::{Board, Colour};

/// A game is won after this many plies in a row with so many centipawns for one side.
const WIN_PLIES: usize = 4;
const WIN_SCORE: i32 = 800;
/// A game is drawn, late enough, after this many plies in a row so close to level.
const DRAW_PLIES: usize = 12;
const DRAW_SCORE: i32 = 8;
const DRAW_MIN_PLY: usize = 80;
/// A branch is cut off at such a lead, since a lopsided position teaches little.
const CUT_OFF_SCORE: i32 = 400;
/// By then a weak player has lost what was realistic about its start.
const CUT_OFF_PLIES: usize = 32;

/// Which results may be declared before the rules end the game.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Adjudication {
    Never,
    /// Wins are played out to mate.
    Draws,
    WinsAndDraws,
    /// The game is a short branch, and may end with no result.
    CutOff,
}

impl Adjudication {
    pub(super) fn winner(self, white_scores: &[i32]) -> Option<Colour> {
        leader(white_scores, WIN_SCORE)
            .filter(|_| matches!(self, Self::WinsAndDraws | Self::CutOff))
    }

    /// A branch in which nobody makes progress goes on, since only its draw shows that a lead was
    /// of no use.
    pub(super) fn is_cut_off(self, white_scores: &[i32], board: &Board) -> bool {
        let is_long = white_scores.len() >= CUT_OFF_PLIES && board.halfmove_clock() == 0;
        self == Self::CutOff && (is_long || leader(white_scores, CUT_OFF_SCORE).is_some())
    }

    pub(super) fn is_drawn(self, white_scores: &[i32]) -> bool {
        self != Self::Never
            && white_scores.len() >= DRAW_MIN_PLY
            && white_scores.iter().rev().take(DRAW_PLIES).all(|score| score.abs() <= DRAW_SCORE)
    }
}

/// The side that has been at least `lead` ahead for the last few plies.
fn leader(white_scores: &[i32], lead: i32) -> Option<Colour> {
    let last = white_scores.last_chunk::<WIN_PLIES>()?;
    Colour::ALL.into_iter().find(|side| last.iter().all(|score| side.sign() * score >= lead))
}
