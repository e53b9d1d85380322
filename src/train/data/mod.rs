//! Games in files, and the samples that are drawn from them.

mod game_file;
pub(super) mod record;
pub(super) mod samples;

pub use game_file::{GameFileError, GameReader, GameWriter, Totals};
pub use samples::Samples;
