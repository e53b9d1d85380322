//! The network (NNUE): its inputs, its accumulators, its arithmetic and its file.

pub(super) mod accumulator;
mod file;
mod inputs;
pub(super) mod kernels;
mod network;

pub use inputs::View;
pub use kernels::{Cpu, CpuTask, HIDDEN_SCALE, VectorPath};
pub use network::{CENTIPAWNS_PER_UNIT, MAX_OUTPUT_WEIGHT, Network, OUTPUT_SCALE, Shape};
