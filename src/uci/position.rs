//! The `position` command.

use super::command::{split_at_keyword, split_word};
use crate::{
    chess::{Board, Game, START_FEN},
    io::text::Quoted,
};

pub struct Position {
    fen: String,
    moves: String,
}

impl Position {
    pub fn parse(arguments: &str) -> Result<Self, String> {
        let (start, _, moves) = split_at_keyword(arguments, |word| word == "moves");
        let fen = match split_word(start) {
            ("startpos", "") => START_FEN,
            ("startpos", other) => {
                return Err(format!(
                    "expected 'moves' after startpos, not {}",
                    Quoted::from(other)
                ));
            }
            ("fen", fen) => fen,
            (other, _) => {
                return Err(format!("expected startpos or fen, not {}", Quoted::from(other)));
            }
        };
        Ok(Self { fen: fen.to_owned(), moves: moves.to_owned() })
    }

    /// The game, and a sentence for each right in the FEN that had to be dropped.
    pub fn set_up(&self) -> Result<(Game, Vec<String>), String> {
        let (board, remarks) =
            Board::from_fen_with_remarks(&self.fen).map_err(|error| error.to_string())?;
        let mut game = Game::new(&board);
        game.play_uci(&self.moves).map_err(|error| error.to_string())?;
        Ok((game, remarks))
    }
}
