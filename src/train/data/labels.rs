//! Replaying a game into samples, each with the target that the rest of the game suggests.

use fearless_simd::{Level, dispatch};

use super::{
    library::is_quiet,
    record::Record,
    samples::{Label, Samples, expected_points},
    table_positions::TableScore,
};
use crate::{
    chess::{Board, Colour},
    eval::{PieceValues, unfaded},
    lookup::Tablebases,
};

#[derive(Clone, Copy)]
pub struct Labelling<'a> {
    /// The game result's share of the target (WDL); the rest is the outlook.
    pub result_weight: f32,
    /// A ply's outlook is its own score, blended with this share of the next ply's outlook, which
    /// is TD(λ). The later searches see what a small one cannot, at no cost.
    pub lookahead: f32,
    /// A game ends where it reaches these, with their verdict for its result.
    pub tables: Option<&'a Tablebases>,
}

impl Labelling<'_> {
    /// Adds those of the game's quiet positions that are `wanted`.
    pub fn replay(
        &self,
        record: &Record,
        samples: &mut Samples,
        mut wanted: impl FnMut(&Board) -> bool,
    ) {
        let mut board = record.start;
        let targets = self.white_targets(record);
        dispatch!(Level::new(), _simd => {
            for (&(played, _), &white_target) in record.moves.iter().zip(&targets) {
                if is_quiet(&board, played) && wanted(&board) {
                    let material = PieceValues::SCHOOLBOOK.balance(&board);
                    let target = for_side(board.turn(), white_target);
                    samples.push(&board, Label { material, target });
                }
                board.play(played);
            }
        });
    }

    /// The points that White can expect at each ply before the tables take over.
    pub(super) fn white_targets(&self, record: &Record) -> Vec<f32> {
        let mut result = record.winner.map_or(0.5, |winner| f32::from(winner == Colour::White));
        let mut outlook = result;
        let mut targets = Vec::with_capacity(record.moves.len());
        let mut board = record.start;
        for &(played, score) in &record.moves {
            if let Some(known) = self.tables.and_then(|tables| TableScore::of(&board, tables)) {
                outlook = for_side(board.turn(), expected_points(known.centipawns()));
                result = for_side(board.turn(), known.points());
                break;
            }
            // The network cannot see the clock, and the search will fade its score again.
            targets.push(expected_points(unfaded(score.into(), &board)));
            board.play(played);
        }
        for target in targets.iter_mut().rev() {
            outlook = (1.0 - self.lookahead) * *target + self.lookahead * outlook;
            *target = self.result_weight * result + (1.0 - self.result_weight) * outlook;
        }
        targets
    }
}

/// Turns White's points into those of `side`, or back.
fn for_side(side: Colour, points: f32) -> f32 {
    if side == Colour::White { points } else { 1.0 - points }
}
