//! The network (NNUE): its inputs, its accumulators, its arithmetic and its file.

pub(super) mod accumulator;
mod attack_inputs;
mod file;
mod inputs;
mod kernels;
mod network;
mod shape;

pub use attack_inputs::{ATTACK_INPUTS, ATTACK_WIDTH, for_each_attack_input};
pub use inputs::{PIECE_INPUTS, View};
pub use kernels::HIDDEN_SCALE;
pub use network::{CENTIPAWNS_PER_UNIT, MAX_OUTPUT_WEIGHT, Network, OUTPUT_SCALE};
pub use shape::Shape;
