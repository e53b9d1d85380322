//! The `AdamW` optimiser. It touches only the rows that a batch used, and is arranged so that king
//! buckets learn from each other.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::{
    gradient::Gradient,
    model::{MAX_WEIGHT, Model},
    tile::{TILE_LANES, Tile},
};
use crate::eval::{PIECE_INPUTS, Shape};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
/// Keeps weights still whose gradient, summed over a batch, is next to nothing.
const EPSILON: f32 = 1e-5;
/// A king bucket's own step beside the step that all buckets take together. Each bucket sees only
/// part of the data, so most of what it knows should be common knowledge.
const OWN_STEP_SHARE: f32 = 0.5;

/// The running mean of a tile's gradient and of its square.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Moments {
    mean: Tile,
    square: Tile,
}

impl Moments {
    /// Takes in a gradient and gives the step, which is about one in size.
    #[inline(always)]
    fn step(&mut self, gradient: &Tile) -> Tile {
        let mut step = Tile::zeroed();
        for lane in 0..TILE_LANES {
            let (slope, mean, square) = (gradient.0[lane], self.mean.0[lane], self.square.0[lane]);
            // The tiny terms keep an unused weight's moments from decaying into denormal numbers,
            // which are a hundred times slower.
            self.mean.0[lane] = MEAN_DECAY * mean + (1.0 - MEAN_DECAY) * slope + 1e-20;
            self.square.0[lane] =
                SQUARE_DECAY * square + (1.0 - SQUARE_DECAY) * slope * slope + 1e-30;
            step.0[lane] = self.mean.0[lane] / (self.square.0[lane].sqrt() + EPSILON);
        }
        step
    }
}

pub struct Optimiser {
    pub steps: u32,
    /// In columns like the model's, each followed by a row for each input over all king buckets.
    pub moments: Vec<Moments>,
}

/// How far one step goes.
#[derive(Clone, Copy)]
struct Stride {
    size: f32,
    /// The share of a weight that decay leaves.
    kept: f32,
}

impl Optimiser {
    pub fn new(shape: Shape) -> Self {
        Self { steps: 0, moments: vec![Moments::zeroed(); Self::moment_count(shape)] }
    }

    pub fn moment_count(shape: Shape) -> usize {
        let common_rows = if shape.king_buckets > 1 { PIECE_INPUTS } else { 0 };
        Model::tile_count(shape) + common_rows * shape.width / TILE_LANES
    }

    /// Moves `model` against the sum of `gradients`.
    pub fn step(&mut self, model: &mut Model, gradients: &[&Gradient], rate: f32, decay: f32) {
        self.steps = self.steps.saturating_add(1);
        let steps = self.steps as f32;
        let start_up = (1.0 - SQUARE_DECAY.powf(steps)).sqrt() / (1.0 - MEAN_DECAY.powf(steps));
        let stride = Stride { size: rate * start_up, kept: 1.0 - rate * decay };

        let (shape, rows) = (model.shape, model.rows());
        let moment_rows = self.moments.len() / (shape.width / TILE_LANES);
        let columns =
            model.tiles.par_chunks_mut(rows).zip(self.moments.par_chunks_mut(moment_rows));
        columns.enumerate().for_each(|(index, (weights, moments))| {
            let (moments, common) = moments.split_at_mut(rows);
            let weights = &mut weights[..Model::rows_in(shape, index)];
            let mut column = Column { weights, moments, gradients, start: index * rows, stride };
            dispatch!(Level::new(), _simd => column.step(shape, common));
        });
    }
}

/// One column of the model, and what a step needs of the rest.
struct Column<'a> {
    weights: &'a mut [Tile],
    moments: &'a mut [Moments],
    gradients: &'a [&'a Gradient],
    /// Its first tile's place in a gradient.
    start: usize,
    stride: Stride,
}

impl Column<'_> {
    #[inline(always)]
    fn step(&mut self, shape: Shape, common: &mut [Moments]) {
        for (input, common) in common.iter_mut().enumerate() {
            self.step_in_all_buckets((input..shape.features()).step_by(PIECE_INPUTS), common);
        }
        for row in common.len() * shape.king_buckets..self.weights.len() {
            if self.is_used(row) {
                let slope = self.slope(row);
                let step = self.moments[row].step(&slope);
                self.apply(row, &step);
            }
        }
    }

    #[inline(always)]
    fn step_in_all_buckets(
        &mut self,
        rows: impl Iterator<Item = usize> + Clone,
        common: &mut Moments,
    ) {
        if !rows.clone().any(|row| self.is_used(row)) {
            return;
        }
        let mut common_slope = Tile::zeroed();
        for row in rows.clone() {
            common_slope.accumulate(&self.slope(row));
        }
        let common_step = common.step(&common_slope);
        for row in rows {
            let slope = self.slope(row);
            let mut step = self.moments[row].step(&slope);
            for lane in 0..TILE_LANES {
                step.0[lane] = OWN_STEP_SHARE * step.0[lane] + common_step.0[lane];
            }
            self.apply(row, &step);
        }
    }

    #[inline(always)]
    fn is_used(&self, row: usize) -> bool {
        self.gradients.iter().any(|gradient| gradient.is_used[row])
    }

    #[inline(always)]
    fn slope(&self, row: usize) -> Tile {
        let mut total = Tile::zeroed();
        for gradient in self.gradients {
            total.accumulate(&gradient.slopes.tiles[self.start + row]);
        }
        total
    }

    #[inline(always)]
    fn apply(&mut self, row: usize, step: &Tile) {
        let (Stride { size, kept }, weights) = (self.stride, &mut self.weights[row].0);
        for (weight, step) in weights.iter_mut().zip(step.0) {
            *weight = (kept * *weight - size * step).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }
}
