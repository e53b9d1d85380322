//! The loss and its gradient. A few hundred samples go through one column of the model at a time,
//! so that its weights stay in the cache.

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch};

use super::model::{Model, TILE_LANES, Tile};
use crate::{
    eval::Shape,
    train::data::{Sample, Samples, sigmoid},
};

/// More would push the samples' own neurons out of the cache.
const SLICE_SAMPLES: usize = 256;

/// The slope of the loss along each weight. It is zero outside the rows that are marked as used.
pub struct Gradient {
    pub slopes: Model,
    pub is_used: Vec<bool>,
}

impl Gradient {
    pub fn new(shape: Shape) -> Self {
        let slopes = Model::zeroed(shape);
        // The rows after the inputs' serve every batch.
        let is_used = (0..slopes.rows()).map(|row| row >= shape.features()).collect();
        Self { slopes, is_used }
    }

    pub fn clear(&mut self) {
        for column in self.slopes.tiles.chunks_mut(self.is_used.len()) {
            for (tile, _) in column.iter_mut().zip(&self.is_used).filter(|&(_, &is_used)| is_used) {
                *tile = Tile::zeroed();
            }
        }
        self.is_used[..self.slopes.shape.features()].fill(false);
    }
}

/// The way of a slice of samples through the network and back.
pub struct Pass {
    slice: Samples,
    /// By column and sample: the neurons after clipping, in the mover's view and the opponent's.
    clipped: Vec<[Tile; 2]>,
    /// By sample: tiles whose lanes add up to the output.
    outputs: Vec<Tile>,
    /// By sample: the slope of the loss at the output.
    slopes: Vec<f32>,
}

impl Pass {
    pub fn new(shape: Shape) -> Self {
        Self {
            slice: Samples::new(shape),
            clipped: vec![Zeroable::zeroed(); shape.width / TILE_LANES * SLICE_SAMPLES],
            outputs: vec![Tile::zeroed(); SLICE_SAMPLES],
            slopes: vec![0.0; SLICE_SAMPLES],
        }
    }

    /// The summed squared error over `batch`, which is from `source`. With `gradient`, also adds
    /// that sum's gradient to it.
    pub fn loss(
        &mut self,
        model: &Model,
        source: &Samples,
        batch: &[Sample],
        mut gradient: Option<&mut Gradient>,
    ) -> f64 {
        let mut total = 0.0;
        dispatch!(Level::new(), _simd => {
            for slice in batch.chunks(SLICE_SAMPLES) {
                self.slice.gather(source, slice);
                self.forward(model);
                total += self.compare_with_targets(model);
                if let Some(gradient) = gradient.as_deref_mut() {
                    self.backward(model, gradient);
                }
            }
        });
        total
    }

    #[inline(always)]
    fn forward(&mut self, model: &Model) {
        let shape = model.shape;
        self.outputs.fill(Tile::zeroed());
        let columns = model.tiles.chunks(model.rows());
        for (column, clipped) in columns.zip(self.clipped.chunks_mut(SLICE_SAMPLES)) {
            let samples = self.slice.list.iter().zip(clipped).zip(&mut self.outputs);
            for ((sample, clipped), output) in samples {
                let output_row = shape.output_row(sample.output_bucket.into());
                for (side, inputs) in self.slice.inputs_of(sample).into_iter().enumerate() {
                    let mut neurons = sum_rows(column, shape.features(), inputs);
                    let (weights, mut terms) = (column[output_row + side], Tile::zeroed());
                    for lane in 0..TILE_LANES {
                        let neuron = neurons.0[lane].clamp(0.0, 1.0);
                        neurons.0[lane] = neuron;
                        terms.0[lane] = neuron * neuron * weights.0[lane];
                    }
                    clipped[side] = neurons;
                    output.add(&terms);
                }
            }
        }
    }

    #[inline(always)]
    fn compare_with_targets(&mut self, model: &Model) -> f64 {
        let mut total = 0.0;
        let samples = self.slice.list.iter().zip(&self.outputs).zip(&mut self.slopes);
        for ((sample, output), slope) in samples {
            let bias = model.output_bias(sample.output_bucket.into());
            // Material is added before the sigmoid, so the network learns only the rest.
            let expected = sigmoid(sample.material + output.0.iter().sum::<f32>() + bias);
            let error = expected - sample.target;
            *slope = 2.0 * error * expected * (1.0 - expected);
            total += f64::from(error * error);
        }
        total
    }

    #[inline(always)]
    fn backward(&self, model: &Model, gradient: &mut Gradient) {
        let (shape, rows) = (model.shape, model.rows());
        for &input in self.slice.all_inputs() {
            gradient.is_used[usize::from(input)] = true;
        }
        for (sample, slope) in self.slice.list.iter().zip(&self.slopes) {
            *gradient.slopes.output_bias_mut(sample.output_bucket.into()) += slope;
        }
        let columns = model.tiles.chunks(rows).zip(gradient.slopes.tiles.chunks_mut(rows));
        for ((column, slopes), clipped) in columns.zip(self.clipped.chunks(SLICE_SAMPLES)) {
            for ((sample, clipped), slope) in self.slice.list.iter().zip(clipped).zip(&self.slopes)
            {
                let output_row = shape.output_row(sample.output_bucket.into());
                for (side, inputs) in self.slice.inputs_of(sample).into_iter().enumerate() {
                    let (neurons, weights) = (clipped[side], column[output_row + side]);
                    let (mut output_slopes, mut neuron_slopes) = (Tile::zeroed(), Tile::zeroed());
                    for lane in 0..TILE_LANES {
                        let neuron = neurons.0[lane];
                        output_slopes.0[lane] = slope * neuron * neuron;
                        let activation_slope = if neuron < 1.0 { 2.0 * neuron } else { 0.0 };
                        neuron_slopes.0[lane] = slope * weights.0[lane] * activation_slope;
                    }
                    slopes[output_row + side].add(&output_slopes);
                    slopes[shape.features()].add(&neuron_slopes);
                    for &input in inputs {
                        slopes[usize::from(input)].add(&neuron_slopes);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn sum_rows(column: &[Tile], bias_row: usize, inputs: &[u16]) -> Tile {
    let mut sum = column[bias_row];
    for &input in inputs {
        sum.add(&column[usize::from(input)]);
    }
    sum
}
