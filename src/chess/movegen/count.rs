//! Counting legal moves without listing them, and telling mate by that.
//!
//! Most moves are attacks on a square that holds no piece of the mover's, so the attack map has a
//! bit for each of them. Only the others are left to the generator.

use fearless_simd::{Simd, prelude::*, u16x32};

use super::{MoveGenerator, move_list::MoveCount};
use crate::{
    chess::{
        board::{Board, mailbox::Cell, piece_set::PieceSet},
        types::{LAST_RANK, Move, Role},
    },
    cpu::baseline_simd,
};

impl Board {
    #[inline(never)]
    pub fn count_legal_moves(&self) -> usize {
        self.count_legal_moves_on(baseline_simd())
    }

    /// The same for a caller that has chosen its instruction set.
    #[inline(always)]
    pub fn count_legal_moves_on(&self, simd: impl Simd) -> usize {
        let (generator, mut count) = (MoveGenerator::new(self), MoveCount(0));
        let pinned = generator.pinned();
        if self.in_check() {
            generator.add_noisy(simd, &mut count);
            generator.add_quiet_evasions(&mut count, pinned);
            return count.0;
        }
        let irregular = pinned | generator.pawns_on(LAST_RANK - 1);
        if !irregular.is_empty() || self.en_passant.is_some() {
            generator.add_noisy_by(simd, &mut count, irregular);
        }
        generator.add_pawn_steps(&mut count, pinned);
        generator.add_pinned_moves_and_castling(&mut count, pinned);
        count.0 + self.count_attacking_moves(simd, !irregular)
    }

    pub fn mate_in_one(&self) -> Option<Move> {
        self.legal_moves()
            .iter()
            .copied()
            .find(|&each| self.may_check(each) && self.after(each).is_checkmate())
    }

    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.count_legal_moves() == 0
    }

    /// The moves by which `pieces` go to a square that they attack, four ranks at a time.
    #[inline(always)]
    fn count_attacking_moves(&self, simd: impl Simd, pieces: PieceSet) -> usize {
        let splat = |set: PieceSet| u16x32::splat(simd, set.bits());
        let pawns = self.army(self.turn).with_role(Role::Pawn);
        let mut counts = splat(PieceSet::EMPTY);
        let (lower, upper) = self.cells.packed(simd).widen();
        for (cells, first_rank) in [(lower, 0), (upper, 4)] {
            let is_enemy = (cells & u16::from(Cell::COLOUR_BIT))
                .simd_eq(u16::from(Cell::COLOUR_BIT) * (!self.turn).index() as u16);
            let may_take = is_enemy.select(splat(pieces), splat(PieceSet::EMPTY));
            let may_enter = cells.simd_eq(0).select(splat(pieces & !pawns), may_take);
            let is_safe = self.attacks.packed(simd, first_rank, !self.turn).simd_eq(0);
            let may_enter = is_safe.select(may_enter, may_enter & (!PieceSet::KING).bits());
            counts += (self.attacks.packed(simd, first_rank, self.turn) & may_enter).count_ones();
        }
        counts.reduce_sum().into()
    }
}
