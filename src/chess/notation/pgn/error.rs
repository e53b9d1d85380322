//! What can be wrong with a game.

use crate::{
    chess::notation::{
        error::MoveError, fen::FenError, game_result::GameResult, numbering::MoveNumber,
    },
    io::text::Quoted,
};

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum PgnError {
    Variant(Quoted),
    Fen(FenError),
    Move {
        at: MoveNumber,
        cause: MoveError,
    },
    /// A lone `N` or `D`, which may be a glyph or the piece of the move after it.
    LooseLetter(Quoted),
    /// A `P` is a pawn in English, and a knight in Dutch.
    PawnOrKnight(Quoted),
    Tag(Quoted),
    NumberGoesBack(u32),
    NumberJumps {
        due: MoveNumber,
        written: MoveNumber,
    },
    NullMoveInCheck,
    EarlyVariation,
    UnopenedVariation,
    UnclosedVariation,
    UnopenedComment,
    UnclosedComment,
    /// These three have the limit that was passed.
    TooDeep(usize),
    TooManyMegabytes(usize),
    TooManyTokens(usize),
}

/// A game that could not be read. Games and lines count from 1.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct BadGame {
    pub number: usize,
    pub line: usize,
    pub error: PgnError,
}

/// What is wrong with a game whose main line could still be read.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Flaw {
    /// The variation has become a comment.
    BadVariation {
        line: usize,
        error: PgnError,
    },
    TwoResults {
        kept: GameResult,
        dropped: GameResult,
    },
    /// The tag has a result, but the moves stop without one.
    NoEndMarker,
}
