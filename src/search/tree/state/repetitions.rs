//! Repetition detection.

use crate::{
    chess::{Board, FIFTY_MOVE_PLIES, Game},
    search::MAX_PLY,
};

/// The positions before the present one, from the game and then the search.
pub struct Repetitions {
    keys: Vec<u64>,
    /// No position before this index can recur, because a null move came after it.
    floor: usize,
}

impl Repetitions {
    pub fn new(game: &Game) -> Self {
        let mut keys = Vec::with_capacity(FIFTY_MOVE_PLIES as usize + MAX_PLY);
        keys.extend(game.repeatable_keys());
        Self { keys, floor: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, left: &Board) {
        self.keys.push(left.key());
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.keys.pop();
    }

    /// Hides all positions up to the next one pushed. Gives what [`Self::restore`] needs.
    pub fn cut_off(&mut self) -> usize {
        std::mem::replace(&mut self.floor, self.keys.len() + 1)
    }

    pub fn restore(&mut self, floor: usize) {
        self.floor = floor;
    }

    /// A position that recurs within the search is a draw, since whoever allowed that can do so
    /// again. One from the game needs its full three occurrences.
    #[inline(always)]
    pub fn is_draw(&self, board: &Board, ply: usize) -> bool {
        let reach = (board.halfmove_clock() as usize).min(self.keys.len() - self.floor);
        let mut seen_in_game = false;
        let mut distance = 4;
        while distance <= reach {
            if self.keys[self.keys.len() - distance] == board.key() {
                if distance < ply || seen_in_game {
                    return true;
                }
                seen_in_game = true;
            }
            distance += 2;
        }
        false
    }
}
