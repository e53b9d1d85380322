//! What the mailbox and its attack map say of a position: threats, activity, pawns and the safety of
//! the kings. These are bare facts, and what they are worth is left to the network.

mod kings;
mod pawns;
mod pieces;
mod square_set;
#[cfg(test)]
mod tests;

use fearless_simd::{Simd, prelude::*, u8x64};

use self::square_set::SquareSet;
use super::{
    board::{Board, piece_set::PieceSet},
    types::{Colour, Piece, Role},
};

/// A position, with what several kinds of fact need of it.
pub struct Facts<'a, S: Simd> {
    board: &'a Board,
    simd: S,
    sides: [SideFacts; 2],
}

/// Where one side stands, and what it attacks.
#[derive(Clone, Copy, Default)]
struct SideFacts {
    pieces: SquareSet,
    pawns: SquareSet,
    attacked: SquareSet,
    attacked_by_pawns: SquareSet,
    /// What the knights attack, and the bishops, the rooks and the queens.
    reaches: [SquareSet; 4],
    /// Attacked by more than the king.
    guarded: SquareSet,
    /// What the pawns attack now or could after going forward.
    pawn_span: SquareSet,
    /// The king's square and those next to it.
    ring: SquareSet,
}

impl Board {
    #[inline(always)]
    pub fn facts<S: Simd>(&self, simd: S) -> Facts<'_, S> {
        let codes = self.cells.packed(simd) & 0xF0;
        let sides =
            [SideFacts::of(self, codes, Colour::White), SideFacts::of(self, codes, Colour::Black)];
        Facts { board: self, simd, sides }
    }
}

impl SideFacts {
    /// `codes` has each square's piece in its high four bits.
    #[inline(always)]
    fn of<S: Simd>(board: &Board, codes: u8x64<S>, colour: Colour) -> Self {
        let occupied = SquareSet::from_mask(codes.simd_ne(0));
        let black = SquareSet::from_mask((codes & 0x10).simd_ne(0));
        let pawn_code = Piece::new(colour, Role::Pawn).code() << 4;
        let pawns = SquareSet::from_mask(codes.simd_eq(pawn_code));
        let attacked_by_pawns = pawns.forward(colour).beside();

        let near = board.attacks.packed(codes.simd, 0, colour);
        let far = board.attacks.packed(codes.simd, 4, colour);
        let attackers = [near.narrow(far), (near >> 8).narrow(far >> 8)];
        let mut reaches = [SquareSet::default(); 4];
        for (reach, role) in reaches.iter_mut().zip(Role::MINORS_AND_MAJORS) {
            *reach = attacked_by(board.army(colour).with_role(role), attackers);
        }
        Self {
            pieces: if colour == Colour::White { occupied & !black } else { black },
            pawns,
            attacked: attacked_by(PieceSet::FULL, attackers),
            attacked_by_pawns,
            reaches,
            guarded: attacked_by(!PieceSet::KING, attackers),
            pawn_span: attacked_by_pawns.filled(colour),
            ring: SquareSet::around(board.king(colour)),
        }
    }
}

/// `attackers` has the low and the high byte of each square's.
#[inline(always)]
fn attacked_by<S: Simd>(pieces: PieceSet, attackers: [u8x64<S>; 2]) -> SquareSet {
    let [low, high] = pieces.bits().to_le_bytes();
    SquareSet::from_mask((attackers[0] & low | attackers[1] & high).simd_ne(0))
}

impl<S: Simd> Facts<'_, S> {
    #[inline(always)]
    fn side(&self, colour: Colour) -> &SideFacts {
        &self.sides[colour.index()]
    }
}
