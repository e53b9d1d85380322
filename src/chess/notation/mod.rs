//! Positions, moves and games as text.

mod fen;
pub mod pgn;
mod san;
mod spelling;
mod typed;

pub use fen::START_FEN;
pub use spelling::start_of_last_move;
pub use typed::MoveError;
