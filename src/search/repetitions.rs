//! Repetition detection.

use super::MAX_PLY;
use crate::chess::{Board, FIFTY_MOVE_PLIES, Game};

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

    /// Whether the mover can bring back a position from within the search.
    #[inline(always)]
    pub fn is_one_move_away(&self, board: &Board, ply: usize) -> bool {
        let reach = self.reach(board).min(ply.saturating_sub(1));
        if reach < 3 {
            return false;
        }
        let earlier = |distance: usize| self.keys[self.keys.len() - distance];
        let turn = board.key() ^ board.likely_key_after_null_move();
        // What the opponent's moves have changed. Only where they cancel is it worth looking for ours.
        let mut displaced = board.key() ^ earlier(1) ^ turn;
        let mut distance = 3;
        while distance <= reach {
            displaced ^= earlier(distance - 1) ^ earlier(distance) ^ turn;
            if displaced == 0 && can_reach(board, earlier(distance)) {
                return true;
            }
            distance += 2;
        }
        false
    }

    /// How many plies back a position can still recur.
    #[inline(always)]
    fn reach(&self, board: &Board) -> usize {
        (board.halfmove_clock() as usize).min(self.keys.len() - self.floor)
    }

    /// A position that recurs within the search is a draw, since whoever allowed that can do so
    /// again. One from the game needs its full three occurrences.
    #[inline(always)]
    pub fn is_draw(&self, board: &Board, ply: usize) -> bool {
        let reach = self.reach(board);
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

#[inline(never)]
fn can_reach(board: &Board, key: u64) -> bool {
    board.legal_moves().iter().any(|&chess_move| board.likely_key_after(chess_move) == key)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{START_FEN, tests::game};

    #[test]
    fn a_repetition_is_seen_one_move_ahead() {
        let rooks = "r3k3/8/8/8/8/8/8/R3K3 w";
        for (fen, moves, is_near) in [
            (START_FEN, "e2e3 g8f6 g1f3 f6g8", true),
            (START_FEN, "e2e3 g8f6 g1f3 f6h5", false),
            // The rook comes back in one move, and the king in three.
            (&format!("{rooks} - -"), "e1e2 e8d8 a1b1 d8d7 b1c1 d7e8", true),
            // A right that is lost does not come back.
            (&format!("{rooks} q -"), "e1e2 e8d8 a1b1 d8e8", false),
            ("4k2r/8/8/8/8/8/7P/R3K3 w Q -", "h2h3 e8d8 a1b1 d8e8", false),
        ] {
            let game = game(fen, moves);
            let found = Repetitions::new(&game).is_one_move_away(game.board(), game.moves().len());
            assert_eq!(found, is_near, "{moves}");
        }
    }
}
