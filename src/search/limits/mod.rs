//! What ends a search: its limits, the time manager, and signals from outside.

mod declared;
mod monitor;
mod signals;
mod time_manager;

pub use declared::{Clock, Limits};
pub use monitor::{Control, Monitor};
pub use signals::Signals;
pub use time_manager::{Confidence, TimeManager};
