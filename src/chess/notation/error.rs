//! Why a written move is refused, whichever reader it was given to. `words` puts it into words.

use crate::{
    chess::{explain::Illegal, game::Game, types::Move},
    io::text::Quoted,
};

/// Far beyond the longest game that the rules allow, which has under 18,000 plies.
pub const MAX_GAME_PLIES: usize = 100_000;

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum MoveError {
    Unreadable { text: Quoted, syntax: MoveSyntax },
    Illegal { text: Quoted, reason: Illegal },
    GameTooLong,
}

/// What a reader of moves takes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum MoveSyntax {
    Uci,
    Typed,
}

/// A move that was refused, and its place in a list.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct ListError {
    pub number: usize,
    pub cause: MoveError,
}

/// No verdict means that the text is no move at all.
pub fn conclude(
    text: &str,
    verdict: Option<Result<Move, Illegal>>,
    syntax: MoveSyntax,
) -> Result<Move, MoveError> {
    let verdict = verdict.ok_or_else(|| MoveError::Unreadable { text: text.into(), syntax })?;
    verdict.map_err(|reason| MoveError::Illegal { text: text.into(), reason })
}

/// Plays what `read` makes of each word, up to the first that it refuses.
pub fn play_list<'a>(
    game: &mut Game,
    words: impl Iterator<Item = &'a str>,
    read: impl Fn(&Game, &str) -> Result<Move, MoveError>,
) -> Result<(), ListError> {
    for (word, number) in words.zip(1..) {
        let chess_move =
            if number > MAX_GAME_PLIES { Err(MoveError::GameTooLong) } else { read(game, word) };
        game.play(chess_move.map_err(|cause| ListError { number, cause })?);
    }
    Ok(())
}
