//! Zobrist hash keys.

use crate::chess::types::{Colour, Piece, Role, Square};

/// One random number for each piece on each square, then for castling rooks, en passant and turn.
static RANDOM: [[u64; 64]; 16] = {
    let mut table = [[0; 64]; 16];
    let mut index = 0;
    while index < 16 * 64 {
        table[index / 64][index % 64] = split_mix(index as u64 + 1);
        index += 1;
    }
    table
};

// Rows that no piece code uses.
const CASTLING_ROW: usize = 0;
const EN_PASSANT_ROW: usize = 1;
const TURN_ROW: usize = 15;

/// The `count`th output of the `SplitMix64` generator.
const fn split_mix(count: u64) -> u64 {
    let mut value = count.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

fn piece_key(piece: Piece, square: Square) -> u64 {
    RANDOM[usize::from(piece.code() & 15)][square.ordinal()]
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
        let key = |code: u8, square: Square| RANDOM[usize::from(code & 15)][square.ordinal()];
        let captured = if victim == 0 { 0 } else { key(victim, to) };
        self.whole ^ key(mover, from) ^ key(mover, to) ^ captured ^ RANDOM[TURN_ROW][0]
    }

    pub(in crate::chess) fn toggle_piece(&mut self, piece: Piece, square: Square) {
        let key = piece_key(piece, square);
        let part = if piece.role() == Role::Pawn { Self::PAWNS } else { piece.colour().index() };
        self.whole ^= key;
        self.parts[part] ^= key;
    }

    pub(in crate::chess) fn toggle_castling(&mut self, rook: Square) {
        self.whole ^= RANDOM[CASTLING_ROW][rook.ordinal()];
    }

    pub(in crate::chess) fn toggle_en_passant(&mut self, square: Square) {
        self.whole ^= RANDOM[EN_PASSANT_ROW][square.ordinal()];
    }

    pub(in crate::chess) fn toggle_turn(&mut self) {
        self.whole ^= RANDOM[TURN_ROW][0];
    }
}
