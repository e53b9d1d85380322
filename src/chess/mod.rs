//! The rules of chess on a 0x88 mailbox board. Nothing here does I/O.
//!
//! Each part imports only those listed before it.

mod types;

mod board;

mod movegen;

mod facts;

mod game;

mod explain;

mod tactics;

pub mod notation;

#[cfg(test)]
pub mod tests;

pub use board::{Board, DroppedRight, Setup, SetupError};
pub use explain::{Illegal, NoCastling, Topic, illegal::Placed};
pub use facts::Facts;
pub use game::{FIFTY_MOVE_PLIES, Game, Outcome, Verdict};
pub use movegen::{
    FEATURE_LANES, MAX_MOVES, MAX_PERFT_DEPTH, MoveFeatures, MoveGenerator, MoveList, MoveSink,
    perft, perft_by_move,
};
pub use notation::{MoveError, START_FEN, start_of_last_move};
pub use types::{
    CastlingStyle, Change, Colour, LAST_RANK, Move, PAWN_START_RANK, Piece, Placement, Role,
    Square, geometry::between,
};
