//! Finding the best move. This layer prints nothing; start reading at `tree/alpha_beta.rs`.
//!
//! Each part imports only those listed before it.

pub mod parameters;
mod score;

mod limits;
mod report;
mod skill;
mod transposition_table;

mod request;

mod ordering;

mod tree;

mod root;

mod mate;

mod threads;

mod searcher;

#[cfg(test)]
mod tests;

pub use limits::{Clock, Limits, Signals};
pub use report::{Line, Progress, Report};
pub use request::{Probing, Request};
pub use score::{Bound, Depth, MAX_PLY, Score};
pub use searcher::Searcher;
pub use skill::{ELO_RANGE, Skill};
pub use threads::{THREAD_BYTES, THREAD_STACK_BYTES};
