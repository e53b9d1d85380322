//! A game's result, as a tag or as the marker that ends its moves.

use std::fmt;

use crate::chess::{game::Verdict, types::Colour};

/// White's verdict and Black's, and all the ways to write them, our own first. The rows after the
/// first three are forfeits, which the standard does not have.
const RESULTS: [([Verdict; 2], &[&str]); 8] = [
    ([Verdict::Win, Verdict::Loss], &["1-0"]),
    ([Verdict::Loss, Verdict::Win], &["0-1"]),
    ([Verdict::Draw, Verdict::Draw], &["1/2-1/2", "1/2", "0.5-0.5"]),
    ([Verdict::Loss, Verdict::Loss], &["0-0", "---", "-/-"]),
    ([Verdict::Win, Verdict::Loss], &["+--", "+/-"]),
    ([Verdict::Loss, Verdict::Win], &["--+", "-/+"]),
    ([Verdict::Draw, Verdict::Loss], &["1/2-0"]),
    ([Verdict::Loss, Verdict::Draw], &["0-1/2"]),
];
const FIRST_FORFEIT: usize = 3;

/// A row of [`RESULTS`], or none for a game that has not ended.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct GameResult(Option<usize>);

impl GameResult {
    pub const UNKNOWN: Self = Self(None);

    pub fn won_by(winner: Option<Colour>) -> Self {
        Self(Some(winner.map_or(2, Colour::index)))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let text = text
            .replace(char::is_control, " ")
            .trim()
            .replace(['–', '—', '−', ':'], "-")
            .replace('½', "1/2")
            .replace(" - ", "-");
        let row = RESULTS.iter().position(|(_, spellings)| spellings.contains(&text.as_str()));
        (row.is_some() || text == "*").then_some(Self(row))
    }

    pub fn verdict(self, side: Colour) -> Option<Verdict> {
        self.0.map(|row| RESULTS[row].0[side.index()])
    }

    pub fn winner(self) -> Option<Colour> {
        Colour::ALL.into_iter().find(|&side| self.verdict(side) == Some(Verdict::Win))
    }

    pub fn is_forfeit(self) -> bool {
        self.0 >= Some(FIRST_FORFEIT)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.0.map_or("*", |row| RESULTS[row].1[0]))
    }
}
