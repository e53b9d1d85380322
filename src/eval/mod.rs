//! Static evaluation: material, plus a network that has learned what material leaves unexplained.

mod accumulator;
mod chances;
mod evaluator;
mod features;
mod kernels;
mod material;
mod network;
mod network_file;
#[cfg(test)]
mod tests;

pub use chances::chances;
pub use evaluator::{Evaluation, Evaluator};
pub use features::{FEATURES_PER_BUCKET, KING_BUCKET_COUNTS, View};
pub use kernels::VectorPath;
pub use material::PieceValues;
pub use network::{
    CENTIPAWNS_PER_UNIT, HIDDEN_SCALE, MAX_OUTPUT_WEIGHT, Network, OUTPUT_SCALE, Shape,
};
