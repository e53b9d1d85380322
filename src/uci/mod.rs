//! The Universal Chess Interface: bytes to commands, and events to lines.

pub mod command;
mod go;
mod input;
mod output;
mod position;
mod queue;
mod session;
#[cfg(feature = "tune")]
pub mod tuning;

pub use input::{Line, read_line};
pub use output::ENGINE_NAME;
pub use session::run;
