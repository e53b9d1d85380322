//! Fitting a network to samples: the model, its gradient and the optimiser.

mod epochs;
pub(super) mod gradient;
mod model;
mod optimiser;

pub use epochs::{Recipe, Trainer};
pub use model::Model;
