//! Games in files and in memory, and the samples that are drawn from them.

mod datagen;
mod game_file;
mod labels;
mod library;
mod record;
mod samples;
mod sources;
mod table_positions;
#[cfg(test)]
mod tests;

#[cfg(feature = "fuzzing")]
pub use game_file::GameReader;
pub use game_file::{GameFileError, GameWriter, Totals};
pub use labels::{Labelling, Stretch};
pub use library::{GameId, Library};
pub use record::Record;
#[cfg(test)]
pub use samples::Label;
pub use samples::{Inputs, Run, Sample, Samples, sigmoid};
pub use sources::Source;
pub use table_positions::TablePositions;
