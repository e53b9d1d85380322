//! Move numbers. They are the only sign that a game with no result has ended, or that moves are
//! missing from it.

use std::fmt;

use crate::chess::{board::Board, types::Colour};

/// A place in a game, as a scoresheet counts it: `12.` or `12...`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct MoveNumber(pub u32, pub Colour);

impl MoveNumber {
    pub fn of(board: &Board) -> Self {
        Self(board.move_number(), board.turn())
    }

    pub fn ply(self) -> i64 {
        2 * i64::from(self.0) + self.1.index() as i64
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.0, [".", "..."][self.1.index()])
    }
}

/// The numbers of a main line. They are compared with each other and not with the board, since many
/// people count from 1 in a set-up position.
#[derive(Default)]
pub struct Numbering {
    /// With the plies that came before it.
    last: Option<(u32, usize)>,
    plies: usize,
}

impl Numbering {
    pub fn count_move(&mut self) {
        self.plies += 1;
    }

    /// Whether the moves since the last number are too few to reach this one.
    pub fn jumps_to(&self, number: u32) -> bool {
        self.last.is_some_and(|(last, plies)| {
            number.saturating_sub(last.max(1)) as usize > (self.plies - plies).div_ceil(2)
        })
    }

    /// Takes note of a number, and says whether the game has already passed it.
    pub fn goes_back_to(&mut self, number: u32) -> bool {
        let last = self.last.replace((number, self.plies)).map(|(last, _)| last);
        let is_past_first_move = self.plies >= 2 && last != Some(0);
        last.is_some_and(|last| number < last) || number == 1 && is_past_first_move
    }
}
