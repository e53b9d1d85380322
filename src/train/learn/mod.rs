//! The learning loop: generation after generation of play, training and a match, in one folder.

mod adoption;
mod best;
mod events;
mod folder;
mod generation;
mod history;
mod plan;

pub use events::{Event, LearnError};
pub use generation::Learner;
pub use history::Milestone;
pub use plan::Options;
