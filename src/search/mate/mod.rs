//! Mates: an exact solver, and the two ways in which it takes turns with the ordinary search.

mod proof_table;
mod solver;

mod hunt;
mod problem;
#[cfg(test)]
mod tests;

pub use hunt::Hunts;
pub use problem::solve;
