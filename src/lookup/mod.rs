//! Knowledge that is looked up and not searched: opening books and endgame tablebases.

mod adapter;
mod book;
mod tablebases;
#[cfg(test)]
mod tests;

pub use book::Book;
pub use tablebases::{RootVerdict, Tablebases, Verdict};
