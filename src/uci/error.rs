//! What can be wrong with a line of input. Each is reported in an `info string`.

use crate::{
    chess::{
        MAX_PERFT_DEPTH, MoveError,
        notation::{FenError, ListError},
    },
    io::{input::MAX_LINE_BYTES, text::Quoted},
};

/// A `hint` is the end of the sentence, and may be empty.
#[derive(Debug, thiserror::Error)]
pub enum UciError {
    #[error("the line is longer than {} MB", MAX_LINE_BYTES >> 20)]
    LineTooLong,
    #[error("skipping {0}: {cause}", cause = Self::LineTooLong)]
    LineSkipped(Quoted),
    #[error("unknown command {text}{hint}")]
    UnknownCommand { text: Quoted, hint: String },
    #[error("ignoring {text} after {command}")]
    ExtraWords { text: Quoted, command: String },
    #[error("debug takes on or off, not {0}")]
    DebugValue(Quoted),
    #[error("write an option as: setoption name NAME value VALUE")]
    OptionSyntax,

    #[error("a quote is not closed")]
    OpenQuote,
    #[error("expected {expected}, not {found}")]
    Unexpected { expected: &'static str, found: Quoted },
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("after the FEN, {0}")]
    MovesAfterFen(ListError),
    #[error(transparent)]
    Moves(#[from] ListError),

    #[error("go has no field {text}{hint}")]
    UnknownField { text: Quoted, hint: String },
    #[error("go {field} needs a whole number, not {text}")]
    NotANumber { field: String, text: Quoted },
    #[error("go {field} needs a number that is not negative, not {number}")]
    Negative { field: String, number: i64 },
    #[error("go perft needs a depth from 0 to {MAX_PERFT_DEPTH}, not {0}")]
    PerftDepth(Quoted),
    #[error("searchmoves: {0}")]
    SearchMove(MoveError),
    #[error("no legal move is left in searchmoves, so all moves are searched")]
    NoSearchMove,
}
