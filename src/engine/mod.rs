//! The search thread and its settings: typed commands in, typed events out.

mod config_advice;
mod config_file;
mod player;
mod resources;
mod setting;
mod settings;
#[cfg(test)]
mod tests;
mod thread;

pub use config_file::Config;
pub use player::{Player, Search};
pub use setting::{Field, Setting};
pub use settings::{MAX_LINES, MAX_THREADS, SETTINGS, Settings};
pub use thread::{Command, Engine, Event};

pub const ENGINE_NAME: &str = concat!("Rokade ", env!("CARGO_PKG_VERSION"));
