//! Ending a game early when both sides' scores agree on its result.

use crate::chess::Colour;

/// A game is won after this many plies in a row with so many centipawns for one side.
const WIN_PLIES: usize = 4;
const WIN_SCORE: i32 = 800;
/// A game is drawn, late enough, after this many plies in a row so close to level.
const DRAW_PLIES: usize = 12;
const DRAW_SCORE: i32 = 8;
const DRAW_MIN_PLY: usize = 80;

/// Which results may be declared before the rules end the game.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Adjudication {
    Never,
    /// Wins are played out to mate.
    Draws,
    WinsAndDraws,
}

impl Adjudication {
    pub(super) fn winner(self, white_scores: &[i32]) -> Option<Colour> {
        let last = white_scores.last_chunk::<WIN_PLIES>().filter(|_| self == Self::WinsAndDraws)?;
        Colour::ALL
            .into_iter()
            .find(|side| last.iter().all(|score| side.sign() * score >= WIN_SCORE))
    }

    pub(super) fn is_drawn(self, white_scores: &[i32]) -> bool {
        self != Self::Never
            && white_scores.len() >= DRAW_MIN_PLY
            && white_scores.iter().rev().take(DRAW_PLIES).all(|score| score.abs() <= DRAW_SCORE)
    }
}
