//! Mates: an exact solver, the two ways in which it takes turns with the ordinary search, and the
//! policy by which that search prunes less when a mate is near.

mod hunt;
mod line;
mod policy;
mod problem;
mod solver;
#[cfg(test)]
mod tests;

pub use hunt::Hunts;
pub use line::line_from_table;
pub use policy::MatePolicy;
pub use problem::solve;
