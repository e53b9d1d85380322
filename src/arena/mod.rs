//! Games between two players: the one loop that plays them, their openings, adjudication and
//! scoring. Self-play, the matches of `learn` and the terminal's `play` all run here.

mod adjudication;
mod game_loop;
mod match_score;
mod one_ply;
mod openings;
mod player;
#[cfg(test)]
mod tests;

pub use adjudication::Adjudication;
pub use game_loop::{Termination, play};
pub use match_score::MatchScore;
pub use one_ply::OnePly;
pub use openings::{OpeningKind, random_branches, random_ending, random_opening};
pub use player::{Answer, FixedNodes, Player};
