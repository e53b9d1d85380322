//! Learning: the engine plays itself, and a trainer fits a network to those games.

mod game_file;
mod gradient;
mod model;
mod openings;
mod optimiser;
mod record;
mod samples;
mod selfplay;
#[cfg(test)]
mod tests;
mod trainer;

pub use game_file::{GameFileError, GameReader, GameWriter, Totals};
pub use model::Model;
pub use openings::{OpeningKind, random_opening};
pub use samples::Samples;
pub use selfplay::{SelfPlay, SelfPlayError};
pub use trainer::{Recipe, Trainer};
