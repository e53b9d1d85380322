//! The `AdamW` optimiser. It touches only the rows that a batch used, and is arranged so that king
//! buckets learn from each other.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::{
    gradient::Gradient,
    model::{MAX_WEIGHT, Model},
    tile::{Lanes, Tile},
};
use crate::eval::{PIECE_INPUTS, Shape};

/// Adam's β₁ and β₂.
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
/// Keeps weights still whose gradient, summed over a batch, is next to nothing.
const EPSILON: f32 = 1e-5;
/// The learning rate rises over this many steps, since Adam's first ones are blind.
const WARM_UP_STEPS: f32 = 50.0;
/// A king bucket's own step beside the step that all buckets take together. Each bucket sees only
/// part of the data, so most of what it knows should be common knowledge.
const OWN_STEP_SHARE: f32 = 0.5;

/// The running mean of a tile's gradient and of its square.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Moments {
    mean: Tile,
    square: Tile,
}

impl Moments {
    /// Takes in a gradient and gives the step, which is at most about one in size.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, gradient: Lanes<S>) -> Lanes<S> {
        // The tiny terms keep an unused weight's moments from decaying into denormal numbers,
        // which are a hundred times slower.
        let mean = self.mean.load(simd) * MEAN_DECAY + (gradient * (1.0 - MEAN_DECAY) + 1e-20);
        let square = self.square.load(simd) * SQUARE_DECAY
            + (gradient * gradient * (1.0 - SQUARE_DECAY) + 1e-30);
        self.mean.store(mean);
        self.square.store(square);
        mean / (square.sqrt() + EPSILON)
    }
}

pub struct Optimiser {
    pub steps: u32,
    /// In columns like the model's, each followed by a row for each input over all king buckets.
    columns: Vec<Vec<Moments>>,
}

impl Optimiser {
    pub fn new(shape: Shape) -> Self {
        let common_rows = if shape.king_buckets > 1 { PIECE_INPUTS } else { 0 };
        let column = |rows| vec![Moments::zeroed(); rows + common_rows];
        Self { steps: 0, columns: Model::column_lengths(shape).map(column).collect() }
    }

    /// Each column's moments, as bits.
    pub fn columns(&self) -> impl Iterator<Item = &[u32]> {
        self.columns.iter().map(|column| bytemuck::cast_slice(column))
    }

    pub fn columns_mut(&mut self) -> impl Iterator<Item = &mut [u32]> {
        self.columns.iter_mut().map(|column| bytemuck::cast_slice_mut(column))
    }

    /// Moves `model` against the sum of `gradients`, and leaves those zero.
    pub(super) fn step(
        &mut self,
        model: &mut Model,
        gradients: &mut [&mut Gradient],
        rate: f32,
        decay: f32,
    ) {
        self.steps = self.steps.saturating_add(1);
        let steps = self.steps as f32;
        let rate = rate * (steps / WARM_UP_STEPS).min(1.0);
        let unbiased = (1.0 - SQUARE_DECAY.powf(steps)).sqrt() / (1.0 - MEAN_DECAY.powf(steps));
        let is_used = Gradient::take_used_rows(gradients);

        let mut columns: Vec<_> = (model.columns.iter_mut().zip(&mut self.columns))
            .map(|(weights, moments)| Column {
                weights,
                moments,
                gradients: Vec::new(),
                is_used: &is_used,
                step_size: rate * unbiased,
                kept: 1.0 - rate * decay,
            })
            .collect();
        for gradient in gradients {
            for (column, part) in columns.iter_mut().zip(&mut gradient.values.columns) {
                column.gradients.push(part);
            }
        }
        columns.par_iter_mut().for_each(|column| {
            dispatch!(Level::new(), simd => column.step(simd, model.shape));
        });
    }
}

/// One column of the model, and what a step needs of the rest.
struct Column<'a> {
    weights: &'a mut [Tile],
    moments: &'a mut [Moments],
    /// Each thread's.
    gradients: Vec<&'a mut [Tile]>,
    /// By row.
    is_used: &'a [bool],
    step_size: f32,
    /// The share of a weight that decay leaves.
    kept: f32,
}

impl Column<'_> {
    #[inline(always)]
    fn step(&mut self, simd: impl Simd, shape: Shape) {
        let common_rows = self.moments.len() - self.weights.len();
        for input in 0..common_rows {
            self.step_in_all_buckets(simd, shape, input);
        }
        for row in common_rows * shape.king_buckets..self.weights.len() {
            if self.is_used[row] {
                let gradient = self.take_gradient(simd, row);
                let step = self.moments[row].step(simd, gradient);
                self.apply(simd, row, step);
            }
        }
    }

    #[inline(always)]
    fn step_in_all_buckets(&mut self, simd: impl Simd, shape: Shape, input: usize) {
        let rows = (input..shape.features()).step_by(PIECE_INPUTS);
        if !rows.clone().any(|row| self.is_used[row]) {
            return;
        }
        let mut common_gradient = Lanes::splat(simd, 0.0);
        for row in rows.clone() {
            for gradient in &self.gradients {
                common_gradient = common_gradient + gradient[row].load(simd);
            }
        }
        let common_step = self.moments[self.weights.len() + input].step(simd, common_gradient);
        for row in rows {
            let gradient = self.take_gradient(simd, row);
            let own_step = self.moments[row].step(simd, gradient);
            self.apply(simd, row, own_step * OWN_STEP_SHARE + common_step);
        }
    }

    #[inline(always)]
    fn take_gradient<S: Simd>(&mut self, simd: S, row: usize) -> Lanes<S> {
        let mut total = Lanes::splat(simd, 0.0);
        for gradient in &mut self.gradients {
            total = total + gradient[row].load(simd);
            gradient[row] = Tile::zeroed();
        }
        total
    }

    #[inline(always)]
    fn apply<S: Simd>(&mut self, simd: S, row: usize, step: Lanes<S>) {
        let weights = self.weights[row].load(simd) * self.kept - step * self.step_size;
        self.weights[row].store(weights.clamp(-MAX_WEIGHT, MAX_WEIGHT));
    }
}
