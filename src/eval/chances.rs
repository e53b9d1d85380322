//! A score as chances to win, draw and lose.

use super::PieceValues;
use crate::chess::{Board, Colour};

/// The score that wins half the time and the spread around it, in centipawns: each on an empty
/// board, then with the starting material. Fitted to self-play games by `scripts/fit_wdl.py`.
const EVEN_CHANCE_SCORE: [f64; 2] = [284.0, 69.0];
const SPREAD: [f64; 2] = [49.0, 124.0];
const STARTING_MATERIAL: f64 = 7800.0;

/// Wins, draws and losses in a thousand games for the side that has `centipawns` on `board`.
pub fn chances(centipawns: i32, board: &Board) -> [u32; 3] {
    let material: i32 =
        Colour::ALL.into_iter().map(|side| PieceValues::SCHOOLBOOK.total(board, side)).sum();
    let phase = (f64::from(material) / STARTING_MATERIAL).min(1.0);
    let [even, spread] =
        [EVEN_CHANCE_SCORE, SPREAD].map(|[empty, full]| empty + phase * (full - empty));
    let wins =
        |score: i32| (1000.0 / (1.0 + ((even - f64::from(score)) / spread).exp())).round() as u32;
    let (won, lost) = (wins(centipawns), wins(-centipawns));
    [won, 1000 - won - lost, lost]
}
