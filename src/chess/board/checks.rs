//! Seeing a check coming, without making the move.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::{Board, attack_map::rays::Rays};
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

/// The same for each side and square of the other's king: for each square from a1 to h8, a bit for
/// each role.
static CHECKING_ROLES: [[[u8; 64]; 64]; 2] = {
    let (mut table, mut index) = ([[[0; _]; _]; _], 0);
    while index < Piece::COUNT * 64 * 64 {
        let (piece, king, square) = (index / (64 * 64), index / 64 % 64, index % 64);
        let (side, role) = (piece % 2, piece / 2);
        let code = Piece::new(Colour::ALL[side], Role::ALL[role]).code();
        let difference = geometry::difference(
            Square::from_ordinal(square as u8),
            Square::from_ordinal(king as u8),
        );
        table[side][king][square] |= (CHECKERS[difference] >> code & 1 != 0) as u8 * (1 << role);
        index += 1;
    }
    table
};

impl Board {
    /// For each square from a1 to h8, a bit for each role of `colour` that would give check from there.
    #[inline(always)]
    pub(in crate::chess) fn checking_roles<S: Simd>(&self, simd: S, colour: Colour) -> u8x64<S> {
        let king = self.king(!colour);
        let roles = u8x64::from_slice(simd, &CHECKING_ROLES[colour.index()][king.ordinal()]);
        Rays::of(simd, &self.cells, king, king, false).hidden().select(u8x64::splat(simd, 0), roles)
    }

    /// Whether the piece that a quiet move brings attacks the king. Uncovered checks and those by
    /// castling do not count.
    #[inline(always)]
    pub fn checks_directly(&self, quiet: Move) -> bool {
        let king = self.king(!self.turn);
        CHECKERS[geometry::difference(quiet.to(), king)] >> self.code_at(quiet.from()) & 1 != 0
            && geometry::between(quiet.to(), king).all(|square| self.cell(square).is_empty())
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
    #[inline(always)]
    pub fn checks_soundly(&self, quiet: Move) -> bool {
        self.checks_directly(quiet) && self.see(quiet, 0)
    }
}
