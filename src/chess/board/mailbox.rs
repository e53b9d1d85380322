//! The 0x88 array that says what stands on each square.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, prelude::*, u8x64, u64x8};

use super::piece_set::{PieceSet, Slot};
use crate::chess::types::{Colour, Piece, Role, Square, Step};

/// Cells before a1, so that any leap from the board lands inside the array.
const MARGIN: usize = 64;

/// What stands on a square: a piece code above that piece's slot, or zero.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct Cell(u8);

impl Cell {
    pub const EMPTY: Self = Self(0);
    /// Set in the cell of a black piece.
    pub const COLOUR_BIT: u8 = 1 << 4;
    /// The bits above that one.
    pub const ROLE_BITS: u8 = !(2 * Self::COLOUR_BIT - 1);
    /// Fills the cells off the board: neither empty nor a piece.
    const GUARD: Self = Self(1);

    pub fn new(piece: Piece, slot: Slot) -> Self {
        Self(piece.code() << 4 | slot.index() as u8)
    }

    /// What [`Self::ROLE_BITS`] hold for a role.
    pub const fn role_bits(role: Role) -> u8 {
        Piece::new(Colour::White, role).code() << 4
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn piece(self) -> Option<Piece> {
        Piece::from_code(self.code())
    }

    pub fn code(self) -> u8 {
        self.0 >> 4
    }

    pub fn slot(self) -> Slot {
        Slot::from_bits(self.0)
    }

    /// The set of the piece that stands here, if any.
    #[inline(always)]
    pub fn as_set(self) -> PieceSet {
        PieceSet::of_if(self.code() != 0, self.slot())
    }
}

/// A cell for every byte that a step can lead to. Those off the board hold guards, so one test
/// ends a move at a piece or at the edge.
#[derive(Clone, Copy)]
pub struct Mailbox([Cell; 256]);

impl Mailbox {
    pub fn empty() -> Self {
        let mut mailbox = Self([Cell::GUARD; 256]);
        Square::all().for_each(|square| mailbox.set(square, Cell::EMPTY));
        mailbox
    }

    /// A guard if the square came from a step off the board.
    pub fn get(&self, square: Square) -> Cell {
        self.0[usize::from(square.bits().wrapping_add(MARGIN as u8))]
    }

    #[inline(always)]
    pub fn rank(&self, rank: u8) -> &[Cell] {
        &self.0[MARGIN + 16 * usize::from(rank % 8)..][..8]
    }

    pub fn set(&mut self, square: Square, cell: Cell) {
        self.0[usize::from(square.bits().wrapping_add(MARGIN as u8))] = cell;
    }

    /// The cell one `step` from `square`.
    #[inline(always)]
    pub fn beside(&self, square: Square, step: Step) -> Cell {
        self.0[(MARGIN + square.index()).wrapping_add_signed(step.into())]
    }

    /// Whether one `step` from `square` lies an empty square of the board.
    #[inline(always)]
    pub fn is_open(&self, square: Square, step: Step) -> bool {
        self.beside(square, step).is_empty()
    }

    /// How many empty squares lie in one direction before a piece or the edge.
    #[inline(always)]
    pub fn open_run(&self, square: Square, step: Step) -> usize {
        let mut length = 0;
        let mut index = square.bits().wrapping_add(MARGIN as u8).wrapping_add_signed(step);
        while self.0[usize::from(index)].is_empty() {
            index = index.wrapping_add_signed(step);
            length += 1;
        }
        length
    }

    /// A bit for each 0x88 coordinate on which `colour` has a piece.
    #[inline(always)]
    pub fn occupied(&self, simd: impl Simd, colour: Colour) -> u128 {
        let cells: &[u8] = bytemuck::cast_slice(&self.0[MARGIN..][..128]);
        let mut occupied = 0;
        for first in [0, 64] {
            let ranks = u8x64::from_slice(simd, &cells[first..first + 64]);
            let is_own =
                (ranks & Cell::COLOUR_BIT).simd_eq(Cell::COLOUR_BIT * colour.index() as u8);
            occupied |= u128::from((is_own & ranks.simd_gt(Cell::GUARD.0)).to_bitmask()) << first;
        }
        occupied
    }

    /// The cells at many 0x88 coordinates.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, coordinates: u8x64<S>) -> u8x64<S> {
        let (low, high) = bytemuck::cast_slice::<_, u8>(&self.0[MARGIN..][..128]).split_at(64);
        let simd = coordinates.simd;
        u8x64::from_slice(simd, low).concat_swizzle_dyn(u8x64::from_slice(simd, high), coordinates)
    }

    /// The cells from a1 to h8, with no guards between them.
    #[inline(always)]
    pub fn packed<S: Simd>(&self, simd: S) -> u8x64<S> {
        let rank = |rank| bytemuck::pod_read_unaligned(bytemuck::cast_slice(self.rank(rank as u8)));
        u64x8::from_fn(simd, rank).bitcast()
    }

    /// A bit for each file on which a rank holds `piece`, or for none, is empty. All eight cells
    /// are compared at once, as the bytes of a word.
    #[inline(always)]
    pub fn files_holding(&self, rank: u8, piece: Option<Piece>) -> u8 {
        const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
        const LOW_BITS_TO_TOP_BYTE: u64 = 0x0102_0408_1020_4080;
        let cells = self.rank(rank);
        let codes =
            (u64::from_le_bytes(std::array::from_fn(|file| cells[file].0)) >> 4) & (15 * EACH_BYTE);
        let differences = codes ^ (u64::from(piece.map_or(0, Piece::code)) * EACH_BYTE);
        // Taking a difference from 16 leaves that bit set only if the difference is zero.
        let matches = ((16 * EACH_BYTE - differences) >> 4) & EACH_BYTE;
        (matches.wrapping_mul(LOW_BITS_TO_TOP_BYTE) >> 56) as u8
    }
}
