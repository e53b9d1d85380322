//! The search thread and its settings: typed commands in, typed events out.

mod player;
mod resources;
mod settings;
#[cfg(test)]
mod tests;
mod thread;

pub use player::{Player, Search};
pub use settings::{
    CLEAR_HASH, Config, Field, MAX_LINES, MAX_THREADS, OPPONENT, SETTINGS, Setting, SettingId,
    Settings, UciOption,
};
pub use thread::{Command, Engine, Event};

pub const ENGINE_NAME: &str = concat!("Rokade ", env!("CARGO_PKG_VERSION"));
