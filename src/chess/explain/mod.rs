//! Why a move is illegal.

pub(super) mod illegal;
mod referee;
mod topic;

pub use illegal::{Illegal, NoCastling};
pub use topic::Topic;
