//! The Universal Chess Interface: bytes to commands, and events to lines.

pub mod command;
mod error;
mod format;
mod go;
mod output;
mod pending_go;
mod position;
mod queue;
mod session;
#[cfg(feature = "tune")]
pub mod tuning;
mod words;

pub use session::run;
