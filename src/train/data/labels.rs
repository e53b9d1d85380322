//! Replaying a game into samples, each with the target that the rest of the game suggests.

use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch};

use super::{
    data_set::is_quiet,
    record::GameRecord,
    samples::{Label, MAX_GAP_PLIES, Samples, expected_points},
    table_positions::TableScore,
};
use crate::{
    chess::{Board, Colour},
    eval::{PieceValues, unfaded},
    lookup::Tablebases,
};

/// What becomes of so many of a game's next quiet positions.
#[derive(Clone, Copy)]
pub enum Stretch {
    Take(usize),
    Skip(usize),
}

impl Stretch {
    fn is_over(self) -> bool {
        matches!(self, Self::Take(0) | Self::Skip(0))
    }

    fn takes_next(&mut self) -> bool {
        let (Self::Take(left) | Self::Skip(left)) = self;
        *left = left.saturating_sub(1);
        matches!(self, Self::Take(_))
    }
}

#[derive(Clone, Copy)]
pub struct Labelling<'a> {
    /// The game result's share of the target; the rest is the λ-return.
    pub wdl_weight: f32,
    /// TD(λ): a ply's return is its own score, blended with this share of the next ply's return.
    /// The later searches see what a small one cannot, at no cost.
    pub lambda: f32,
    /// An error beyond this many points counts linearly, not squared (the Huber loss). Most such
    /// errors are tactics or blunders, which no evaluation sees and which drown what it could learn.
    pub huber_delta: f32,
    /// A game ends where it reaches these, with their verdict for its result.
    pub tables: Option<&'a Tablebases>,
}

impl Labelling<'_> {
    /// Adds runs of the game's quiet positions. Whenever one stretch of them is over,
    /// `next_stretch` says what becomes of the next.
    pub fn replay(
        &self,
        record: &GameRecord,
        samples: &mut Samples,
        mut next_stretch: impl FnMut(&Board) -> Stretch,
    ) {
        let mut board = record.start;
        let (mut returns, mut plies) = (Vec::with_capacity(record.moves.len()), Vec::new());
        let (mut stretch, mut changes) = (Stretch::Skip(0), None::<ArrayVec<_, MAX_GAP_PLIES>>);
        let mut known = None;
        dispatch!(Level::new(), simd => {
            for (ply, &(played, score)) in record.moves.iter().enumerate() {
                known = self.tables.and_then(|tables| TableScore::of(&board, tables));
                if known.is_some() {
                    break;
                }
                if is_quiet(&board, played) {
                    if stretch.is_over() {
                        (stretch, changes) = (next_stretch(&board), None);
                    }
                    if stretch.takes_next() {
                        let material = PieceValues::SCHOOLBOOK.balance(&board);
                        let label = Label { material, target: 0.0, huber_delta: self.huber_delta };
                        samples.push(simd, &board, changes.as_deref(), label);
                        plies.push(ply);
                        changes = Some(ArrayVec::new());
                    }
                }
                let (before, change) = (board, board.change(played));
                before.play_on_copy(simd, played, &mut board);
                changes.take_if(|changes| changes.try_push(change).is_err());
                // The network cannot see the clock, and the search will fade its score again. The
                // score is that of the move, which may have reset the clock.
                returns.push(expected_points(unfaded(score.into(), &board)));
            }
        });
        let ending = match (known, returns.last()) {
            (Some(known), _) => [expected_points(known.centipawns()), known.points()]
                .map(|points| for_side(board.turn(), points)),
            (None, Some(&last)) if !record.has_real_result() => [last; 2],
            (None, _) => [record.winner.map_or(0.5, |winner| for_side(winner, 1.0)); 2],
        };
        self.blend(&mut returns, ending);
        for (sample, &ply) in samples.list.iter_mut().rev().zip(plies.iter().rev()) {
            sample.target = for_side(sample.mover, returns[ply]);
        }
    }

    /// Turns the points that each ply's score promises into its target, given the λ-return and the
    /// result where the game ends.
    fn blend(&self, points: &mut [f32], [mut lambda_return, result]: [f32; 2]) {
        for target in points.iter_mut().rev() {
            lambda_return = (1.0 - self.lambda) * *target + self.lambda * lambda_return;
            *target = self.wdl_weight * result + (1.0 - self.wdl_weight) * lambda_return;
        }
    }
}

/// Turns White's points into those of `side`, or back.
fn for_side(side: Colour, points: f32) -> f32 {
    if side == Colour::White { points } else { 1.0 - points }
}
