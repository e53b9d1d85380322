//! A score as chances to win, draw and lose, and as the number that people are shown.

use std::{fmt, ops::RangeInclusive};

use super::material::PieceValues;
use crate::chess::{Board, Colour};

const STARTING_MATERIAL: f64 = 7800.0;
/// The shown score that wins half the time.
const SHOWN_EVEN_CHANCE: f64 = 100.0;
const USABLE_NUMBERS: RangeInclusive<u32> = 10..=2000;

/// The chance to win is a logistic curve in the score. Each of its two numbers is in centipawns,
/// on an empty board and then with the starting material, and is linear in between.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct WdlModel {
    /// The score that wins half the time.
    even_chance: [u32; 2],
    spread: [u32; 2],
}

/// The material on the board, from 0 for none to 1 for that of the start.
pub fn game_phase(board: &Board) -> f64 {
    let material: i32 =
        Colour::ALL.into_iter().map(|side| PieceValues::SCHOOLBOOK.total(board, side)).sum();
    (f64::from(material) / STARTING_MATERIAL).min(1.0)
}

impl WdlModel {
    /// For bare material, and for a network whose file has no model of its own. It is an estimate
    /// for fast games on the clock; `rokade fit-wdl` says how well it suits any others.
    pub const DEFAULT: Self = Self { even_chance: [250, 130], spread: [50, 80] };

    pub fn from_numbers(numbers: [u32; 4]) -> Option<Self> {
        let [even_empty, even_full, spread_empty, spread_full] = numbers;
        let model =
            Self { even_chance: [even_empty, even_full], spread: [spread_empty, spread_full] };
        numbers.iter().all(|number| USABLE_NUMBERS.contains(number)).then_some(model)
    }

    pub fn to_numbers(self) -> [u32; 4] {
        [self.even_chance[0], self.even_chance[1], self.spread[0], self.spread[1]]
    }

    /// The chances to win, draw and lose, for the side that has `centipawns` in that `phase`.
    pub fn shares(self, centipawns: f64, phase: f64) -> [f64; 3] {
        let (even, spread) = (blend(self.even_chance, phase), blend(self.spread, phase));
        let [won, lost] =
            [centipawns, -centipawns].map(|score| 1.0 / (1.0 + ((even - score) / spread).exp()));
        [won, 1.0 - won - lost, lost]
    }

    /// The same in a thousand games from `board`.
    pub fn permille(self, centipawns: i32, board: &Board) -> [u32; 3] {
        let shares = self.shares(centipawns.into(), game_phase(board));
        let [won, _, lost] = shares.map(|share| (1000.0 * share).round() as u32);
        [won, 1000 - won - lost, lost]
    }

    /// A search's centipawns, scaled so that 100 is an even chance to win.
    pub fn shown_score(self, searched: i32, board: &Board) -> i32 {
        (f64::from(searched) * self.scale(board)).round() as i32
    }

    /// Undoes [`Self::shown_score`].
    pub fn searched_score(self, shown: i32, board: &Board) -> i32 {
        (f64::from(shown) / self.scale(board)).round() as i32
    }

    fn scale(self, board: &Board) -> f64 {
        SHOWN_EVEN_CHANCE / blend(self.even_chance, game_phase(board))
    }
}

fn blend([empty, full]: [u32; 2], phase: f64) -> f64 {
    (1.0 - phase) * f64::from(empty) + phase * f64::from(full)
}

impl fmt::Display for WdlModel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [empty, full] = self.even_chance;
        write!(formatter, "an even chance takes {full} centipawns at the start, {empty} at the end")
    }
}
