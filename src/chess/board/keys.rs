//! Zobrist hash keys.

use crate::chess::types::{Colour, Piece, Role, Square};

/// Rows of [`RANDOM`] begin so far apart. Each lies in the gaps that 0x88 leaves in its neighbours.
const ROW_STRIDE: usize = 72;

/// A row of random numbers by square for each piece code. Those for an empty square are zero.
static RANDOM: [u64; 15 * ROW_STRIDE + 128] = {
    let mut table = [0; _];
    let mut index = 0;
    while index < 15 * 64 {
        let (row, square) = (1 + index / 64, Square::from_ordinal(index as u8 % 64));
        table[row * ROW_STRIDE + square.index()] = split_mix(index as u64 + 2);
        index += 1;
    }
    table
};

// Rows that no piece code uses.
const CASTLING_ROW: u8 = 14;
const EN_PASSANT_ROW: u8 = 15;
const TURN: u64 = split_mix(1);

/// The `count`th output of the `SplitMix64` generator.
const fn split_mix(count: u64) -> u64 {
    let mut value = count.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

#[inline(always)]
fn random(row: u8, square: Square) -> u64 {
    RANDOM[usize::from(row & 15) * ROW_STRIDE + square.index()]
}

/// A position's key, kept in parts because the search also groups positions by each part.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Keys {
    whole: u64,
    /// White's other pieces, Black's other pieces, then all pawns.
    parts: [u64; 3],
}

impl Keys {
    const PAWNS: usize = 2;

    pub fn whole(&self) -> u64 {
        self.whole
    }

    pub fn pawns(&self) -> u64 {
        self.parts[Self::PAWNS]
    }

    pub fn non_pawns(&self, colour: Colour) -> u64 {
        self.parts[colour.index()]
    }

    /// `mover` and `victim` are piece codes, or zero for an empty square.
    #[inline(always)]
    pub(in crate::chess) fn whole_after(
        &self,
        mover: u8,
        from: Square,
        to: Square,
        victim: u8,
    ) -> u64 {
        self.whole ^ random(mover, from) ^ random(mover, to) ^ random(victim, to) ^ TURN
    }

    #[inline(always)]
    pub(in crate::chess) fn toggle_piece(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, random(piece.code(), square));
    }

    #[inline(always)]
    pub(in crate::chess) fn move_piece(&mut self, piece: Piece, from: Square, to: Square) {
        self.toggle(piece, random(piece.code(), from) ^ random(piece.code(), to));
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, key: u64) {
        let part = if piece.role() == Role::Pawn { Self::PAWNS } else { piece.colour().index() };
        self.whole ^= key;
        self.parts[part] ^= key;
    }

    pub(in crate::chess) fn toggle_castling(&mut self, rook: Square) {
        self.whole ^= random(CASTLING_ROW, rook);
    }

    pub(in crate::chess) fn toggle_en_passant(&mut self, square: Square) {
        self.whole ^= random(EN_PASSANT_ROW, square);
    }

    pub(in crate::chess) fn toggle_turn(&mut self) {
        self.whole ^= TURN;
    }
}
