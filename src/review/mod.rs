//! Judging the moves of a game, finding why they are good or bad, and summing a player up. This
//! layer gives data; `words` makes the sentences.

// What the search says.
mod accuracy;
mod analysts;
mod assessment;
mod judgement;

// What the board shows.
mod changes;
mod comparison;
mod ending;
mod first_moves;
mod material;
mod motifs;
mod playout;
mod point;
mod positional;
mod reason;
mod weakness;

// Whether that is why.
mod explanation;
mod proof;
mod threats;

// Games, and the moves of one that is being played.
mod coaching;
mod idea;
mod merit;
mod practice;
mod reviewer;

// Many games.
mod clock;
mod opening;
mod summary;

#[cfg(test)]
mod tests;

pub use analysts::{Analysts, Question};
pub use assessment::Standing;
pub use coaching::warning;
pub use comparison::Blame;
pub use idea::Idea;
pub use judgement::Judgement;
pub use merit::Merit;
pub use motifs::{Motif, Theme};
pub use opening::Opening;
pub use playout::Trade;
pub use point::{EndingChange, FollowUp, Gain, Point, Sequel};
pub use practice::{Attempt, attempts};
pub use reason::{Fault, Reason};
pub use reviewer::{Review, ReviewedMove};
pub use summary::{GameName, Habit, Hurry, Phase, PlayerSummary, Results};
pub use weakness::{Threat, Weakness};
