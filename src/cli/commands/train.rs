//! `rokade train`.

use std::{
    io::{self, Write},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    time::Instant,
};

use clap::value_parser;
use fastrand::Rng;

use crate::{
    cli::{
        failure::{CliResult, Failure},
        progress::position_bar,
    },
    eval::{Network, Shape},
    io::{address_space, files},
    train::{GameFileError, GameReader, Model, Recipe, Samples, Trainer},
};

const DEFAULT_SHAPE: Shape = Shape { width: 128, king_buckets: 1, output_buckets: 1 };

/// Train a network on games from `selfplay`
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  rokade train games.vf --output new.nnue --width 64 --epochs 10"
)]
pub struct Arguments {
    /// Game files, in the viriformat layout
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Where the network goes; written whole, at the end
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Go on from this network instead of random weights; the shape may grow
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Hidden neurons for each side, a multiple of 32 [default: as --start, or 128]
    #[arg(long)]
    width: Option<usize>,
    /// Sets of hidden weights by king position, 1 or 4 [default: as --start, or 1]
    #[arg(long)]
    king_buckets: Option<usize>,
    /// Sets of output weights by piece count, 1 to 16 [default: as --start, or 1]
    #[arg(long)]
    output_buckets: Option<usize>,
    /// Passes over the positions
    #[arg(long, default_value_t = 8, value_parser = value_parser!(u16).range(1..))]
    epochs: u16,
    /// Positions for each step
    #[arg(long, default_value_t = 8192, value_parser = value_parser!(u32).range(1..))]
    batch_size: u32,
    /// The learning rate at the start
    #[arg(long, default_value_t = 0.004, value_parser = fraction)]
    rate: f32,
    /// How strongly weights are drawn towards zero
    #[arg(long, default_value_t = 0.05, value_parser = fraction)]
    weight_decay: f32,
    /// The game result's share of the target; the rest is the search's score
    #[arg(long, default_value_t = 0.05, value_parser = fraction)]
    wdl: f32,
    /// The share of each score that is taken from the next ply's instead, and so on down the game
    #[arg(long, default_value_t = 0.7, value_parser = fraction)]
    lookahead: f32,
    /// Seeds the first weights and the shuffling
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    const RANGE: RangeInclusive<f32> = 0.0..=1.0;
    text.parse()
        .ok()
        .filter(|value| RANGE.contains(value))
        .ok_or("expected a number from 0 to 1, such as 0.25")
}

pub fn run(arguments: &Arguments, threads: usize) -> CliResult {
    let mut random = Rng::with_seed(arguments.seed);
    let model = first_model(arguments, &mut random)?;
    check_output(&arguments.output)?;
    let samples = read_samples(&arguments.games, arguments.lookahead)?;
    address_space::check_room(Trainer::working_bytes(model.shape, threads))
        .map_err(|error| Failure::too_many_threads(threads, error))?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| Failure::too_many_threads(threads, error))?;
    let model = pool.install(|| train(arguments, model, samples, random));
    files::replace(&arguments.output, &model.quantise().to_bytes())
        .map_err(|error| Failure::unwritable(&arguments.output, error))
}

fn first_model(arguments: &Arguments, random: &mut Rng) -> CliResult<Model> {
    let load = |path: &PathBuf| Network::load(path).map_err(|error| Failure::unusable(path, error));
    let start = arguments.start.as_ref().map(load).transpose()?;
    let default = start.as_ref().map_or(DEFAULT_SHAPE, Network::shape);
    let shape = Shape {
        width: arguments.width.unwrap_or(default.width),
        king_buckets: arguments.king_buckets.unwrap_or(default.king_buckets),
        output_buckets: arguments.output_buckets.unwrap_or(default.output_buckets),
    };
    let shape = shape.check().map_err(Failure::BadInput)?;
    let Some(start) = start else { return Ok(Model::random(shape, random)) };
    Model::grown_from(&start, shape, random).ok_or_else(|| {
        Failure::BadInput(format!(
            "the start network has width {}, {} king and {} output buckets; the new one must be \
             as wide, with a multiple of each bucket count",
            default.width, default.king_buckets, default.output_buckets,
        ))
    })
}

/// Finds out now, not after hours, that the network cannot be saved or would destroy other data.
fn check_output(path: &Path) -> CliResult {
    if path.exists()
        && let Err(error) = Network::load(path)
    {
        return Err(Failure::BadInput(format!("will not overwrite {}: {error}", path.display())));
    }
    files::check_replaceable(path).map_err(|error| Failure::unwritable(path, error))
}

fn read_samples(paths: &[PathBuf], lookahead: f32) -> CliResult<Samples> {
    let mut samples = Samples::default();
    for path in paths {
        let mut read = || -> Result<u64, GameFileError> {
            let mut reader = GameReader::open(path)?;
            samples.read(&mut reader, lookahead)?;
            Ok(path.metadata()?.len().saturating_sub(reader.totals.bytes))
        };
        let unread = read().map_err(|error| Failure::unusable(path, error))?;
        if unread > 0 {
            say(&format!(
                "{}: leaving out an unfinished last game of {unread} bytes",
                path.display()
            ));
        }
    }
    if samples.training.is_empty() {
        return Err(Failure::bad_input("the game files hold no position to train on"));
    }
    say(&format!(
        "{} positions to train on, {} held out",
        samples.training.len(),
        samples.validation.len()
    ));
    Ok(samples)
}

fn train(arguments: &Arguments, model: Model, samples: Samples, random: Rng) -> Model {
    let recipe = Recipe {
        epochs: arguments.epochs.into(),
        batch_size: arguments.batch_size as usize,
        learning_rate: arguments.rate,
        weight_decay: arguments.weight_decay,
        result_weight: arguments.wdl,
    };
    let positions = samples.training.len();
    let bar = position_bar(0, (positions * recipe.epochs) as u64);
    let mut trainer = Trainer::new(model, samples, recipe, random);
    for epoch in 1..=recipe.epochs {
        let started = Instant::now();
        let loss = trainer.run_epoch(|count| bar.inc(count as u64));
        let speed = positions as f64 / started.elapsed().as_secs_f64();
        let validation =
            trainer.validation_loss().map_or("none".to_owned(), |loss| format!("{loss:.6}"));
        bar.suspend(|| {
            say(&format!(
                "epoch {epoch}: loss {loss:.6}, validation {validation}, {speed:.0} positions/s"
            ));
        });
    }
    bar.finish_and_clear();
    trainer.model
}

/// The network is the product, so training goes on even if nobody reads these lines.
fn say(line: &str) {
    writeln!(io::stdout(), "{line}").ok();
}
