//! Sets of one side's pieces.

use std::{
    num::NonZeroU32,
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXorAssign, Not},
};

use bytemuck::{Pod, Zeroable};

use crate::chess::types::Colour;

/// The most pieces one side can have.
pub const SLOTS: usize = 16;

/// A piece's place in its side's piece list. The piece keeps it while it is on the board.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Slot(u8);

impl Slot {
    pub const KING: Self = Self(0);

    /// Reads the low four bits.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits % SLOTS as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize % SLOTS
    }
}

/// Some of one side's pieces, a bit for each [`Slot`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct PieceSet(u16);

impl PieceSet {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self(u16::MAX);
    pub const KING: Self = Self::of(Slot::KING);

    pub const fn of(slot: Slot) -> Self {
        Self(1 << slot.index())
    }

    /// That set or the empty one, without a branch.
    pub const fn of_if(condition: bool, slot: Slot) -> Self {
        Self((condition as u16) << slot.index())
    }

    pub const fn bits(self) -> u16 {
        self.0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub const fn contains(self, slot: Slot) -> bool {
        self.0 & Self::of(slot).0 != 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<Slot> {
        (!self.is_empty()).then(|| Slot(self.0.trailing_zeros() as u8))
    }
}

/// The members of White's set and then of Black's. One loop is easier to predict than two.
#[inline(always)]
pub fn both_sides([white, black]: [PieceSet; 2]) -> impl Iterator<Item = (Colour, Slot)> {
    let mut rest = u32::from(white.0) | u32::from(black.0) << SLOTS;
    std::iter::from_fn(move || {
        let first = NonZeroU32::new(rest)?.trailing_zeros() as usize;
        rest &= rest - 1;
        Some((Colour::from_low_bit((first / SLOTS) as u8), Slot::from_bits(first as u8)))
    })
}

impl IntoIterator for PieceSet {
    type Item = Slot;
    type IntoIter = Slots;

    fn into_iter(self) -> Slots {
        Slots(self)
    }
}

/// The members of a [`PieceSet`], lowest first.
pub struct Slots(PieceSet);

impl Iterator for Slots {
    type Item = Slot;

    fn next(&mut self) -> Option<Slot> {
        let slot = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(slot)
    }
}

impl BitAnd for PieceSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for PieceSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for PieceSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl BitAndAssign for PieceSet {
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

impl BitOrAssign for PieceSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitXorAssign for PieceSet {
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}
