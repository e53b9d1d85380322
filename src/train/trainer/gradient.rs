//! The loss and its gradient. A few hundred samples go through one column of the model at a time,
//! so that its weights stay in the cache.
//!
//! Along a run, the neurons' sums are carried from one sample to the next, as in a search. On the way
//! back their slopes are carried likewise: an input that is switched on gets those of all later
//! samples, and one that is switched off gives them back.

use bytemuck::Zeroable;
use fearless_simd::{Level, Simd, dispatch};

use super::{
    model::Model,
    tile::{Lanes, TILE_LANES, Tile},
};
use crate::{
    eval::{ATTACK_WIDTH, Shape},
    train::data::{Inputs, Run, Sample, Samples, sigmoid},
};

/// More would push the samples' own neurons out of the cache.
const SLICE_SAMPLES: usize = 512;
/// How many runs ahead of the one being copied the next is loaded.
const PREFETCH_RUNS: usize = 4;

/// The slope of the loss along each weight. It is zero outside the rows that are marked as used.
pub struct Gradient {
    pub slopes: Model,
    pub is_used: Vec<bool>,
}

impl Gradient {
    pub fn new(shape: Shape) -> Self {
        let slopes = Model::zeroed(shape);
        // The rows after the piece inputs' are taken to serve every batch.
        let is_used = (0..slopes.rows()).map(|row| row >= shape.features()).collect();
        Self { slopes, is_used }
    }

    pub fn clear(&mut self) {
        let shape = self.slopes.shape;
        for (index, column) in self.slopes.tiles.chunks_mut(self.is_used.len()).enumerate() {
            let column = &mut column[..Model::rows_in(shape, index)];
            for (tile, _) in column.iter_mut().zip(&self.is_used).filter(|&(_, &is_used)| is_used) {
                *tile = Tile::zeroed();
            }
        }
        self.is_used[..shape.features()].fill(false);
    }
}

