//! Finding the best move. This layer prints nothing; start reading at `alpha_beta.rs`.

mod alpha_beta;
mod assess;
mod clock;
mod correction;
mod deepening;
mod endgame;
mod handicap;
mod history;
mod learn;
mod limits;
mod mate;
mod move_loop;
mod node;
pub mod parameters;
mod picker;
mod pruning;
mod quiescence;
mod report;
mod root;
mod score;
mod searcher;
mod selectivity;
mod table;
#[cfg(test)]
mod tests;
mod worker;

pub use endgame::Probing;
pub use handicap::{ELO_RANGE, Handicap};
pub use limits::{Clock, Limits, Signals};
pub use report::{Line, Progress, Report};
pub use score::{Bound, MAX_PLY, Score};
pub use searcher::{Request, Searcher, THREAD_STACK_BYTES};

/// Plies left to search.
pub type Depth = i32;
