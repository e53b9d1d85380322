//! Finding the best move. This layer prints nothing; start reading at `alpha_beta.rs`.
//!
//! Each group imports only those listed before it.

// What a caller asks, and is told.
pub mod parameters;
mod report;
mod request;
mod score;
mod skill;

// When to stop.
mod monitor;
mod time;

// What a thread knows and remembers.
mod history;
mod history_entry;
mod history_keys;
mod move_picker;
mod node;
mod repetitions;
mod stack;
mod transposition_table;
mod tree;

// The search of one node.
mod alpha_beta;
mod corrections;
mod extensions;
mod pruning;
mod quiescence;
mod reductions;
mod static_eval;
mod tablebases;

// The root, and the threads. Of `mate`, the tree knows only `mate/policy.rs`.
mod mate;
mod multi_pv;
mod root;
mod searcher;
mod shared;
mod threads;

#[cfg(test)]
mod tests;

pub use report::{Line, Progress, Report};
pub use request::{Clock, Limits, Probing, Request, Signals};
pub use score::{Bound, Depth, MAX_PLY, Score};
pub use searcher::Searcher;
pub use skill::{ELO_RANGE, Skill};
pub use threads::{THREAD_BYTES, THREAD_STACK_BYTES, thread_pool};
