//! The 0x88 mailbox with its piece lists, attack map and keys, and making moves on it.

mod attack_map;
mod blockade;
mod castling;
mod checks;
mod chess960;
mod danger;
mod keys;
pub(super) mod mailbox;
mod make_move;
pub(super) mod piece_set;
pub(super) mod position;
mod see;
mod setup;

pub use position::Board;
pub use setup::{DroppedRight, Setup, SetupError};
