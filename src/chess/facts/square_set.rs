//! Sets of squares, as a comparison of the whole mailbox gives them. No position keeps one.

use std::{
    num::NonZeroU64,
    ops::{BitAnd, BitOr, Not},
};

use fearless_simd::{Simd, mask8x64, prelude::*};

use crate::chess::types::{Colour, Square};

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

/// For each square, those within one king's move of it, and within two, three and four.
static WITHIN: [[u64; 4]; 64] = {
    let (mut table, mut index) = ([[0; _]; _], 0);
    while index < 64 * 4 * 64 {
        let (centre, steps, other) = (index / (4 * 64), index / 64 % 4, index % 64);
        let distance =
            Square::from_ordinal(centre as u8).distance(Square::from_ordinal(other as u8));
        table[centre][steps] |= ((distance as usize <= steps + 1) as u64) << other;
        index += 1;
    }
    table
};

/// A bit for each square, by its ordinal.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct SquareSet(u64);

impl SquareSet {
    #[inline(always)]
    pub fn from_mask<S: Simd>(mask: mask8x64<S>) -> Self {
        Self(mask.to_bitmask())
    }

    #[inline(always)]
    pub fn of(square: Square) -> Self {
        Self(1 << square.ordinal())
    }

    /// A square and those next to it.
    #[inline(always)]
    pub fn around(square: Square) -> Self {
        Self(WITHIN[square.ordinal()][0])
    }

    /// The moves that a king needs from `square` to the nearest of these, from 1 to at most 5.
    #[inline(always)]
    pub fn distance_from(self, square: Square) -> usize {
        1 + WITHIN[square.ordinal()].iter().filter(|&near| near & self.0 == 0).count()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn contains(self, square: Square) -> bool {
        !(self & Self::of(square)).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn squares(mut self) -> impl Iterator<Item = Square> {
        std::iter::from_fn(move || {
            let ordinal = NonZeroU64::new(self.0)?.trailing_zeros();
            self.0 &= self.0 - 1;
            Some(Square::from_ordinal(ordinal as u8))
        })
    }

    /// The squares to the left and to the right of these.
    #[inline(always)]
    pub fn beside(self) -> Self {
        Self((self.0 & !FILE_A) >> 1 | (self.0 & !FILE_H) << 1)
    }

    /// The squares in front of these, as `colour` moves.
    #[inline(always)]
    pub fn forward(self, colour: Colour) -> Self {
        self.advanced(colour, 1)
    }

    /// These, and all that lie ahead of them on their files.
    #[inline(always)]
    pub fn filled(mut self, colour: Colour) -> Self {
        for ranks in [1, 2, 4] {
            self = self | self.advanced(colour, ranks);
        }
        self
    }

    #[inline(always)]
    fn advanced(self, colour: Colour, ranks: u32) -> Self {
        Self(if colour == Colour::White { self.0 << (8 * ranks) } else { self.0 >> (8 * ranks) })
    }
}

impl BitAnd for SquareSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for SquareSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for SquareSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
