//! The 0x88 array that says what stands on each square.

use super::{Move, Piece, Square, piece_set::Slot};

/// What stands on a square: a piece code above that piece's slot, or zero.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Cell(u8);

impl Cell {
    pub const EMPTY: Self = Self(0);
    /// Fills the cells off the board: neither empty nor a piece.
    const GUARD: Self = Self(1);

    pub fn new(piece: Piece, slot: Slot) -> Self {
        Self(piece.code() << 4 | slot.index() as u8)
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
}

/// A cell for every byte that a step can lead to. Those off the board hold guards, so one test
/// ends a move at a piece or at the edge.
#[derive(Clone, Copy, Debug)]
pub struct Mailbox([Cell; 256]);

impl Mailbox {
    pub fn empty() -> Self {
        let mut mailbox = Self([Cell::GUARD; 256]);
        Square::all().for_each(|square| mailbox.set(square, Cell::EMPTY));
        mailbox
    }

    /// A guard if the square came from a step off the board.
    pub fn get(&self, square: Square) -> Cell {
        self.0[usize::from(square.bits())]
    }

    pub fn set(&mut self, square: Square, cell: Cell) {
        self.0[usize::from(square.bits())] = cell;
    }

    /// Whether a plain move, which may have left the board, ends on an empty square.
    #[inline(always)]
    pub fn is_open(&self, plain: Move) -> bool {
        self.0[usize::from(plain.bits() >> 8)].is_empty()
    }
}
