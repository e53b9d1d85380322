//! Games in Portable Game Notation (PGN).

mod builder;
mod reader;
mod record;
mod writer;

pub use pgn_reader::Nag;
pub use reader::Reader;
pub use record::{Ply, Record, Termination, Variation};
