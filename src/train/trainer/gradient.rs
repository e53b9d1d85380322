//! The loss and its gradient. Thousands of samples go through one column of the model at a time, so
//! that its weights stay in the cache. Their neurons would not, so the backward pass works those out
//! again, a run at a time.
//!
//! Along a run, the neurons' sums are carried from one sample to the next, as in a search. On the way
//! back their gradients are carried likewise: an input that is switched on gets those of all later
//! samples, and one that is switched off gives them back.

use bytemuck::Zeroable;
use fearless_simd::{Level, Simd, dispatch};

use super::{
    model::{ATTACK_COLUMNS, Model},
    tile::{Lanes, Tile},
};
use crate::{
    eval::Shape,
    train::data::{Inputs, LOG_ODDS_PER_UNIT, Run, Sample, Samples, sigmoid},
};

/// Enough to use each row of a column many times once it is in the cache.
pub(super) const SLICE_SAMPLES: usize = 8192;
/// How many runs ahead of the one being copied the next is loaded.
const PREFETCH_RUNS: usize = 4;

/// The loss's derivative by each weight. It is zero outside the rows that are marked as used.
pub struct Gradient {
    pub values: Model,
    is_used: Vec<bool>,
}

impl Gradient {
    pub fn new(shape: Shape) -> Self {
        Self { values: Model::zeroed(shape), is_used: vec![false; shape.rows() + 1] }
    }

    /// For each row, whether any of `gradients` has used it. Their marks are cleared.
    pub fn take_used_rows(gradients: &mut [&mut Self]) -> Vec<bool> {
        let shape = gradients[0].values.shape;
        let mut is_used = vec![false; shape.rows() + 1];
        for gradient in gradients {
            for (any, own) in is_used.iter_mut().zip(&mut gradient.is_used) {
                *any |= std::mem::take(own);
            }
        }
        // Samples list neither the biases and outputs, nor an attack input's row for the opponent.
        is_used[shape.features()..shape.wide_rows()].fill(true);
        is_used[shape.rows()] = true;
        for rows in is_used[shape.wide_rows()..shape.rows()].chunks_mut(shape.attack_views.max(1)) {
            rows.fill(rows[0]);
        }
        is_used
    }
}

/// The way of a slice of samples through the network and back.
pub struct Pass {
    slice: Samples,
    /// By sample: the network's output, and later the loss's derivative by that.
    outputs: Vec<f32>,
    /// By sample of one run: one column's neurons after clipping, in White's view and Black's.
    clipped: Vec<[Tile; 2]>,
}

/// One column of the model.
#[derive(Clone, Copy)]
struct ColumnWeights<'a, S> {
    simd: S,
    shape: Shape,
    rows: &'a [Tile],
    /// The views that the attack inputs feed here.
    fed_views: usize,
}

impl<'a, S: Simd> ColumnWeights<'a, S> {
    #[inline(always)]
    fn new(simd: S, model: &'a Model, index: usize) -> Self {
        let fed_views = if index < ATTACK_COLUMNS { model.shape.attack_views } else { 0 };
        Self { simd, shape: model.shape, rows: &model.columns[index], fed_views }
    }

    #[inline(always)]
    fn row(self, row: impl Into<usize>) -> Lanes<S> {
        self.rows[row.into()].load(self.simd)
    }

    /// The rows of a sample's attack inputs for one view, if it is fed.
    #[inline(always)]
    fn attack_rows(
        self,
        sample: &Sample,
        inputs: &Inputs<'a>,
        view: usize,
    ) -> impl Iterator<Item = usize> + use<'a, S> {
        let order = view ^ sample.mover.index();
        let attacks = if order < self.fed_views { inputs.attacks } else { &[] };
        attacks.iter().map(move |&row| usize::from(row) + order)
    }

    /// The row that weighs one view's neurons: the mover's comes first.
    #[inline(always)]
    fn output_row(self, sample: &Sample, view: usize) -> usize {
        self.shape.output_row(sample.output_bucket.into()) + (view ^ sample.mover.index())
    }

    /// Gives `visit` each sample's number in the run, each view, and its neurons after clipping.
    #[inline(always)]
    fn activate(
        self,
        slice: &'a Samples,
        run: &[Sample],
        mut visit: impl FnMut(usize, usize, Lanes<S>),
    ) {
        let biases = self.row(self.shape.features());
        let (mut white, mut black) = (biases, biases);
        for (index, sample) in run.iter().enumerate() {
            let inputs = slice.inputs_of(sample);
            for pair in inputs.on {
                (white, black) = (white + self.row(pair[0]), black + self.row(pair[1]));
            }
            for pair in inputs.off {
                (white, black) = (white - self.row(pair[0]), black - self.row(pair[1]));
            }
            for view in 0..2 {
                let mut sums = if view == 0 { white } else { black };
                for row in self.attack_rows(sample, &inputs, view) {
                    sums = sums + self.row(row);
                }
                visit(index, view, sums.clamp(0.0, 1.0));
            }
        }
    }
}

