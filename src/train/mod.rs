//! Learning: the engine plays itself, and a trainer fits the network to those games. Start reading at
//! `learn/stream.rs`.

mod chance_fit;
mod data;
mod gate;
mod learn;
mod selfplay;
mod trainer;
mod workers;

pub use chance_fit::WdlCounts;
pub use data::{DataSet, GameRecord, GameWriter, Labelling, read_games};
#[cfg(feature = "fuzzing")]
pub use data::{GameReader, Samples, Stretch};
pub use learn::{LearnError, LearnEvent, LearnOptions, Learner, Milestone};
pub use selfplay::{Openings, SelfPlay};
pub use trainer::{Hyperparameters, Model, Optimiser, Trainer, cosine_decay};
pub use workers::start_workers;
