//! `go mate`: the ordinary search and an exact solver, taking turns.

mod proof_table;
mod solver;
mod turns;

pub use turns::solve;
