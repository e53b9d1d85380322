//! Positions, moves and games as text.

pub mod epd;
mod error;
mod fen;
mod game_result;
mod letters;
mod movetext;
mod numbering;
pub mod pgn;
mod san;
mod spelling;
mod typed;
mod uci;

pub use error::{ListError, MAX_GAME_PLIES, MoveError, MoveSyntax};
pub use fen::{FenError, START_FEN};
pub use letters::Letters;
pub use movetext::{move_words, start_of_last_move};
pub use numbering::MoveNumber;
