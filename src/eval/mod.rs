//! Static evaluation: material, plus a network that has learned what material leaves unexplained.

mod chances;
mod evaluator;
mod material;
pub mod nnue;
#[cfg(test)]
mod tests;

pub use chances::chances;
pub use evaluator::{Evaluation, Evaluator};
pub use material::PieceValues;
pub use nnue::{
    CENTIPAWNS_PER_UNIT, Cpu, CpuTask, FEATURES_PER_BUCKET, HIDDEN_SCALE, MAX_OUTPUT_WEIGHT,
    Network, OUTPUT_SCALE, Shape, VectorPath, View,
};
