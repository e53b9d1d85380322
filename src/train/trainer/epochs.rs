//! The training loop: games in random order are replayed into a large buffer, which is shuffled and
//! cut into batches, while the learning rate falls along a cosine.

use std::{f32::consts::PI, io, sync::Arc};

use fastrand::Rng;
use rayon::prelude::*;

use super::{
    checkpoint::Checkpoint,
    gradient::{Gradient, Pass},
    model::Model,
    tile::Tile,
};
use crate::{
    eval::{ChanceModel, Evaluation, Shape},
    io::address_space,
    train::data::{GameId, Labelling, Library, Samples, Stretch, TablePositions},
};

/// The rate at the end, as a share of that at the start.
const FINAL_RATE_SHARE: f32 = 0.01;
/// The rate rises over this many batches, since the first steps of Adam are blind.
const WARM_UP_BATCHES: usize = 50;
/// Some 25,000 games, so that a batch seldom holds two runs of one. They take about 200 MB.
const BUFFER_SAMPLES: usize = 1 << 21;
/// Longer runs are quicker to learn from, but make a batch less varied. Runs of up to 3 and of up to
/// 12 come to the same validation loss.
const MAX_RUN_SAMPLES: usize = 12;
/// With tables, one of their positions is added for this many from games.
const SAMPLES_PER_TABLE_POSITION: usize = 10;
/// The newest held-out games that the validation loss is measured on.
const VALIDATION_GAMES: usize = 4000;
const POOL_STACK_BYTES: usize = 2 << 20;

#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub epochs: usize,
    pub batch_size: usize,
    pub learning_rate: f32,
    pub weight_decay: f32,
    pub labelling: Labelling<'a>,
    /// The chance that an epoch takes the oldest game, whose player knew the least. It rises to one
    /// for the newest.
    pub oldest_share: f32,
}

/// What one pass over the games came to.
#[derive(Clone, Copy, Default)]
pub struct Epoch {
    pub samples: usize,
    total_loss: f64,
}

impl Epoch {
    pub fn loss(self) -> f64 {
        self.total_loss / self.samples.max(1) as f64
    }
}

/// One thread's part of the buffer, and what it works on that with.
struct Share {
    samples: Samples,
    table_positions: TablePositions,
    pass: Pass,
    gradient: Gradient,
    random: Rng,
}

/// For a given number of threads, training is repeatable.
pub struct Trainer<'a> {
    state: &'a mut Checkpoint,
    library: &'a Library,
    recipe: Recipe<'a>,
    pool: Arc<rayon::ThreadPool>,
    shares: Vec<Share>,
    epochs_done: usize,
    batches_done: usize,
    random: Rng,
}

impl<'a> Trainer<'a> {
    /// Fails if there is no room for so many threads and their buffers.
    pub fn new(
        state: &'a mut Checkpoint,
        library: &'a Library,
        recipe: Recipe<'a>,
        threads: usize,
        mut random: Rng,
    ) -> io::Result<Self> {
        let shape = state.model.shape;
        let thread_bytes = 2 * Model::tile_count(shape) * size_of::<Tile>() + POOL_STACK_BYTES;
        address_space::check_room(threads.saturating_mul(thread_bytes))?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = Arc::new(pool.map_err(io::Error::other)?);
        let room = BUFFER_SAMPLES.min(library.training.quiet_positions() as usize) / threads;
        let shares = (0..threads).map(|_| Share::new(shape, room, random.fork()));
        let shares = shares.collect::<io::Result<_>>()?;
        Ok(Self { state, library, recipe, pool, shares, epochs_done: 0, batches_done: 0, random })
    }

    /// Goes through the games once. `progress` hears what share of all epochs is done.
    pub fn run_epoch(&mut self, mut progress: impl FnMut(f32) + Send) -> Epoch {
        let games = self.draw_games();
        let training = &self.library.training;
        let samples =
            training.quiet_positions() as f64 * games.len() as f64 / training.games.len() as f64;
        let fillings = (samples as usize).div_ceil(BUFFER_SAMPLES).max(1);
        let mut epoch = Epoch::default();
        Arc::clone(&self.pool).install(|| {
            for filling in 0..fillings {
                let count = self.fill_buffer(part(&games, filling, fillings));
                let batches = count.div_ceil(self.recipe.batch_size);
                for batch in 0..batches {
                    let in_epoch =
                        (filling as f32 + batch as f32 / batches as f32) / fillings as f32;
                    let done = (self.epochs_done as f32 + in_epoch) / self.recipe.epochs as f32;
                    epoch.total_loss += self.learn_batch(batch, batches, done);
                    progress(done);
                }
                epoch.samples += count;
            }
        });
        self.epochs_done += 1;
        epoch
    }

