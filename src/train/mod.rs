//! Learning: the engine plays itself, and a trainer fits a network to those games.

mod data;
mod selfplay;
#[cfg(test)]
mod tests;
mod trainer;

pub use data::{GameFileError, GameReader, GameWriter, Samples, Totals};
pub use selfplay::{SelfPlay, SelfPlayError};
pub use trainer::{Model, Recipe, Trainer};
