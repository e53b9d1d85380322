//! The flags that give a subcommand its position.

use super::{
    configuration::warn,
    failure::{CliResult, Failure},
};
use crate::chess::{Board, Game, START_FEN};

#[derive(clap::Args)]
pub struct PositionArguments {
    /// The position to start from, in quotes [default: the starting position]
    #[arg(long)]
    fen: Option<String>,
    /// Moves to play from there, such as e4 e5 Nf3
    #[arg(long, num_args = 1.., value_name = "MOVE")]
    pub moves: Vec<String>,
}

impl PositionArguments {
    pub fn game(&self) -> CliResult<Game> {
        self.game_with(&self.moves.join(" "))
    }

    pub fn game_with(&self, moves: &str) -> CliResult<Game> {
        let mut game = Game::new(&read_fen(self.fen.as_deref())?);
        game.play_typed(moves).map_err(Failure::bad_input)?;
        Ok(game)
    }
}

/// The board of a FEN, or the starting one. Rights that had to be dropped are named on stderr.
pub fn read_fen(fen: Option<&str>) -> CliResult<Board> {
    let fen = fen.filter(|&fen| fen != "startpos").unwrap_or(START_FEN);
    let (board, remarks) = Board::from_fen_with_remarks(fen).map_err(Failure::bad_input)?;
    warn(&remarks);
    Ok(board)
}
