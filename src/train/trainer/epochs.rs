//! The training loop: shuffled batches and a learning rate that falls along a cosine.

use std::f32::consts::PI;

use fastrand::Rng;
use rayon::prelude::*;

use super::{gradient::loss, optimiser::Optimiser};
use crate::{
    eval::{Shape, View},
    train::{Model, Samples, data::samples::Sample},
};

/// The rate at the end, as a share of that at the start.
const FINAL_RATE_SHARE: f32 = 0.01;
/// The rate rises over this many batches, since the first steps of Adam are blind.
const WARM_UP_BATCHES: usize = 50;
/// The optimiser's moments take at most as much memory as this many models.
const OPTIMISER_MODELS: usize = 3;
const POOL_STACK_BYTES: usize = 2 << 20;

#[derive(Clone, Copy)]
pub struct Recipe {
    pub epochs: usize,
    pub batch_size: usize,
    pub learning_rate: f32,
    pub weight_decay: f32,
    /// The game result's share of the target; the rest is the search's score.
    pub result_weight: f32,
}

/// Works on the threads of the current rayon pool. For a given number of them, it is repeatable.
pub struct Trainer {
    pub model: Model,
    samples: Samples,
    recipe: Recipe,
    optimiser: Optimiser,
    /// One for each thread.
    gradients: Vec<Model>,
    batches_done: usize,
    random: Rng,
}

impl Trainer {
    /// The memory that training takes beside the model and the samples.
    pub fn working_bytes(shape: Shape, threads: usize) -> usize {
        let model = shape.weight_count() * size_of::<f32>();
        threads.saturating_mul(model + POOL_STACK_BYTES).saturating_add(OPTIMISER_MODELS * model)
    }

    pub fn new(model: Model, samples: Samples, recipe: Recipe, random: Rng) -> Self {
        Self {
            optimiser: Optimiser::new(&model, recipe.weight_decay),
            gradients: vec![Model::zeroed(model.shape); rayon::current_num_threads()],
            model,
            samples,
            recipe,
            batches_done: 0,
            random,
        }
    }

    /// Goes through the training positions once, and gives their mean loss. `progress` hears of
    /// each batch's size.
    pub fn run_epoch(&mut self, mut progress: impl FnMut(usize)) -> f64 {
        let mut samples = std::mem::take(&mut self.samples.training);
        self.random.shuffle(&mut samples);
        let all_batches = self.recipe.epochs * samples.len().div_ceil(self.recipe.batch_size);
        let mut total = 0.0;
        for batch in samples.chunks_mut(self.recipe.batch_size) {
            total += self.find_gradients(batch);
            let rate = self.rate(all_batches);
            self.optimiser.step(&mut self.model, &self.gradients, rate);
            self.batches_done += 1;
            progress(batch.len());
        }
        self.samples.training = samples;
        total / self.samples.training.len() as f64
    }

    /// The mean loss over the held-out games, if there are any.
    pub fn validation_loss(&self) -> Option<f64> {
        let samples = &self.samples.validation;
        let batches = samples.par_chunks(self.recipe.batch_size);
        let losses: Vec<_> = batches
            .map(|batch| loss(&self.model, batch, self.recipe.result_weight, None))
            .collect();
        (!samples.is_empty()).then(|| losses.iter().sum::<f64>() / samples.len() as f64)
    }

    fn find_gradients(&mut self, batch: &mut [Sample]) -> f64 {
        let (model, result_weight) = (&self.model, self.recipe.result_weight);
        let share = batch.len().div_ceil(self.gradients.len());
        let mut shares: Vec<_> = batch.chunks_mut(share).collect();
        shares.resize_with(self.gradients.len(), Default::default);
        let work = self.gradients.par_iter_mut().zip(shares).map(|(gradient, samples)| {
            // Positions with the same king buckets use the same rows, which then stay in the cache.
            if model.shape.king_buckets > 1 {
                samples.sort_by_cached_key(|sample| {
                    sample.views(model.shape.king_buckets).map(View::bucket)
                });
            }
            gradient.values_mut().fill(0.0);
            loss(model, samples, result_weight, Some(gradient))
        });
        work.collect::<Vec<_>>().iter().sum()
    }

    fn rate(&self, all_batches: usize) -> f32 {
        let done = self.batches_done as f32;
        let warm_up = ((done + 1.0) / WARM_UP_BATCHES.min(all_batches / 10 + 1) as f32).min(1.0);
        let cosine = f32::midpoint(1.0, (PI * done / all_batches as f32).cos());
        self.recipe.learning_rate * warm_up * (FINAL_RATE_SHARE + (1.0 - FINAL_RATE_SHARE) * cosine)
    }
}
