//! Knowledge that is looked up and not searched: opening books and endgame tablebases.

mod adapter;
mod book;
mod root_ranking;
mod table_files;
mod tablebases;
#[cfg(test)]
mod tests;

pub use book::Book;
pub use root_ranking::{RootRanking, RootVerdict};
pub use tablebases::Tablebases;
