//! Files, lines, text and memory from outside. This layer knows no chess.

pub mod address_space;
pub mod files;
pub mod input;
pub mod output;
pub mod text;
