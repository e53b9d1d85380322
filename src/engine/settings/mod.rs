//! The settings, declared once, and the ways they are set: as options and in `engine.toml`.

mod advice;
mod declarations;
mod file;
pub(super) mod option;

pub use declarations::{Field, MAX_LINES, MAX_THREADS, SETTINGS, Setting, SettingId, Settings};
pub use file::Config;
pub use option::{CLEAR_HASH, OPPONENT, UciOption};
