//! The learning loop: one long stream of play and training, in one folder.

mod best;
mod checkpoint;
mod copies;
mod correction;
mod events;
mod folder;
mod generation;
mod intake;
mod results;
mod schedule;
mod stream;

pub use events::{LearnError, LearnEvent, Milestone};
pub use generation::Learner;
pub use schedule::LearnOptions;
