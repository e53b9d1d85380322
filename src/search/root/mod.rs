//! The root: iterative deepening, aspiration windows and `MultiPV`.

mod mate_line;
mod moves;

mod job;
mod lines;

mod root_search;

mod aspiration;
mod iterative_deepening;

pub use job::Job;
pub use root_search::{Listener, RootSearch};
