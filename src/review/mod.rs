//! Judging the moves of a game, and saying why the bad ones are bad. This layer prints nothing.

mod analysts;
mod annotate;
mod assessment;
mod judgement;
mod motifs;
mod reason;
mod reviewer;
#[cfg(test)]
mod tests;

pub use analysts::Analysts;
pub use annotate::annotate;
pub use assessment::Standing;
pub use judgement::Judgement;
pub use reviewer::{Fault, Review, ReviewedMove};
