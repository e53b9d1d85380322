//! The network in floating point, as it is trained, and its conversion to and from integers.

use bytemuck::Zeroable;
use fastrand::Rng;

use super::tile::{TILE_LANES, Tile};
use crate::eval::{
    ATTACK_INPUTS, ATTACK_WIDTH, HIDDEN_SCALE, MAX_OUTPUT_WEIGHT, Network, OUTPUT_SCALE,
    PIECE_INPUTS, Shape, WdlModel,
};

/// Weights stay this small, so that the quantised sums fit their integers.
pub const MAX_WEIGHT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_SCALE as f32;
const BIAS_SCALE: f32 = HIDDEN_SCALE as f32 * OUTPUT_SCALE as f32;

/// The columns that the attack inputs feed.
pub(super) const ATTACK_COLUMNS: usize = ATTACK_WIDTH / TILE_LANES;

const INITIAL_FEATURE_WEIGHT: f32 = 0.1;
const INITIAL_HIDDEN_BIAS: f32 = 0.1;
const INITIAL_OUTPUT_WEIGHT: f32 = 0.03;
const NOISE_SHAPE: Shape = Shape::new(32, 1, 1);

/// A value for each weight of a network: the weight itself, or its gradient.
///
/// The rows are those of [`Network`], then one that starts with the output biases. They are stored
/// in columns one tile wide, which the gradient goes through one at a time and threads share out.
/// Only the first columns have the attack inputs' rows and that last one.
#[derive(Clone)]
pub struct Model {
    pub shape: Shape,
    pub(super) columns: Vec<Vec<Tile>>,
}

impl Model {
    pub fn zeroed(shape: Shape) -> Self {
        let column = |rows| vec![Tile::zeroed(); rows];
        Self { shape, columns: Self::column_lengths(shape).map(column).collect() }
    }

    /// Small random weights, the same in every bucket.
    pub fn random(shape: Shape, random: &mut Rng) -> Self {
        let mut model = Self::zeroed(shape);
        let mut fill = |rows: &[usize], size: f32| {
            for neuron in 0..shape.width {
                let weight = size * (2.0 * random.f32() - 1.0);
                for &row in rows {
                    *model.at_mut(row, neuron) = weight;
                }
            }
        };
        for input in 0..PIECE_INPUTS {
            let rows: Vec<_> = (input..shape.features()).step_by(PIECE_INPUTS).collect();
            fill(&rows, INITIAL_FEATURE_WEIGHT);
        }
        for side in 0..2 {
            let rows = (0..shape.output_buckets).map(|bucket| shape.output_row(bucket) + side);
            fill(&rows.collect::<Vec<_>>(), INITIAL_OUTPUT_WEIGHT);
        }
        for neuron in 0..shape.width {
            *model.at_mut(shape.features(), neuron) = INITIAL_HIDDEN_BIAS;
        }
        model
    }

    /// A few centipawns of noise: enough to break the ties of bare material.
    pub fn noise(seed: u64) -> Network {
        Self::random(NOISE_SHAPE, &mut Rng::with_seed(seed)).quantise(WdlModel::DEFAULT)
    }

    /// A model that starts out judging as this one does, with room to learn more: added neurons
    /// and inputs are silent, and added buckets are copies. None if `shape` is smaller in any way.
    pub fn grown(&self, shape: Shape, random: &mut Rng) -> Option<Self> {
        let old = self.shape;
        if !shape.contains(old) {
            return None;
        }
        let mut model = Self::random(shape, random);
        let mut copy = |row: usize, old_row: usize, neurons: usize| {
            for neuron in 0..neurons {
                let is_old = neuron < old.width;
                *model.at_mut(row, neuron) = if is_old { self.at(old_row, neuron) } else { 0.0 };
            }
        };
        for row in 0..shape.features() {
            copy(row, row % old.features(), old.width);
        }
        for input in 0..ATTACK_INPUTS {
            for view in 0..old.attack_views {
                copy(shape.attack_row(input) + view, old.attack_row(input) + view, ATTACK_WIDTH);
            }
        }
        copy(shape.features(), old.features(), old.width);
        let old_bucket = |bucket| bucket * old.output_buckets / shape.output_buckets;
        for bucket in 0..shape.output_buckets {
            for side in 0..2 {
                let old_row = old.output_row(old_bucket(bucket)) + side;
                copy(shape.output_row(bucket) + side, old_row, shape.width);
            }
        }
        for bucket in 0..shape.output_buckets {
            *model.output_bias_mut(bucket) = self.output_bias(old_bucket(bucket));
        }
        Some(model)
    }

