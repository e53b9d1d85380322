//! Sentences for people. The layers above give data, and only this one knows a language: each is
//! one file in `languages/`.

mod language;
mod phrases;
mod refusals;
mod summary;
#[cfg(test)]
mod tests;
mod verdicts;

pub use language::Language;
pub(crate) use phrases::text;
pub use phrases::{Words, capitalised};
pub use summary::SummaryText;
