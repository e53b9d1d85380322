//! The move numbers of a main line, which are the only sign that a game with no result has ended.

/// Numbers are compared with each other and not with the board, since many people count from 1
/// in a set-up position.
#[derive(Default)]
pub struct Numbering {
    last: Option<u32>,
    plies: usize,
}

impl Numbering {
    pub fn count_move(&mut self) {
        self.plies += 1;
    }

    /// Takes note of a number, and says whether the game has already passed it.
    pub fn goes_back_to(&mut self, number: u32) -> bool {
        let last = self.last.replace(number);
        let is_past_first_move = self.plies >= 2 && last != Some(0);
        last.is_some_and(|last| number < last) || number == 1 && is_past_first_move
    }
}
