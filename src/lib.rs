//! Rokade, a UCI chess engine. This library exists for the `rokade` binary and the fuzz targets;
//! the product's interfaces are UCI, the command line and its files.
//!
//! Each layer imports only those listed before it.

mod io;

mod cpu;

mod chess;

mod eval;

mod lookup;

mod search;

mod engine;

mod arena;

mod review;

mod words;

mod train;

mod uci;

mod cli;

#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;

pub use cli::run;
