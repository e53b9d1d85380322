//! Ways to leave a node or a move unsearched.

mod futility;
mod late_moves;
mod null_move;
mod probcut;

pub use late_moves::{Verdict, is_late};
pub use null_move::NULL_MOVE_MIN_DEPTH;
