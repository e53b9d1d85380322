//! The settings, declared once, and the ways they are set: as options and in `engine.toml`.

mod advice;
mod declarations;
mod file;
pub(super) mod setting;

pub use declarations::{MAX_LINES, MAX_THREADS, SETTINGS, Settings};
pub use file::Config;
pub use setting::{Field, Setting};
