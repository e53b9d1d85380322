//! Fitting a network to samples: the model, its gradient and the optimiser.

mod batches;
mod gradient;
mod model;
mod optimiser;
#[cfg(test)]
mod tests;
mod tile;

pub use batches::{Anchor, Hyperparameters, Loss, Trainer, cosine_decay};
pub use model::Model;
pub use optimiser::Optimiser;
