//! The network in floating point, as it is trained, and its conversion to and from integers.

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;

use crate::eval::{
    FEATURES_PER_BUCKET, HIDDEN_SCALE, MAX_OUTPUT_WEIGHT, Network, OUTPUT_SCALE, Shape,
};

pub const TILE_LANES: usize = 32;
/// Weights stay this small, so that the quantised sums fit their integers.
pub const MAX_WEIGHT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_SCALE as f32;
const BIAS_SCALE: f32 = HIDDEN_SCALE as f32 * OUTPUT_SCALE as f32;

const INITIAL_FEATURE_WEIGHT: f32 = 0.1;
const INITIAL_HIDDEN_BIAS: f32 = 0.1;
const INITIAL_OUTPUT_WEIGHT: f32 = 0.03;

/// Neurons that are worked on together: few enough to stay in vector registers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Tile(pub [f32; TILE_LANES]);

impl Tile {
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for lane in 0..TILE_LANES {
            self.0[lane] += other.0[lane];
        }
    }
}

/// A value for each weight of a network: the weight itself, or its gradient.
#[derive(Clone)]
pub struct Model {
    pub shape: Shape,
    /// The rows of [`Network`], then one row that starts with the output biases.
    pub(in crate::train) tiles: Vec<Tile>,
}

impl Model {
    pub fn zeroed(shape: Shape) -> Self {
        let tile_count = (shape.weight_count() + shape.width) / TILE_LANES;
        Self { shape, tiles: vec![Tile::zeroed(); tile_count] }
    }

    /// Small random weights, the same in every bucket. As a network, this is a few centipawns of
    /// noise: enough to break the ties of bare material.
    pub fn random(shape: Shape, random: &mut Rng) -> Self {
        let mut model = Self::zeroed(shape);
        let mut fill = |values: &mut [f32], period: usize, size: f32| {
            let pattern: Vec<_> = (0..period).map(|_| size * (2.0 * random.f32() - 1.0)).collect();
            values.chunks_mut(period).for_each(|bucket| bucket.copy_from_slice(&pattern));
        };
        let (features, rest) = model.values_mut().split_at_mut(shape.features() * shape.width);
        let (biases, outputs) = rest.split_at_mut(shape.width);
        fill(features, FEATURES_PER_BUCKET * shape.width, INITIAL_FEATURE_WEIGHT);
        biases.fill(INITIAL_HIDDEN_BIAS);
        let outputs = &mut outputs[..2 * shape.output_buckets * shape.width];
        fill(outputs, 2 * shape.width, INITIAL_OUTPUT_WEIGHT);
        model
    }

    /// A model that starts out judging as `network` does, with room to learn more: added neurons
    /// are random but silent, and added buckets are copies. None if `shape` is smaller in any way.
    pub fn grown_from(network: &Network, shape: Shape, random: &mut Rng) -> Option<Self> {
        let old = network.shape();
        if shape.width < old.width
            || !shape.king_buckets.is_multiple_of(old.king_buckets)
            || !shape.output_buckets.is_multiple_of(old.output_buckets)
        {
            return None;
        }
        let mut model = Self::random(shape, random);
        let mut copy = |row: usize, old_row: usize, scale: i16, is_output: bool| {
            let (kept, added) = model.row_mut(row).split_at_mut(old.width);
            for (value, &weight) in kept.iter_mut().zip(&network.weights()[old_row * old.width..]) {
                *value = f32::from(weight) / f32::from(scale);
            }
            if is_output {
                added.fill(0.0);
            }
        };
        for feature in 0..shape.features() {
            copy(feature, feature % old.features(), HIDDEN_SCALE, false);
        }
        copy(shape.features(), old.features(), HIDDEN_SCALE, false);
        let old_bucket = |bucket| bucket * old.output_buckets / shape.output_buckets;
        for bucket in 0..shape.output_buckets {
            for side in 0..2 {
                let old_row = old.output_row(old_bucket(bucket)) + side;
                copy(shape.output_row(bucket) + side, old_row, OUTPUT_SCALE, true);
            }
        }
        for bucket in 0..shape.output_buckets {
            *model.output_bias_mut(bucket) =
                network.output_biases()[old_bucket(bucket)] as f32 / BIAS_SCALE;
        }
        Some(model)
    }

    pub fn quantise(&self) -> Network {
        let shape = self.shape;
        let (hidden, rest) = self.values().split_at(shape.output_row(0) * shape.width);
        let (outputs, biases) = rest.split_at(2 * shape.output_buckets * shape.width);
        let round = |scale: i16| move |value: &f32| (value * f32::from(scale)).round() as i16;
        let outputs = outputs
            .iter()
            .map(round(OUTPUT_SCALE))
            .map(|weight| weight.clamp(-MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT));
        let weights: Vec<_> = hidden.iter().map(round(HIDDEN_SCALE)).chain(outputs).collect();
        let biases =
            biases[..shape.output_buckets].iter().map(|bias| (bias * BIAS_SCALE).round() as i32);
        Network::new(shape, &weights, biases.collect())
    }

    pub(in crate::train) fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.tiles)
    }

    pub(in crate::train) fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.tiles)
    }

    fn row_mut(&mut self, row: usize) -> &mut [f32] {
        let width = self.shape.width;
        &mut self.values_mut()[row * width..][..width]
    }

    pub(in crate::train) fn output_bias(&self, bucket: usize) -> f32 {
        self.tiles[self.shape.weight_count() / TILE_LANES].0[bucket]
    }

    pub(in crate::train) fn output_bias_mut(&mut self, bucket: usize) -> &mut f32 {
        &mut self.tiles[self.shape.weight_count() / TILE_LANES].0[bucket]
    }
}
