//! Where a piece is attacked by a cheaper one, and so stands to lose material however it is defended.

use fearless_simd::Simd;

use super::{Board, piece_set::PieceSet};
use crate::chess::types::{Colour, Role};

/// The dangers to the side to move.
pub struct Dangers<'a> {
    board: &'a Board,
    enemy: Colour,
    /// By [`Board::kind_at`], the enemies that are worth less than such a piece.
    cheaper: [PieceSet; 8],
}

impl Board {
    #[inline(always)]
    pub fn dangers(&self) -> Dangers<'_> {
        let enemy = self.army(!self.turn);
        let (none, pawns) = (PieceSet::EMPTY, enemy.with_role(Role::Pawn));
        let minors = pawns | enemy.with_role(Role::Knight) | enemy.with_role(Role::Bishop);
        let rooks = minors | enemy.with_role(Role::Rook);
        Dangers {
            board: self,
            enemy: !self.turn,
            cheaper: [none, none, pawns, pawns, minors, rooks, none, none],
        }
    }
}

impl Dangers<'_> {
    /// Whether more than a pawn is attacked by a cheaper piece, or is attacked and not defended.
    #[inline(always)]
    pub fn threaten_a_piece(&self, simd: impl Simd) -> bool {
        let board = self.board;
        board.attacked_pieces(simd, !self.enemy).any(|square| {
            let cheaper = board.attackers(square, self.enemy) & self.cheaper[board.kind_at(square)];
            (board.role_at(square) != Some(Role::Pawn))
                & (!cheaper.is_empty() | !board.is_attacked(square, !self.enemy))
        })
    }

    #[inline(always)]
    pub(in crate::chess) fn cheaper_than(&self, role: Role) -> PieceSet {
        self.cheaper[1 + role.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::baseline_simd;

    #[test]
    fn a_piece_is_threatened_if_it_is_loose_or_its_attacker_is_cheaper() {
        for (placement, is_threatened) in [
            ("3rk3/8/8/8/3N4/8/8/4K3", true),
            ("3rk3/8/8/8/3N4/4P3/8/4K3", false),
            ("4k3/8/8/2p5/3N4/4P3/8/4K3", true),
            ("3rk3/8/8/8/3P4/8/8/4K3", false),
        ] {
            let board = Board::from_fen(&format!("{placement} w - -")).unwrap();
            assert_eq!(
                board.dangers().threaten_a_piece(baseline_simd()),
                is_threatened,
                "{placement}"
            );
        }
    }
}
