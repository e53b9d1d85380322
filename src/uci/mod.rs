//! The Universal Chess Interface: bytes to commands, and events to lines.

pub mod command;
mod go;
mod job;
mod lines;
mod output;
mod position;
mod queue;
mod session;
#[cfg(feature = "tune")]
pub mod tuning;
mod words;

pub use session::run;
