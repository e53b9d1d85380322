//! Seeing a check coming, without making the move.

use super::Board;
use crate::chess::types::{
    Colour, Move, Piece, Role, Square,
    geometry::{self, DIAGONAL_STEPS, EAST, KNIGHT_STEPS, NORTH, STRAIGHT_STEPS, ZERO_DIFFERENCE},
};

/// For each square difference, a bit for each code of a piece that checks that way on an empty board.
static CHECKERS: [u16; 256] = {
    const fn mark(table: &mut [u16; 256], piece: Piece, steps: &[i8], reach: i8) {
        let mut index = 0;
        while index < steps.len() * reach as usize {
            let difference = steps[index % steps.len()] * (1 + index / steps.len()) as i8;
            table[ZERO_DIFFERENCE.wrapping_add_signed(difference) as usize] |= 1 << piece.code();
            index += 1;
        }
    }
    let (mut table, mut side) = ([0; 256], 0);
    while side < Colour::ALL.len() {
        let colour = Colour::ALL[side];
        let ahead = NORTH * colour.sign() as i8;
        mark(&mut table, Piece::new(colour, Role::Pawn), &[ahead + EAST, ahead - EAST], 1);
        mark(&mut table, Piece::new(colour, Role::Knight), &KNIGHT_STEPS, 1);
        mark(&mut table, Piece::new(colour, Role::Bishop), &DIAGONAL_STEPS, 7);
        mark(&mut table, Piece::new(colour, Role::Rook), &STRAIGHT_STEPS, 7);
        mark(&mut table, Piece::new(colour, Role::Queen), &geometry::KING_STEPS, 7);
        side += 1;
    }
    table
};

impl Board {
    /// Whether the piece that a quiet move brings attacks the king. Uncovered checks and those by
    /// castling do not count.
    #[inline(always)]
    pub fn checks_directly(&self, quiet: Move) -> bool {
        let king = self.king(!self.turn);
        self.aims_at(quiet, king)
            && geometry::between(quiet.to(), king).all(|square| self.cell(square).is_empty())
    }

    /// The same on an otherwise empty board, which is quick to see.
    #[inline(always)]
    pub fn aims_at(&self, quiet: Move, king: Square) -> bool {
        CHECKERS[geometry::difference(quiet.to(), king)] >> self.code_at(quiet.from()) & 1 != 0
    }

    /// False only if a legal move surely gives no check of any kind.
    #[inline(always)]
    pub fn may_check(&self, chess_move: Move) -> bool {
        let (from, king) = (chess_move.from(), self.king(!self.turn));
        let behind = self.attackers(from, self.turn)
            & self.army(self.turn).sliding_along(geometry::alignment(from, king));
        !chess_move.is_plain() || !behind.is_empty() || self.checks_directly(chess_move)
    }

    /// [`Self::checks_directly`], and the piece is not simply lost there.
    #[cold]
    #[inline(never)]
    pub fn checks_soundly(&self, quiet: Move) -> bool {
        self.checks_directly(quiet) && self.see(quiet, 0)
    }
}
