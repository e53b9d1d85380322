//! Legal moves, and counting them.

mod count;
mod fan;
mod generator;
mod move_list;
mod perft;
mod survey;

pub use generator::MoveGenerator;
pub use move_list::{MAX_MOVES, MoveList, MoveSink};
pub use perft::{MAX_PERFT_DEPTH, perft, perft_by_move};
pub use survey::{SURVEY_LANES, Survey};
