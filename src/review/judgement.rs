//! How bad a move is, and how well a side has played, by the winning chance that was lost.

use std::fmt;

use super::assessment::Standing;
use crate::chess::{Colour, notation::pgn::Nag};

/// The least loss, in percentage points, for each judgement.
const THRESHOLDS: [(f64, Judgement); 3] =
    [(18.0, Judgement::Blunder), (12.0, Judgement::Mistake), (6.0, Judgement::Inaccuracy)];
/// To miss or allow a mate this near is worth a remark, however decided the game is.
const SHORT_MATE_MOVES: u32 = 2;
/// Accuracy halves with each so many percentage points that the average move loses.
const HALVING_LOSS: f64 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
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

    pub fn plural(self) -> &'static str {
        ["inaccuracies", "mistakes", "blunders"][self as usize]
    }

    pub fn with_article(self) -> String {
        format!("{} {self}", if self == Self::Inaccuracy { "an" } else { "a" })
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["inaccuracy", "mistake", "blunder"][*self as usize])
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

/// In per cent; none for a side that has not moved.
pub fn accuracy(losses: &[f64]) -> Option<f64> {
    let mean = losses.iter().sum::<f64>() / losses.len() as f64;
    (!losses.is_empty()).then(|| 100.0 * (-mean / HALVING_LOSS).exp2())
}
