//! The `position` command.

use super::{
    error::UciError,
    words::{split_at_keyword, split_word},
};
use crate::{
    chess::{
        Game, START_FEN,
        notation::epd::{Epd, KNOWN_OPCODES},
    },
    io::text::Quoted,
};

pub struct Position {
    /// A FEN, and whatever stands between it and `moves`.
    start: String,
    moves: String,
}

impl Position {
    pub fn parse(arguments: &str) -> Result<Self, UciError> {
        let mut is_quoted = false;
        let (start, _, moves) = split_at_keyword(arguments, |word| {
            is_quoted ^= (word.matches('"').count() - word.matches("\\\"").count()) % 2 == 1;
            word == "moves" && !is_quoted
        });
        if is_quoted {
            return Err(UciError::OpenQuote);
        }
        let start = match split_word(start) {
            ("startpos", "") => START_FEN,
            ("startpos", other) => {
                return Err(unexpected("'moves' after startpos", other));
            }
            ("fen", fen) => fen,
            (other, _) => return Err(unexpected("startpos or fen", other)),
        };
        Ok(Self { start: start.to_owned(), moves: moves.to_owned() })
    }

    /// The game, and a sentence for each right in the FEN that had to be dropped.
    pub fn set_up(&self) -> Result<(Game, Vec<String>), UciError> {
        let epd = Epd::split(&self.start);
        let (mut game, dropped) = epd.game()?;
        let mut remarks: Vec<_> = dropped.iter().map(ToString::to_string).collect();
        if !epd.rest.is_empty() && !holds_operations(&epd) {
            remarks.extend(follow_scid(&mut game, epd.rest)?);
        }
        game.play_uci(&self.moves)?;
        Ok((game, remarks))
    }
}

fn unexpected(expected: &'static str, found: &str) -> UciError {
    UciError::Unexpected { expected, found: found.into() }
}

/// Scid's game review puts a move straight after the FEN. Scid vs. PC means it to be played, but
/// Scid itself has played it already. Gives a remark if it could be either.
fn follow_scid(game: &mut Game, text: &str) -> Result<Option<String>, UciError> {
    let (board, quoted) = (game.board(), Quoted::from(text));
    if board.may_follow_san(text) {
        let remark =
            format!("taking {quoted} as the move that led to the FEN; to play it, use 'moves'");
        return Ok(board.read_san(text).map(|_| remark));
    }
    game.play_typed(text).map_err(UciError::MovesAfterFen)?;
    if game.moves().is_empty() {
        return Err(unexpected("'moves' after the FEN", text));
    }
    Ok(None)
}

/// Operations are skipped, so a misspelt `moves` or a move must not pass for one.
fn holds_operations(epd: &Epd) -> bool {
    epd.operations.first().is_none_or(|first| {
        KNOWN_OPCODES.contains(&first.opcode.as_str())
            || epd.rest.contains(';')
                && !first.operands.is_empty()
                && !first.opcode.to_lowercase().starts_with("move")
    })
}
