//! Legal moves, and counting them.

mod count;
mod generator;
mod move_features;
mod move_list;
mod offset_table;
mod origins;
mod perft;

pub use generator::MoveGenerator;
pub use move_features::{FEATURE_LANES, MoveFeatures};
pub use move_list::{MAX_MOVES, MoveList, MoveSink};
pub use perft::{MAX_PERFT_DEPTH, perft, perft_by_move};
