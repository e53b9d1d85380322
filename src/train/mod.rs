//! Learning: the engine plays itself, a trainer fits a network to those games, and a match decides
//! whether it is better. Start reading at `learn/generation.rs`.

mod chance_fit;
mod data;
mod gate;
mod learn;
mod selfplay;
mod trainer;
mod workers;

pub use chance_fit::Results;
#[cfg(feature = "fuzzing")]
pub use data::{GameReader, Samples, Stretch};
pub use data::{GameWriter, Labelling, Library, Record, Source};
pub use learn::{Event, LearnError, Learner, Milestone, Options};
pub use selfplay::{Openings, SelfPlay};
pub use trainer::{Checkpoint, Model, Recipe, Trainer};
