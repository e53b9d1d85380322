//! The rules of chess on a 0x88 mailbox board. Nothing here does I/O.

mod attacks;
mod board;
mod castling;
mod checks;
mod chess960;
mod chess_move;
mod danger;
mod exchange;
mod fan;
mod fen;
mod game;
mod generate;
mod geometry;
mod illegal;
mod keys;
mod mailbox;
mod move_list;
mod notation;
mod perft;
mod piece;
mod piece_set;
mod play;
mod referee;
mod san;
mod setup;
mod spelling;
mod square;
#[cfg(test)]
pub mod tests;

pub use board::Board;
pub use castling::{CastlingStyle, Wing};
pub use chess_move::Move;
pub use fen::START_FEN;
pub use game::{FIFTY_MOVE_PLIES, Game, Outcome};
pub use generate::MoveGenerator;
pub use illegal::Illegal;
pub use move_list::{MAX_MOVES, MoveList};
pub use notation::MoveError;
pub use perft::{MAX_PERFT_DEPTH, perft, perft_by_move};
pub use piece::{Colour, Piece, Role};
pub use setup::{Setup, SetupError};
pub use spelling::start_of_last_move;
pub use square::Square;
