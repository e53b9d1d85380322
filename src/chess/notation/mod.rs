//! Positions, moves and games as text.

pub mod epd;
mod error;
mod fen;
mod letters;
mod movetext;
mod numbering;
pub mod pgn;
mod san;
mod spelling;
mod typed;
mod uci;

pub use error::{ListError, MoveError};
pub use fen::{FenError, START_FEN};
pub use letters::Letters;
pub use movetext::{move_words, start_of_last_move};
