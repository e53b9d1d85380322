//! The processor: its instruction sets, its cache and its pages. This layer knows no chess.

mod dispatch;
pub mod huge_pages;
mod intrinsics;

#[cfg(test)]
pub use dispatch::Plain;
pub use dispatch::{Cpu, CpuTask, VectorPath};
pub use intrinsics::{baseline_simd, lane_bits, prefetch};
