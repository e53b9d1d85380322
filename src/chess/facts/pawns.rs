//! How the pawns stand to each other, and what lies before the passed ones.

use fearless_simd::Simd;

use super::{Facts, SquareSet};
use crate::chess::types::{Colour, LAST_RANK, Square};

/// How many of one side's pawns are of each kind.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct PawnStructure {
    pub isolated: usize,
    /// With another of their own ahead.
    pub doubled: usize,
    /// Defended by a pawn, or beside one.
    pub connected: usize,
    /// With an enemy pawn on the next square.
    pub blocked: usize,
    /// With no defender at all.
    pub loose: usize,
}

/// A pawn that no enemy pawn can block or take on its way, with none of its own ahead.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct PassedPawn {
    /// From its own side, and from 1 to 6.
    pub rank: usize,
    /// 0 if the next square is occupied, 1 if only the enemy attacks it, 2 if both sides do, 3 if a
    /// later square is occupied or attacked by the enemy, and else 4.
    pub freedom: usize,
    pub is_defended: bool,
    /// Whether the enemy king is too far from the last square to catch it.
    pub outruns_king: bool,
    /// From the next square to its own king, and to the enemy's.
    pub king_distances: [usize; 2],
}

impl<S: Simd> Facts<'_, S> {
    #[inline(always)]
    pub fn pawn_structure(&self, colour: Colour) -> PawnStructure {
        let (own, enemy) = (self.side(colour), self.side(!colour));
        let behind = own.pawns.forward(!colour).filled(!colour);
        PawnStructure {
            isolated: (own.pawns & !(behind.beside() | own.pawn_span | own.pawns.beside())).len(),
            doubled: (own.pawns & behind).len(),
            connected: (own.pawns & (own.attacked_by_pawns | own.pawns.beside())).len(),
            blocked: (own.pawns.forward(colour) & enemy.pawns).len(),
            loose: (own.pawns & !own.attacked).len(),
        }
    }

    #[inline(always)]
    pub fn for_each_passed_pawn(&self, colour: Colour, mut visit: impl FnMut(PassedPawn)) {
        let (board, own, enemy) = (self.board, self.side(colour), self.side(!colour));
        let behind_any = (own.pawns | enemy.pawns).forward(!colour).filled(!colour);
        let occupied = own.pieces | enemy.pieces;
        for square in (own.pawns & !(behind_any | enemy.pawn_span)).squares() {
            let step = SquareSet::of(square).forward(colour);
            let meets = |squares: SquareSet| !(step & squares).is_empty();
            let is_clear = (step.filled(colour) & (occupied | enemy.attacked)).is_empty();
            let freedom = if meets(enemy.attacked) {
                1 + usize::from(meets(own.attacked))
            } else {
                3 + usize::from(is_clear)
            };
            let rank = square.relative_rank(colour);
            let on_its_file = |rank| Square::new(square.file(), rank ^ colour.back_rank());
            let (next, enemy_king) = (on_its_file(rank + 1), board.king(!colour));
            let moves_left = LAST_RANK - rank + u8::from(board.turn() != colour);
            visit(PassedPawn {
                rank: rank.into(),
                freedom: freedom * usize::from(!meets(occupied)),
                is_defended: own.attacked.contains(square),
                outruns_king: enemy_king.distance(on_its_file(LAST_RANK)) > moves_left,
                king_distances: [
                    board.king(colour).distance(next).into(),
                    enemy_king.distance(next).into(),
                ],
            });
        }
    }
}
