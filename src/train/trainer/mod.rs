//! Fitting a network to samples: the model, its gradient and the optimiser.

mod checkpoint;
mod epochs;
mod gradient;
mod model;
mod optimiser;
#[cfg(test)]
mod tests;
mod tile;

pub use checkpoint::Checkpoint;
pub use epochs::{Recipe, Trainer};
pub use model::Model;
