//! The training loop: games in random order are replayed into a large buffer, which is shuffled and
//! cut into batches.

use std::{f32::consts::PI, fmt, io, ops::AddAssign, sync::Arc};

use fastrand::Rng;
use rayon::{ThreadPool, prelude::*};

use super::{
    gradient::{Gradient, Pass},
    model::Model,
    optimiser::Optimiser,
    tile::Tile,
};
use crate::{
    eval::{EvalConfig, Network, Shape, WdlModel},
    io::address_space,
    train::data::{Labelling, PackedGame, PieceCounts, Samples, Stretch, TablePositions},
};

/// The learning rate at the end of a schedule, as a share of that at the start.
const FINAL_RATE_SHARE: f32 = 0.01;
/// So many that a batch seldom holds two runs of one game. Their samples take about 200 MB.
const BUFFER_POSITIONS: usize = 1 << 21;
/// Longer runs are quicker to learn from, but make a batch less varied. This is a whole branch.
const MAX_RUN_SAMPLES: usize = 48;
/// With tables, one of their positions is added for this many from games.
const SAMPLES_PER_TABLE_POSITION: usize = 30;
/// The most held-out games that the validation loss is measured on.
const VALIDATION_GAMES: usize = 10_000;

#[derive(Clone, Copy)]
pub struct Hyperparameters<'a> {
    pub batch_size: usize,
    pub weight_decay: f32,
    pub labelling: Labelling<'a>,
    pub anchor: Option<&'a Anchor>,
}

/// A fixed model whose own prediction is a part of each target from games. Temporal differences
/// alone would end at the values of whoever plays the games, however weak that player is.
pub struct Anchor {
    model: Model,
    /// Its share of the target.
    pub weight: f32,
}

impl Anchor {
    /// For training a model of `shape`. None if `network` has buckets or inputs that it lacks.
    pub fn new(network: &Network, shape: Shape, weight: f32) -> Option<Self> {
        // Samples are the same for any width, and silent neurons would only cost time. With no new
        // neurons, no weight is random.
        let shape = Shape { width: network.shape().width, ..shape };
        let model = Model::from(network).grown(shape, &mut Rng::with_seed(0))?;
        Some(Self { model, weight })
    }
}

/// The share of its first learning rate that a schedule has left when it is so far `done`.
pub fn cosine_decay(done: f32) -> f32 {
    let cosine = f32::midpoint(1.0, (PI * done.min(1.0)).cos());
    FINAL_RATE_SHARE + (1.0 - FINAL_RATE_SHARE) * cosine
}

/// The loss, summed over some samples.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub samples: usize,
    total: f64,
}

impl Loss {
    pub fn mean(self) -> Option<f64> {
        (self.samples > 0).then(|| self.total / self.samples as f64)
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mean() {
            Some(mean) => write!(formatter, "{mean:.6}"),
            None => formatter.write_str("none"),
        }
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        *self = Self { samples: self.samples + other.samples, total: self.total + other.total };
    }
}

/// One thread's part of the buffer, and what it works on that with.
struct Shard {
    samples: Samples,
    table_positions: TablePositions,
    pass: Pass,
    gradient: Gradient,
}

/// The working memory for models of one shape. For a given number of threads, training is repeatable.
pub struct Trainer<'a> {
    workers: &'a ThreadPool,
    shards: Vec<Shard>,
}

impl<'a> Trainer<'a> {
    /// Fails if there is no room for the threads' gradients.
    pub fn new(shape: Shape, workers: &'a ThreadPool) -> io::Result<Self> {
        let threads = workers.current_num_threads();
        let gradient_bytes = Model::column_lengths(shape).sum::<usize>() * size_of::<Tile>();
        address_space::check_room(threads.saturating_mul(gradient_bytes))?;
        let shard = |_| Shard {
            samples: Samples::new(shape),
            table_positions: TablePositions::new(shape),
            pass: Pass::new(shape),
            gradient: Gradient::new(shape),
        };
        Ok(Self { workers, shards: (0..threads).map(shard).collect() })
    }

