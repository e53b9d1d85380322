//! The flags that give a subcommand its position.

use std::{
    fmt,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    str::FromStr,
};

use super::{
    configuration::warn,
    failure::{CliResult, Failure},
    pgn_file,
};
use crate::chess::{Board, Colour, Game, START_FEN, Setup};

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
    #[arg(long, value_name = "NUMBER", requires = "from")]
    at: Option<MoveNumber>,
    /// Moves to play from there, such as e4 e5 Nf3
    #[arg(long, num_args = 1.., value_name = "MOVE")]
    pub moves: Vec<String>,
}

impl PositionArguments {
    pub fn game(&self) -> CliResult<Game> {
        self.game_with(&self.moves.join(" "))
    }

    pub fn game_with(&self, moves: &str) -> CliResult<Game> {
        let mut game = match &self.from {
            Some(path) => self.game_from(path)?,
            None => self.game_from_fen()?,
        };
        game.play_typed(moves).map_err(Failure::bad_input)?;
        Ok(game)
    }

    fn game_from_fen(&self) -> CliResult<Game> {
        let fen = self.fen.as_deref();
        let skipped = fen.and_then(|fen| Setup::from_fen(fen).ok()?.en_passant);
        Ok(Game::new(&read_fen(fen)?).after_double_step(skipped))
    }

    fn game_from(&self, path: &Path) -> CliResult<Game> {
        let (record, has_more) = pgn_file::read_game(path, self.game.unwrap_or(NonZeroUsize::MIN))?;
        if has_more && self.game.is_none() {
            warn(&[format!("using the first game of {}; --game picks another", path.display())]);
        }
        let whole = record.game_after(usize::MAX);
        let Some(at) = self.at else { return Ok(whole) };
        let [first, last] = [&record.start, whole.board()].map(MoveNumber::of);
        if !(first.ply()..=last.ply()).contains(&at.ply()) {
            return Err(Failure::bad_input(format!(
                "for this game --at goes from {first} to {last}, not {at}"
            )));
        }
        Ok(record.game_after((at.ply() - first.ply()) as usize))
    }
}

/// A place in a game, as a scoresheet counts it.
#[derive(Clone, Copy)]
struct MoveNumber(u32, Colour);

impl MoveNumber {
    fn of(board: &Board) -> Self {
        Self(board.move_number(), board.turn())
    }

    fn ply(self) -> u64 {
        2 * u64::from(self.0) + self.1.index() as u64
    }
}

impl FromStr for MoveNumber {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a move number, such as 12 for White or 12b for Black";
        let suffix = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let side = match suffix.to_lowercase().trim() {
            "" | "." | "w" => Colour::White,
            "..." | ".." | "…" | "b" => Colour::Black,
            _ => return Err(EXPECTED),
        };
        Ok(Self(text[..text.len() - suffix.len()].parse().map_err(|_| EXPECTED)?, side))
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.0, ["", "b"][self.1.index()])
    }
}

/// The board of a FEN, or the starting one. Rights that had to be dropped are named on stderr.
pub fn read_fen(fen: Option<&str>) -> CliResult<Board> {
    let fen = fen.filter(|&fen| fen != "startpos").unwrap_or(START_FEN);
    let (board, remarks) = Board::from_fen_with_remarks(fen).map_err(Failure::bad_input)?;
    warn(&remarks);
    Ok(board)
}
