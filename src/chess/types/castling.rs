//! The two ways to castle, and the two ways to write it.

use super::Square;

pub const STANDARD_KING_FILE: u8 = 4;

/// How castling moves and rights are written.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum CastlingStyle {
    /// `e1g1` and `KQkq`.
    Standard,
    /// `e1h1` and `HAha`.
    Chess960,
}

/// The side of the king on which a castling rook stands.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Wing {
    King,
    Queen,
}

impl Wing {
    pub const ALL: [Self; 2] = [Self::King, Self::Queen];

    pub fn of(king: Square, rook: Square) -> Self {
        if rook.file() > king.file() { Self::King } else { Self::Queen }
    }

    pub fn king_destination(self, rank: u8) -> Square {
        Square::new([6, 2][self as usize], rank)
    }

    pub fn rook_destination(self, rank: u8) -> Square {
        Square::new([5, 3][self as usize], rank)
    }
}