    /// Goes through `games` once, in random order. `counts` are those of the data that they come
    /// from. Before each batch, `rate` hears what share is done, and gives the learning rate. Fails
    /// only for want of memory.
    pub fn train(
        &mut self,
        (model, optimiser): (&mut Model, &mut Optimiser),
        (mut games, counts): (Vec<PackedGame>, PieceCounts),
        hyperparameters: Hyperparameters,
        random: &mut Rng,
        mut rate: impl FnMut(f32) -> f32 + Send,
    ) -> io::Result<Loss> {
        random.shuffle(&mut games);
        let positions: usize = games.iter().map(PackedGame::positions).sum();
        let fillings = positions.div_ceil(BUFFER_POSITIONS);
        let mut loss = Loss::default();
        self.workers.install(|| {
            for filling in 0..fillings {
                let games = part(&games, filling, fillings);
                let samples = self.fill_buffer(model, games, &counts, hyperparameters, random)?;
                let batches = samples.div_ceil(hyperparameters.batch_size);
                loss.samples += samples;
                for batch in 0..batches {
                    let done = (filling as f32 + batch as f32 / batches as f32) / fillings as f32;
                    loss.total += self.find_gradients(model, batch, batches);
                    let mut gradients: Vec<_> =
                        self.shards.iter_mut().map(|shard| &mut shard.gradient).collect();
                    optimiser.step(model, &mut gradients, rate(done), hyperparameters.weight_decay);
                }
            }
            Ok(loss)
        })
    }

    /// The loss over the first of some held-out games.
    pub fn validate<'g>(
        &mut self,
        model: &Model,
        games: impl Iterator<Item = PackedGame<'g>>,
        Hyperparameters { labelling, anchor, .. }: Hyperparameters,
    ) -> Loss {
        let Shard { samples, pass, .. } = &mut self.shards[0];
        samples.clear();
        for game in games.take(VALIDATION_GAMES) {
            labelling.replay(&game.unpack(), samples, |_| Stretch::Take(MAX_RUN_SAMPLES));
        }
        if let Some(anchor) = anchor {
            pass.move_targets_towards(&anchor.model, anchor.weight, samples);
        }
        Loss { samples: samples.list.len(), total: pass.loss(model, samples, &samples.runs, None) }
    }

    /// Gives the number of samples.
    fn fill_buffer(
        &mut self,
        model: &Model,
        games: &[PackedGame],
        counts: &PieceCounts,
        Hyperparameters { labelling, anchor, .. }: Hyperparameters,
        random: &mut Rng,
    ) -> io::Result<usize> {
        let quantised =
            || EvalConfig::with_network(Some(Arc::new(model.quantise(WdlModel::DEFAULT))));
        let tables = labelling.tables.map(|tables| (tables, quantised()));
        let threads = self.shards.len();
        let jobs: Vec<_> =
            (0..threads).map(|thread| (part(games, thread, threads), random.fork())).collect();
        let fill = |(shard, (games, mut random)): (&mut Shard, (&[PackedGame], Rng))| {
            let Shard { samples, table_positions, pass, .. } = shard;
            samples.clear();
            samples.reserve(games.iter().map(PackedGame::positions).sum())?;
            for game in games {
                labelling.replay(&game.unpack(), samples, |board| {
                    let length = random.usize(MAX_RUN_SAMPLES / 2..=MAX_RUN_SAMPLES);
                    let is_wanted = random.f32() < counts.sampled_share(board.piece_count());
                    if is_wanted { Stretch::Take(length) } else { Stretch::Skip(length) }
                });
            }
            if let Some(anchor) = anchor {
                pass.move_targets_towards(&anchor.model, anchor.weight, samples);
            }
            if let Some((tables, evaluation)) = &tables {
                let count = samples.list.len() / SAMPLES_PER_TABLE_POSITION;
                table_positions.draw(samples, count, tables, evaluation, &mut random);
            }
            random.shuffle(&mut samples.runs);
            Ok(samples.list.len())
        };
        self.shards.par_iter_mut().zip(jobs).map(fill).sum()
    }

    /// Leaves each shard's gradient for one of the buffer's `batches`, and gives the summed loss.
    fn find_gradients(&mut self, model: &Model, batch: usize, batches: usize) -> f64 {
        let losses = self.shards.par_iter_mut().map(|Shard { samples, pass, gradient, .. }| {
            let mut runs = part(&samples.runs, batch, batches).to_vec();
            // Runs of the same king buckets use the same rows, which then stay in the cache.
            runs.sort_by_key(|run| run.king_buckets);
            pass.loss(model, samples, &runs, Some(gradient))
        });
        losses.collect::<Vec<_>>().iter().sum()
    }
}

/// One of `count` nearly equal parts.
fn part<T>(all: &[T], index: usize, count: usize) -> &[T] {
    &all[all.len() * index / count..all.len() * (index + 1) / count]
}
