//! The flags that give a subcommand its position.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use super::{
    configuration::warn,
    failure::{CliResult, Failure},
    pgn_file,
};
use crate::{
    chess::{Board, Colour, Game, START_FEN, Setup, notation::MoveNumber},
    words::{Words, text},
};

#[derive(clap::Args)]
pub struct PositionArguments {
    /// The position to start from, in quotes [default: the starting position]
    #[arg(long)]
    fen: Option<String>,
    /// Start from a game in this PGN file
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    from: Option<PathBuf>,
    /// Which game of that file [default: 1]
    #[arg(long, value_name = "N", requires = "from")]
    game: Option<NonZeroUsize>,
    /// Stop before this move of it: 12 for White's, 12b or 12... for Black's [default: its end]
    #[arg(long, value_name = "NUMBER", requires = "from", value_parser = move_number)]
    at: Option<MoveNumber>,
    /// Moves to play from there, such as e4 e5 Nf3
    #[arg(long, num_args = 1.., value_name = "MOVE")]
    pub moves: Vec<String>,
}

impl PositionArguments {
    pub fn game(&self, words: Words) -> CliResult<Game> {
        self.game_with(&self.moves.join(" "), words)
    }

    pub fn game_with(&self, moves: &str, words: Words) -> CliResult<Game> {
        let mut game = match &self.from {
            Some(path) => self.game_from(path, words)?,
            None => self.game_from_fen(words)?,
        };
        game.play_typed(moves).map_err(|error| Failure::BadInput(words.list_error(&error)))?;
        Ok(game)
    }

    fn game_from_fen(&self, words: Words) -> CliResult<Game> {
        let fen = self.fen.as_deref();
        let skipped = fen.and_then(|fen| Setup::from_fen(fen).ok()?.en_passant);
        Ok(Game::new(&read_fen(fen, words)?).after_double_step(skipped))
    }

    fn game_from(&self, path: &Path, words: Words) -> CliResult<Game> {
        let (record, has_more) =
            pgn_file::read_game(path, self.game.unwrap_or(NonZeroUsize::MIN), words)?;
        if has_more && self.game.is_none() {
            warn(&[text!(words, "file-first-game", file = pgn_file::name(path))]);
        }
        let whole = record.game_after(usize::MAX);
        let Some(at) = self.at else { return Ok(whole) };
        let [first, last] = [&record.start, whole.board()].map(MoveNumber::of);
        if !(first.ply()..=last.ply()).contains(&at.ply()) {
            let [first, last, wanted] = [first, last, at]
                .map(|MoveNumber(number, side)| format!("{number}{}", ["", "b"][side.index()]));
            return Err(Failure::BadInput(text!(words, "file-no-such-move", first, last, wanted)));
        }
        Ok(record.game_after((at.ply() - first.ply()) as usize))
    }
}

fn move_number(text: &str) -> Result<MoveNumber, &'static str> {
    const EXPECTED: &str = "expected a move number, such as 12 for White or 12b for Black";
    let suffix = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let side = match suffix.to_lowercase().trim() {
        "" | "." | "w" => Colour::White,
        "..." | ".." | "…" | "b" => Colour::Black,
        _ => return Err(EXPECTED),
    };
    Ok(MoveNumber(text[..text.len() - suffix.len()].parse().map_err(|_| EXPECTED)?, side))
}

/// The board of a FEN, or the starting one. Rights that had to be dropped are named on stderr.
pub fn read_fen(fen: Option<&str>, words: Words) -> CliResult<Board> {
    let fen = fen.filter(|&fen| fen != "startpos").unwrap_or(START_FEN);
    let (board, dropped) = Board::from_fen_with_dropped_rights(fen)
        .map_err(|error| Failure::BadInput(words.fen_error(&error)))?;
    warn(&dropped.iter().map(|right| words.dropped_right(right)).collect::<Vec<_>>());
    Ok(board)
}
