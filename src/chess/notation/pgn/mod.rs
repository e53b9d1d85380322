//! Games in Portable Game Notation (PGN).

mod builder;
mod error;
mod reader;
mod record;
mod writer;

pub use error::{BadGame, Flaw, PgnError};
pub use pgn_reader::Nag;
pub use reader::Reader;
pub use record::{Ply, Record, Variation};

pub use super::game_result::GameResult;
