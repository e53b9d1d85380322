//! Reading moves as UCI clients send them.

use super::{
    error::{ListError, MoveError, MoveSyntax, conclude, play_list},
    spelling::castling_wing,
};
use crate::chess::{
    game::Game,
    types::{Move, Role, Square},
};

impl Game {
    /// Reads `e2e4` or `e7e8q`. Castling may be `e1g1`, `e1h1` or `O-O`.
    pub fn read_uci(&self, text: &str) -> Result<Move, MoveError> {
        let verdict = castling_wing(text).map(|wing| self.judge_castling(wing)).or_else(|| {
            let text = text.to_ascii_lowercase();
            let promotion = match text.get(4..)?.as_bytes() {
                [] => None,
                &[letter] => Some(Role::from_letter(letter.into())?),
                _ => return None,
            };
            Some(self.judge(
                Square::parse(text.get(..2)?)?,
                Square::parse(text.get(2..4)?)?,
                promotion,
            ))
        });
        conclude(text, verdict, MoveSyntax::Uci)
    }

    /// Plays a list of such moves, up to the first that is refused.
    pub fn play_uci(&mut self, list: &str) -> Result<(), ListError> {
        play_list(self, list.split_whitespace(), Self::read_uci)
    }
}