/// The way of a slice of samples through the network and back.
pub struct Pass {
    slice: Samples,
    /// By column and sample: the neurons after clipping, in White's view and Black's.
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
            clipped: Vec::new(),
            outputs: Vec::new(),
            slopes: Vec::new(),
        }
    }

    /// The summed loss over `batch`, which is from `source`. With `gradient`, also adds
    /// that sum's gradient to it.
    pub fn loss(
        &mut self,
        model: &Model,
        source: &Samples,
        batch: &[Run],
        mut gradient: Option<&mut Gradient>,
    ) -> f64 {
        let (mut total, mut rest) = (0.0, batch);
        dispatch!(Level::new(), simd => {
            while !rest.is_empty() {
                rest = self.gather(source, rest);
                self.forward(simd, model);
                total += self.compare_with_targets(simd, model);
                if let Some(gradient) = gradient.as_deref_mut() {
                    self.backward(simd, model, gradient);
                }
            }
        });
        total
    }

    /// Makes a slice of the first runs, and gives the others.
    #[inline(always)]
    fn gather<'a>(&mut self, source: &Samples, mut runs: &'a [Run]) -> &'a [Run] {
        self.slice.clear();
        while self.slice.list.len() < SLICE_SAMPLES
            && let Some(run) = runs.split_off_first()
        {
            if let Some(upcoming) = runs.get(PREFETCH_RUNS) {
                source.prefetch(upcoming);
            }
            self.slice.copy_run(source, run);
        }
        runs
    }

    #[inline(always)]
    fn forward(&mut self, simd: impl Simd, model: &Model) {
        let (shape, count) = (model.shape, self.slice.list.len());
        self.outputs.clear();
        self.outputs.resize(count, Tile::zeroed());
        self.clipped.resize(count * shape.width / TILE_LANES, Zeroable::zeroed());
        let columns = model.tiles.chunks(model.rows()).zip(self.clipped.chunks_mut(count));
        for (index, (column, clipped)) in columns.enumerate() {
            let biases = column[shape.features()].load(simd);
            let (mut white, mut black) = (biases, biases);
            let samples = self.slice.list.iter().zip(clipped).zip(&mut self.outputs);
            for ((sample, clipped), output) in samples {
                let inputs = self.slice.inputs_of(sample);
                if sample.starts_run {
                    (white, black) = (biases, biases);
                }
                for pair in inputs.on {
                    white = white + column[usize::from(pair[0])].load(simd);
                    black = black + column[usize::from(pair[1])].load(simd);
                }
                for pair in inputs.off {
                    white = white - column[usize::from(pair[0])].load(simd);
                    black = black - column[usize::from(pair[1])].load(simd);
                }
                let mut terms = output.load(simd);
                for view in 0..2 {
                    let mut sums = if view == 0 { white } else { black };
                    for &input in attack_rows(index, view, sample, &inputs) {
                        sums = sums + column[usize::from(input)].load(simd);
                    }
                    let neurons = sums.clipped();
                    clipped[view].store(neurons);
                    terms = terms
                        + neurons * neurons * column[output_row(shape, sample, view)].load(simd);
                }
                output.store(terms);
            }
        }
    }

    #[inline(always)]
    fn compare_with_targets(&mut self, simd: impl Simd, model: &Model) -> f64 {
        let mut total = 0.0;
        self.slopes.clear();
        for (sample, output) in self.slice.list.iter().zip(&self.outputs) {
            let bias = model.output_bias(sample.output_bucket.into());
            // Material is added before the sigmoid, so the network learns only the rest.
            let expected = sigmoid(sample.material + output.load(simd).sum() + bias);
            let error = expected - sample.target;
            let trusted = error.clamp(-sample.outlier, sample.outlier);
            self.slopes.push(2.0 * trusted * expected * (1.0 - expected));
            total += f64::from(trusted * (2.0 * error - trusted));
        }
        total
    }

    #[inline(always)]
    fn backward(&self, simd: impl Simd, model: &Model, gradient: &mut Gradient) {
        let (shape, rows) = (model.shape, model.rows());
        for &input in self.slice.all_inputs() {
            gradient.is_used[usize::from(input)] = true;
        }
        for (sample, slope) in self.slice.list.iter().zip(&self.slopes) {
            *gradient.slopes.output_bias_mut(sample.output_bucket.into()) += slope;
        }
        let columns = model.tiles.chunks(rows).zip(gradient.slopes.tiles.chunks_mut(rows));
        let columns = columns.zip(self.clipped.chunks(self.slopes.len()));
        for (index, ((column, slopes), clipped)) in columns.enumerate() {
            let zero = Lanes::splat(simd, 0.0);
            let (mut white, mut black) = (zero, zero);
            let samples = self.slice.list.iter().zip(clipped).zip(&self.slopes);
            for ((sample, clipped), &slope) in samples.rev() {
                let (inputs, slope) = (self.slice.inputs_of(sample), Lanes::splat(simd, slope));
                for (view, clipped) in clipped.iter().enumerate() {
                    let (row, neurons) = (output_row(shape, sample, view), clipped.load(simd));
                    slopes[row] += slope * neurons * neurons;
                    let neuron_slopes =
                        (slope + slope) * column[row].load(simd) * neurons.below_one();
                    for &input in attack_rows(index, view, sample, &inputs) {
                        slopes[usize::from(input)] += neuron_slopes;
                    }
                    if view == 0 {
                        white = white + neuron_slopes;
                    } else {
                        black = black + neuron_slopes;
                    }
                }
                for pair in inputs.on {
                    slopes[usize::from(pair[0])] += white;
                    slopes[usize::from(pair[1])] += black;
                }
                for pair in inputs.off {
                    slopes[usize::from(pair[0])] -= white;
                    slopes[usize::from(pair[1])] -= black;
                }
                if sample.starts_run {
                    slopes[shape.features()] += white + black;
                    (white, black) = (zero, zero);
                }
            }
        }
    }
}

/// The attack inputs that feed one view's neurons in a column.
#[inline(always)]
fn attack_rows<'a>(column: usize, view: usize, sample: &Sample, inputs: &Inputs<'a>) -> &'a [u16] {
    let is_fed = column < ATTACK_WIDTH / TILE_LANES && view == sample.mover.index();
    if is_fed { inputs.attacks } else { &[] }
}

/// The row that weighs one view's neurons: the mover's comes first.
#[inline(always)]
fn output_row(shape: Shape, sample: &Sample, view: usize) -> usize {
    shape.output_row(sample.output_bucket.into()) + (view ^ sample.mover.index())
}
