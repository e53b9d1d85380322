//! The small values that chess is made of.

mod castling;
mod change;
mod chess_move;
pub(super) mod geometry;
mod piece;
mod square;

pub(super) use castling::STANDARD_KING_FILE;
pub use castling::{CastlingStyle, Wing};
pub use change::{Change, Placement};
pub use chess_move::Move;
pub use piece::{Colour, Piece, Role};
pub(super) use square::Step;
pub use square::{LAST_RANK, PAWN_START_RANK, Square};
