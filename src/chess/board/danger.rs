//! Where a piece is attacked by a cheaper one, and so stands to lose material however it is defended.

use super::{Board, piece_set::PieceSet};
use crate::chess::types::{Colour, Move, Role};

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
    /// 1 for a move out of danger, -1 for a move into it, and otherwise 0.
    #[inline(always)]
    pub fn relief(&self, chess_move: Move) -> i32 {
        let board = self.board;
        let cheaper = self.cheaper[board.kind_at(chess_move.from())];
        let is_safe = |square| (board.attackers(square, self.enemy) & cheaper).is_empty();
        i32::from(is_safe(chess_move.to())) - i32::from(is_safe(chess_move.from()))
    }
}
