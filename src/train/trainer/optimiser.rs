//! The `AdamW` optimiser, arranged so that king buckets learn from each other.

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::model::{MAX_WEIGHT, TILE_LANES, Tile};
use crate::{
    eval::{FEATURES_PER_BUCKET, Shape},
    train::Model,
};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
/// Keeps weights still whose gradient, summed over a batch, is next to nothing.
const EPSILON: f32 = 1e-5;
/// A king bucket's own step beside the step that all buckets take together. Each bucket sees only
/// part of the data, so most of what it knows should be common knowledge.
const OWN_STEP_SHARE: f32 = 0.5;
/// Tiles that a thread takes at a time.
const CHUNK_TILES: usize = 256;

/// The running mean of a tile's gradient and of its square.
#[derive(Clone, Copy, Zeroable)]
struct Moments {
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
    weight_decay: f32,
    steps: i32,
    moments: Vec<Moments>,
    /// For each piece and square, over all king buckets: its moments and its latest step.
    common: Vec<(Moments, Tile)>,
}

impl Optimiser {
    pub fn new(model: &Model, weight_decay: f32) -> Self {
        let Shape { width, king_buckets, .. } = model.shape;
        let common_tiles =
            if king_buckets > 1 { FEATURES_PER_BUCKET * width / TILE_LANES } else { 0 };
        Self {
            weight_decay,
            steps: 0,
            moments: vec![Moments::zeroed(); model.tiles.len()],
            common: vec![Zeroable::zeroed(); common_tiles],
        }
    }

    /// Moves `model` against the sum of `gradients`.
    pub fn step(&mut self, model: &mut Model, gradients: &[Model], rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let start_up =
            (1.0 - SQUARE_DECAY.powi(self.steps)).sqrt() / (1.0 - MEAN_DECAY.powi(self.steps));
        let (step_size, kept) = (rate * start_up, 1.0 - rate * self.weight_decay);
        self.find_common_steps(gradients, model.shape.king_buckets);

        let (common, bucketed_tiles) = (&self.common, self.common.len() * model.shape.king_buckets);
        let chunks =
            model.tiles.par_chunks_mut(CHUNK_TILES).zip(self.moments.par_chunks_mut(CHUNK_TILES));
        chunks.enumerate().for_each(|(chunk, (tiles, moments))| {
            dispatch!(Level::new(), _simd => {
                for ((tile, moments), index) in tiles.iter_mut().zip(moments).zip(chunk * CHUNK_TILES..) {
                    let mut step = moments.step(&sum(gradients, index));
                    if index < bucketed_tiles {
                        let (_, common_step) = &common[index % common.len()];
                        for lane in 0..TILE_LANES {
                            step.0[lane] = OWN_STEP_SHARE * step.0[lane] + common_step.0[lane];
                        }
                    }
                    for lane in 0..TILE_LANES {
                        let weight = kept * tile.0[lane] - step_size * step.0[lane];
                        tile.0[lane] = weight.clamp(-MAX_WEIGHT, MAX_WEIGHT);
                    }
                }
            });
        });
    }

    fn find_common_steps(&mut self, gradients: &[Model], king_buckets: usize) {
        let bucket_tiles = self.common.len();
        self.common.par_chunks_mut(CHUNK_TILES).enumerate().for_each(|(chunk, common)| {
            dispatch!(Level::new(), _simd => {
                for ((moments, step), index) in common.iter_mut().zip(chunk * CHUNK_TILES..) {
                    let mut gradient = Tile::zeroed();
                    for bucket in 0..king_buckets {
                        gradient.add(&sum(gradients, bucket * bucket_tiles + index));
                    }
                    *step = moments.step(&gradient);
                }
            });
        });
    }
}

#[inline(always)]
fn sum(gradients: &[Model], index: usize) -> Tile {
    let mut total = Tile::zeroed();
    for gradient in gradients {
        total.add(&gradient.tiles[index]);
    }
    total
}
