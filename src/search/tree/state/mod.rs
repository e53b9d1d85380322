//! What one thread knows on its way up and down the tree.

mod correction;
mod memory;
mod principal_variation;
mod repetitions;
mod stack;
mod tree;

pub use memory::Memory;
pub use stack::Frame;
pub use tree::Tree;