impl Pass {
    pub fn new(shape: Shape) -> Self {
        Self { slice: Samples::new(shape), outputs: Vec::new(), clipped: Vec::new() }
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
                total += self.compare_with_targets();
                if let Some(gradient) = gradient.as_deref_mut() {
                    self.backward(simd, model, gradient);
                }
            }
        });
        total
    }

    /// Moves each sample's target so large a `share` of the way to what `model` expects of it.
    pub fn move_targets_towards(&mut self, model: &Model, share: f32, samples: &mut Samples) {
        let mut first_run = 0;
        dispatch!(Level::new(), simd => {
            while first_run < samples.runs.len() {
                self.gather(samples, &samples.runs[first_run..]);
                self.forward(simd, model);
                let runs = &samples.runs[first_run..][..self.slice.runs.len()];
                for (index, &output) in runs.iter().flat_map(Run::samples).zip(&self.outputs) {
                    let sample = &mut samples.list[index];
                    sample.target += share * (prediction(sample, output) - sample.target);
                }
                first_run += runs.len();
            }
        });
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
        let biases =
            self.slice.list.iter().map(|sample| model.output_bias(sample.output_bucket.into()));
        self.outputs.clear();
        self.outputs.extend(biases);
        for index in 0..model.columns.len() {
            let column = ColumnWeights::new(simd, model, index);
            for run in &self.slice.runs {
                let (samples, outputs) =
                    (&self.slice.list[run.samples()], &mut self.outputs[run.samples()]);
                let mut of_white = Lanes::splat(simd, 0.0);
                column.activate(
                    &self.slice,
                    samples,
                    #[inline(always)]
                    |index, view, neurons| {
                        let weighted =
                            neurons * column.row(column.output_row(&samples[index], view));
                        if view == 0 {
                            of_white = weighted * neurons;
                        } else {
                            outputs[index] += weighted.mul_add(neurons, of_white).sum();
                        }
                    },
                );
            }
        }
    }

    #[inline(always)]
    fn compare_with_targets(&mut self) -> f64 {
        let mut total = 0.0;
        for (sample, output) in self.slice.list.iter().zip(&mut self.outputs) {
            let expected = prediction(sample, *output);
            let error = expected - sample.target;
            let clipped = error.clamp(-sample.huber_delta, sample.huber_delta);
            *output = 2.0 * clipped * expected * (1.0 - expected) * LOG_ODDS_PER_UNIT;
            total += f64::from(clipped * (2.0 * error - clipped));
        }
        total
    }

    #[inline(always)]
    fn backward(&mut self, simd: impl Simd, model: &Model, gradient: &mut Gradient) {
        for &input in self.slice.all_inputs() {
            gradient.is_used[usize::from(input)] = true;
        }
        for (sample, at_output) in self.slice.list.iter().zip(&self.outputs) {
            *gradient.values.output_bias_mut(sample.output_bucket.into()) += at_output;
        }
        let longest_run = self.slice.runs.iter().map(|run| run.samples().len()).max();
        self.clipped.resize(longest_run.unwrap_or(0), Zeroable::zeroed());
        for (index, gradient) in gradient.values.columns.iter_mut().enumerate() {
            let column = ColumnWeights::new(simd, model, index);
            for run in &self.slice.runs {
                let (samples, clipped) = (&self.slice.list[run.samples()], &mut self.clipped[..]);
                column.activate(
                    &self.slice,
                    samples,
                    #[inline(always)]
                    |index, view, neurons| clipped[index][view].store(neurons),
                );
                self.backpropagate(column, run, gradient);
            }
        }
    }

    /// Adds one run's gradient in one column, from the neurons that have just been worked out.
    #[inline(always)]
    fn backpropagate<S: Simd>(&self, column: ColumnWeights<S>, run: &Run, gradient: &mut [Tile]) {
        let simd = column.simd;
        let (mut white, mut black) = (Lanes::splat(simd, 0.0), Lanes::splat(simd, 0.0));
        let samples = self.slice.list[run.samples()].iter().zip(&self.outputs[run.samples()]);
        for ((sample, &at_output), clipped) in samples.zip(&self.clipped).rev() {
            let inputs = self.slice.inputs_of(sample);
            for (view, clipped) in clipped.iter().enumerate() {
                let (row, neurons) = (column.output_row(sample, view), clipped.load(simd));
                let scaled = neurons * at_output;
                let at_weights = scaled.mul_add(neurons, gradient[row].load(simd));
                gradient[row].store(at_weights);
                let at_sums = (scaled + scaled).where_below_one(neurons) * column.row(row);
                for row in column.attack_rows(sample, &inputs, view) {
                    gradient[row] += at_sums;
                }
                if view == 0 {
                    white = white + at_sums;
                } else {
                    black = black + at_sums;
                }
            }
            for pair in inputs.on {
                gradient[usize::from(pair[0])] += white;
                gradient[usize::from(pair[1])] += black;
            }
            for pair in inputs.off {
                gradient[usize::from(pair[0])] -= white;
                gradient[usize::from(pair[1])] -= black;
            }
        }
        gradient[column.shape.features()] += white + black;
    }
}

/// The points that the network's `output` promises. Material is added before the sigmoid, so the
/// network learns only the rest.
#[inline(always)]
fn prediction(sample: &Sample, output: f32) -> f32 {
    sigmoid(sample.material + LOG_ODDS_PER_UNIT * output)
}
