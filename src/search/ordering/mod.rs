//! Move ordering: the move picker, and the histories that guide it.

mod history;
mod move_picker;
mod queue;
mod tally;

use history::QuietMoves;
pub use history::{Arrival, Context, HISTORY_PER_CENTIPAWN, History, QuietMove};
pub use move_picker::MovePicker;
pub use tally::Tally;
