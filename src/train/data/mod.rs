//! Games in files and in memory, and the samples that are drawn from them.

mod data_set;
mod datagen;
mod game_file;
mod labels;
mod record;
mod samples;
mod sources;
mod table_positions;
#[cfg(test)]
mod tests;

pub use data_set::{DataSet, PieceCounts};
pub use game_file::{GameFileError, GameReader, GameWriter, Totals, open_exclusive};
pub use labels::{Labelling, Stretch};
pub use record::{GameKind, GameRecord, PackedGame};
#[cfg(test)]
pub use samples::Label;
pub use samples::{Inputs, LOG_ODDS_PER_UNIT, Run, Sample, Samples, expected_points, sigmoid};
pub use sources::{GameFormat, read_games};
pub use table_positions::TablePositions;
