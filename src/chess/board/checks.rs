//! Seeing a check coming, without making the move.

use super::{Board, attack_map, piece_set::PieceSet};
use crate::chess::types::{Move, geometry};

impl Board {
    /// Whether the piece that a quiet move brings attacks the king. Uncovered checks and those by
    /// castling do not count.
    #[inline(always)]
    pub fn checks_directly(&self, quiet: Move) -> bool {
        let (mover, to, king) = (self.cell(quiet.from()), quiet.to(), self.king(!self.turn));
        let aimed = attack_map::leaps_to(mover, to, king)
            | self.army(self.turn).sliding_along(geometry::alignment(to, king));
        !(aimed & PieceSet::of(mover.slot())).is_empty()
            && !quiet.is_castling()
            && geometry::between(to, king).all(|square| self.cell(square).is_empty())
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
