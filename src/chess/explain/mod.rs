//! Why a move is illegal.

pub(super) mod illegal;
mod referee;

pub use illegal::Illegal;
