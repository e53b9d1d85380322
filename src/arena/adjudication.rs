//! Ending a game early when both sides' scores agree on its result.

use crate::chess::Colour;

/// A game is won after this many plies in a row with so many centipawns for one side.
const WIN_PLIES: usize = 4;
const WIN_SCORE: i32 = 800;
const EARLY_WIN_SCORE: i32 = 350;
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
    /// A clear lead counts as a win.
    EarlyWinsAndDraws,
}

impl Adjudication {
    /// Whether a game that ended with this lead for its winner can only have been given up early.
    pub fn is_early_win(lead: i32) -> bool {
        (EARLY_WIN_SCORE..WIN_SCORE).contains(&lead)
    }

    pub(super) fn winner(self, white_scores: &[i32]) -> Option<Colour> {
        let enough = match self {
            Self::Never | Self::Draws => return None,
            Self::WinsAndDraws => WIN_SCORE,
            Self::EarlyWinsAndDraws => EARLY_WIN_SCORE,
        };
        let last = white_scores.last_chunk::<WIN_PLIES>()?;
        Colour::ALL.into_iter().find(|side| last.iter().all(|score| side.sign() * score >= enough))
    }

    pub(super) fn is_drawn(self, white_scores: &[i32]) -> bool {
        self != Self::Never
            && white_scores.len() >= DRAW_MIN_PLY
            && white_scores.iter().rev().take(DRAW_PLIES).all(|score| score.abs() <= DRAW_SCORE)
    }
}