    /// The mean loss over the held-out games, if there are any.
    pub fn validation_loss(&mut self) -> Option<f64> {
        let Share { samples, pass, .. } = &mut self.shares[0];
        samples.clear();
        for &game in self.library.validation.games.iter().rev().take(VALIDATION_GAMES) {
            self.recipe
                .labelling
                .replay(&self.library.game(game), samples, |_| Stretch::Take(MAX_RUN_SAMPLES));
        }
        let total = pass.loss(&self.state.model, samples, &samples.runs, None);
        (!samples.list.is_empty()).then(|| total / samples.list.len() as f64)
    }

    fn draw_games(&mut self) -> Vec<GameId> {
        let (all, oldest) = (&self.library.training.games, self.recipe.oldest_share);
        let chance = |index| oldest + (1.0 - oldest) * (index as f32 / all.len() as f32).powi(3);
        let drawn = all
            .iter()
            .zip(1..)
            .filter(|&(_, index): &(_, usize)| self.random.f32() < chance(index));
        let mut games: Vec<_> = drawn.map(|(&game, _)| game).collect();
        self.random.shuffle(&mut games);
        games
    }

    /// Gives the number of samples.
    fn fill_buffer(&mut self, games: &[GameId]) -> usize {
        let (library, labelling, threads) =
            (self.library, self.recipe.labelling, self.shares.len());
        let even_shares = library.training.even_shares();
        let network = Arc::new(self.state.model.quantise(ChanceModel::DEFAULT));
        let evaluation = Evaluation::with_network(Some(network));
        let fill =
            |(thread, Share { samples, table_positions, random, .. }): (usize, &mut Share)| {
                samples.clear();
                for &game in part(games, thread, threads) {
                    labelling.replay(&library.game(game), samples, |board| {
                        let length = random.usize(MAX_RUN_SAMPLES / 2..=MAX_RUN_SAMPLES);
                        let is_wanted = random.f32() < even_shares[board.piece_count()];
                        if is_wanted { Stretch::Take(length) } else { Stretch::Skip(length) }
                    });
                }
                if let Some(tables) = labelling.tables {
                    let count = samples.list.len() / SAMPLES_PER_TABLE_POSITION;
                    table_positions.draw(samples, count, tables, &evaluation, random);
                }
                random.shuffle(&mut samples.runs);
                samples.list.len()
            };
        self.shares.par_iter_mut().enumerate().map(fill).sum()
    }

    /// Takes a step on one of the buffer's `batches`, and gives its summed loss.
    fn learn_batch(&mut self, batch: usize, batches: usize, done: f32) -> f64 {
        self.batches_done += 1;
        let warmth = (self.batches_done as f32 / WARM_UP_BATCHES as f32).min(1.0);
        let cosine = f32::midpoint(1.0, (PI * done).cos());
        let share = FINAL_RATE_SHARE + (1.0 - FINAL_RATE_SHARE) * cosine;
        let rate = self.recipe.learning_rate * warmth * share;

        let Checkpoint { model, optimiser, .. } = &mut *self.state;
        let losses = self.shares.par_iter_mut().map(|Share { samples, pass, gradient, .. }| {
            gradient.clear();
            pass.loss(model, samples, part(&samples.runs, batch, batches), Some(gradient))
        });
        let loss = losses.collect::<Vec<_>>().iter().sum();
        let gradients: Vec<_> = self.shares.iter().map(|share| &share.gradient).collect();
        optimiser.step(model, &gradients, rate, self.recipe.weight_decay);
        loss
    }
}

impl Share {
    fn new(shape: Shape, room: usize, random: Rng) -> io::Result<Self> {
        let mut samples = Samples::new(shape);
        samples.reserve(room + room / SAMPLES_PER_TABLE_POSITION)?;
        let (table_positions, pass) = (TablePositions::new(shape), Pass::new(shape));
        Ok(Self { samples, table_positions, pass, gradient: Gradient::new(shape), random })
    }
}

/// One of `count` nearly equal parts.
fn part<T>(all: &[T], index: usize, count: usize) -> &[T] {
    &all[all.len() * index / count..all.len() * (index + 1) / count]
}
