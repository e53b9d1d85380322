//! The material count.

use crate::chess::{Board, Colour, Role};

/// What the pieces are worth, in centipawns, from pawn to queen.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct PieceValues(pub [i32; 5]);

impl PieceValues {
    pub const SCHOOLBOOK: Self = Self([100, 300, 300, 500, 900]);

    pub fn of(&self, role: Role) -> i32 {
        self.0.get(role.index()).copied().unwrap_or(0)
    }

    /// All that `colour` has on the board.
    #[inline(always)]
    pub fn total(&self, board: &Board, colour: Colour) -> i32 {
        let mut total = 0;
        for role in Role::ALL {
            total += self.of(role) * board.count(colour, role) as i32;
        }
        total
    }

    /// How far the side to move is ahead.
    #[inline(always)]
    pub fn balance(&self, board: &Board) -> i32 {
        let mut lead = 0;
        for (value, surplus) in self.0.into_iter().zip(board.surpluses()) {
            lead += value * i32::from(surplus);
        }
        board.turn().sign() * lead
    }
}
