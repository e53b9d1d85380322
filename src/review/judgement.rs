//! How bad a move is, by the winning chance that was lost.

use super::assessment::Standing;
use crate::chess::{Colour, notation::pgn::Nag};

/// The least loss, in percentage points, for each judgement.
const THRESHOLDS: [(f64, Judgement); 3] =
    [(18.0, Judgement::Blunder), (12.0, Judgement::Mistake), (6.0, Judgement::Inaccuracy)];
/// To miss or allow a mate this near is worth a remark, however decided the game is.
const SHORT_MATE_MOVES: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Compares the standings that the best move and the played one give, both as seen from
    /// before the move.
    pub fn of(best: Standing, played: Standing, mover: Colour) -> Option<Self> {
        let loss = loss(best, played, mover);
        let misses_mate = has_shorter_mate(best, played, mover);
        let allows_mate = has_shorter_mate(played, best, !mover);
        let by_loss = THRESHOLDS.into_iter().find(|&(least, _)| loss >= least);
        by_loss
            .map(|(_, judgement)| judgement)
            .or((misses_mate || allows_mate).then_some(Self::Inaccuracy))
    }

    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    pub fn nag(self) -> Nag {
        [Nag::DUBIOUS_MOVE, Nag::MISTAKE, Nag::BLUNDER][self as usize]
    }
}

/// Whether `side` has a short mate in `standing`, and only a longer one or none in `other`.
pub fn has_shorter_mate(standing: Standing, other: Standing, side: Colour) -> bool {
    standing.mate_by(side).is_some_and(|moves| {
        moves <= SHORT_MATE_MOVES && other.mate_by(side).is_none_or(|later| later > moves)
    })
}

/// In percentage points.
pub fn loss(best: Standing, played: Standing, mover: Colour) -> f64 {
    (best.chance(mover) - played.chance(mover)).max(0.0)
}