    pub fn quantise(&self, chances: WdlModel) -> Network {
        let shape = self.shape;
        let weight = |(row, neuron)| {
            (self.at(row, neuron).clamp(-MAX_WEIGHT, MAX_WEIGHT) * scale(shape, row)).round() as i16
        };
        let weights: Vec<_> = shape.places().map(weight).collect();
        let bias = |bucket| (self.output_bias(bucket) * BIAS_SCALE).round() as i32;
        Network::new(
            shape,
            weights.into_iter(),
            (0..shape.output_buckets).map(bias).collect(),
            chances,
        )
    }

    /// Moves each weight so large a `share` of the way to that of `other`: an exponential moving average.
    pub fn move_towards(&mut self, other: &Self, share: f32) {
        let tiles = self.columns.iter_mut().flatten().zip(other.columns.iter().flatten());
        for (own, other) in tiles {
            for (own, other) in own.0.iter_mut().zip(other.0) {
                *own += share * (other - *own);
            }
        }
    }

    /// Each column's weights, as bits.
    pub fn columns(&self) -> impl Iterator<Item = &[u32]> {
        self.columns.iter().map(|column| bytemuck::cast_slice(column))
    }

    pub fn columns_mut(&mut self) -> impl Iterator<Item = &mut [u32]> {
        self.columns.iter_mut().map(|column| bytemuck::cast_slice_mut(column))
    }

    /// In tiles.
    pub(super) fn column_lengths(shape: Shape) -> impl Iterator<Item = usize> {
        (0..shape.width / TILE_LANES).map(move |column| {
            if column < ATTACK_COLUMNS { shape.rows() + 1 } else { shape.wide_rows() }
        })
    }

    pub(super) fn at(&self, row: usize, neuron: usize) -> f32 {
        self.columns[neuron / TILE_LANES][row].0[neuron % TILE_LANES]
    }

    pub(super) fn at_mut(&mut self, row: usize, neuron: usize) -> &mut f32 {
        &mut self.columns[neuron / TILE_LANES][row].0[neuron % TILE_LANES]
    }

    pub(super) fn output_bias(&self, bucket: usize) -> f32 {
        self.at(self.shape.rows(), bucket)
    }

    pub(super) fn output_bias_mut(&mut self, bucket: usize) -> &mut f32 {
        self.at_mut(self.shape.rows(), bucket)
    }
}

impl From<&Network> for Model {
    fn from(network: &Network) -> Self {
        let shape = network.shape();
        let mut model = Self::zeroed(shape);
        for ((row, neuron), &weight) in shape.places().zip(network.weights()) {
            *model.at_mut(row, neuron) = f32::from(weight) / scale(shape, row);
        }
        for (bucket, &bias) in network.output_biases().iter().enumerate() {
            *model.output_bias_mut(bucket) = bias as f32 / BIAS_SCALE;
        }
        model
    }
}

/// The integer that stands for 1.0 in a row.
fn scale(shape: Shape, row: usize) -> f32 {
    let is_output = (shape.output_row(0)..shape.wide_rows()).contains(&row);
    f32::from(if is_output { OUTPUT_SCALE } else { HIDDEN_SCALE })
}
