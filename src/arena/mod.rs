//! Games between two players: the one loop that plays them, their openings, adjudication and
//! scoring. Self-play, the matches of `learn` and the terminal's `play` all run here.

mod adjudication;
mod game_loop;
mod openings;
mod player;
mod tally;
#[cfg(test)]
mod tests;

pub use adjudication::Adjudication;
pub use game_loop::{Ending, play};
pub use openings::{OpeningKind, random_ending, random_fork, random_opening};
pub use player::{Answer, FixedNodes, Player};
pub use tally::Tally;
