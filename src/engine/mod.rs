//! The engine, its settings, and the thread that it runs on: typed tasks in, typed events out.

mod instance;
mod settings;
#[cfg(test)]
mod tests;
mod thread;

pub use instance::Engine;
#[cfg(feature = "tune")]
pub use settings::option::SettingError;
pub use settings::{
    CLEAR_HASH, Config, Field, MAX_LINES, MAX_THREADS, OPPONENT, SETTINGS, Setting, SettingId,
    Settings, UciOption,
};
pub use thread::{EngineEvent, EngineThread, Task};

pub const ENGINE_NAME: &str = concat!("Rokade ", env!("CARGO_PKG_VERSION"));
