//! Scores: centipawns in the middle of the range, tablebase results and mates at its ends.

use std::ops::{Add, Neg, Sub};

/// The longest line that the search follows.
pub const MAX_PLY: usize = 200;

/// Plies left to search.
pub type Depth = i32;

/// The worth of a position to the side to move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub struct Score(pub i32);

impl Score {
    pub const DRAW: Self = Self(0);
    pub const INFINITE: Self = Self(Self::MATE + 1);
    /// The most that a static evaluation can be.
    const MAX_EVALUATION: i32 = 19_000;
    const MATE: i32 = 32_000;
    const LEAST_MATE: i32 = Self::MATE - MAX_PLY as i32;
    const TABLEBASE_WIN: i32 = 20_000;
    const LEAST_WIN: i32 = Self::TABLEBASE_WIN - MAX_PLY as i32;

    /// A static evaluation, kept clear of the proven results.
    pub fn clamped_eval(centipawns: i32) -> Self {
        Self(centipawns.clamp(-Self::MAX_EVALUATION, Self::MAX_EVALUATION))
    }

    /// Giving mate `ply` plies from the root.
    pub const fn mate_at(ply: usize) -> Self {
        Self(Self::MATE - ply as i32)
    }

    /// Reaching a position that the tablebases know as won, `ply` plies from the root.
    pub const fn tablebase_win_at(ply: usize) -> Self {
        Self(Self::TABLEBASE_WIN - ply as i32)
    }

    pub const fn is_win(self) -> bool {
        self.0 >= Self::LEAST_WIN
    }

    pub const fn is_loss(self) -> bool {
        self.0 <= -Self::LEAST_WIN
    }

    /// Whether this is a proven result and not an estimate.
    pub const fn is_decisive(self) -> bool {
        self.0.abs() >= Self::LEAST_WIN
    }

    /// Whether this is no proven result, nor what [`Self::at_ply`] has left of one.
    pub(super) const fn is_estimate(self) -> bool {
        self.0.abs() < Self::MAX_EVALUATION
    }

    /// Plies until either side mates.
    pub fn mate_plies(self) -> Option<usize> {
        (Self::LEAST_MATE..=Self::MATE)
            .contains(&self.0.abs())
            .then(|| (Self::MATE - self.0.abs()) as usize)
    }

    /// Moves until mate, negative for the side that is mated.
    pub fn mate_moves(self) -> Option<i32> {
        self.mate_plies().map(|plies| self.0.signum() * plies.div_ceil(2) as i32)
    }

    /// Counts a proven result from the node at `ply` instead of the root, so that it stays true
    /// when the position is met at another ply.
    pub(super) fn to_table(self, ply: usize) -> Self {
        if self.is_decisive() { self + self.0.signum() * ply as i32 } else { self }
    }

    /// Undoes [`Self::to_table`]. A result further off than `plies_to_draw` may fall to the
    /// fifty-move rule on this path, and becomes a mere estimate.
    pub(super) fn at_ply(self, ply: usize, plies_to_draw: usize) -> Self {
        if !self.is_decisive() {
            return self;
        }
        let distance = self.mate_plies().unwrap_or((Self::TABLEBASE_WIN - self.0.abs()) as usize);
        if distance > plies_to_draw.min(MAX_PLY - ply) {
            return Self::clamped_eval(self.0);
        }
        self - self.0.signum() * ply as i32
    }

    /// A fail-high score from a shallow search overstates its case, so it is drawn towards `beta`.
    pub(super) fn discounted_towards(self, beta: Self, depth: Depth) -> Self {
        if self.is_decisive() || beta.is_decisive() {
            self
        } else {
            self - (self - beta) / (depth + 1)
        }
    }

    /// Halfway to `other`, unless either is a proven result.
    pub(super) fn halfway_to(self, other: Self) -> Self {
        if self.is_decisive() || other.is_decisive() {
            self
        } else {
            Self(self.0.midpoint(other.0))
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

impl Sub for Score {
    type Output = i32;

    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}

/// What a score says about the true value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Bound {
    /// Nothing: only the static evaluation is known.
    None,
    Lower,
    Upper,
    Exact,
}

impl Bound {
    pub(super) const ALL: [Self; 4] = [Self::None, Self::Lower, Self::Upper, Self::Exact];

    /// Whether a `score` with this bound shows on which side of `threshold` the true value lies.
    pub(super) fn settles(self, score: Score, threshold: Score) -> bool {
        let needed = if score >= threshold { Self::Lower } else { Self::Upper };
        self as u8 & needed as u8 != 0
    }
}
