//! The search of one node, as a list of named steps. `alpha_beta.rs` has the list.

mod node;
mod state;

mod alpha_beta;
mod history_updates;
mod late_move_reductions;
mod move_loop;
mod pruning;
mod quiescence;
mod singular_extension;
mod static_eval;
mod tablebases;
mod transpositions;

pub use node::{Best, Root, Window};
pub use state::{Memory, Tree};
pub use tablebases::score_of;
