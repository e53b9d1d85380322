//! The loss and its gradient. Only the rows of pieces on the board are touched.
//!
//! Every loop runs over the lanes of a [`Tile`], which the compiler turns into the vector
//! instructions of the level it is dispatched at.

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch};

use super::model::{TILE_LANES, Tile};
use crate::train::{
    Model,
    data::samples::{Sample, sigmoid},
};

/// The summed squared error over `samples`. With `gradient`, also adds that sum's gradient to it.
pub fn loss(
    model: &Model,
    samples: &[Sample],
    result_weight: f32,
    mut gradient: Option<&mut Model>,
) -> f64 {
    let mut pass = Pass::new(model);
    let mut total = 0.0;
    dispatch!(Level::new(), _simd => {
        for sample in samples {
            let features = sample.features(model.shape.king_buckets);
            // Material is added before the sigmoid, so the network learns only the rest.
            let expected = sigmoid(sample.material() + pass.forward(&features));
            let error = expected - sample.target(result_weight);
            total += f64::from(error * error);
            if let Some(gradient) = gradient.as_deref_mut() {
                pass.backward(&features, 2.0 * error * expected * (1.0 - expected), gradient);
            }
        }
    });
    total
}

/// One position's way through the network and back.
pub struct Pass<'a> {
    model: &'a Model,
    /// Each tile of neurons after clipping, in the mover's view and the opponent's.
    clipped: Vec<[Tile; 2]>,
}

impl<'a> Pass<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, clipped: vec![[Tile::zeroed(); 2]; model.shape.width / TILE_LANES] }
    }

    /// The network's output.
    #[inline(always)]
    pub fn forward(&mut self, features: &[[usize; 2]]) -> f32 {
        let (shape, tiles, stride) = (self.model.shape, &self.model.tiles[..], self.clipped.len());
        let bucket = shape.output_bucket(features.len());
        let mut output = Tile::zeroed();
        for (tile, clipped) in self.clipped.iter_mut().enumerate() {
            let mut own = tiles[shape.features() * stride + tile];
            let mut enemy = own;
            for [own_feature, enemy_feature] in features {
                own.add(&tiles[own_feature * stride + tile]);
                enemy.add(&tiles[enemy_feature * stride + tile]);
            }
            *clipped = [own, enemy];
            for (side, neurons) in clipped.iter_mut().enumerate() {
                let weights = &tiles[(shape.output_row(bucket) + side) * stride + tile];
                for lane in 0..TILE_LANES {
                    let neuron = neurons.0[lane].clamp(0.0, 1.0);
                    neurons.0[lane] = neuron;
                    output.0[lane] += neuron * neuron * weights.0[lane];
                }
            }
        }
        output.0.iter().sum::<f32>() + self.model.output_bias(bucket)
    }

    /// Adds the gradient, given the loss's `slope` at the output of the last [`Self::forward`].
    #[inline(always)]
    fn backward(&self, features: &[[usize; 2]], slope: f32, gradient: &mut Model) {
        let (shape, stride) = (self.model.shape, self.clipped.len());
        let bucket = shape.output_bucket(features.len());
        *gradient.output_bias_mut(bucket) += slope;
        let gradient = &mut gradient.tiles[..];
        for (tile, clipped) in self.clipped.iter().enumerate() {
            for (side, neurons) in clipped.iter().enumerate() {
                let output_tile = (shape.output_row(bucket) + side) * stride + tile;
                let weights = &self.model.tiles[output_tile];
                let (mut output_slopes, mut neuron_slopes) = (Tile::zeroed(), Tile::zeroed());
                for lane in 0..TILE_LANES {
                    let neuron = neurons.0[lane];
                    output_slopes.0[lane] = slope * neuron * neuron;
                    let activation_slope = if neuron < 1.0 { 2.0 * neuron } else { 0.0 };
                    neuron_slopes.0[lane] = slope * weights.0[lane] * activation_slope;
                }
                gradient[output_tile].add(&output_slopes);
                gradient[shape.features() * stride + tile].add(&neuron_slopes);
                for feature in features {
                    gradient[feature[side] * stride + tile].add(&neuron_slopes);
                }
            }
        }
    }
}
