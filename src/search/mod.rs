//! Finding the best move. This layer prints nothing; start reading at `alpha_beta.rs`.

mod alpha_beta;
mod assess;
mod clock;
mod correction;
mod deepening;
mod handicap;
mod history;
mod learn;
mod limits;
mod mate;
mod memory;
mod move_loop;
mod node;
pub mod parameters;
mod picker;
mod pruning;
mod quiescence;
mod report;
mod root;
mod root_moves;
mod score;
mod searcher;
mod selectivity;
mod table;
mod tablebases;
#[cfg(test)]
mod tests;
mod watch;
mod worker;

pub use handicap::{ELO_RANGE, Handicap};
pub use limits::{Clock, Limits, Signals};
pub use report::{Line, Progress, Report};
pub use score::{Bound, MAX_PLY, Score};
pub use searcher::{Request, Searcher, THREAD_BYTES, THREAD_STACK_BYTES};
pub use tablebases::Probing;

/// Plies left to search.
pub type Depth = i32;
