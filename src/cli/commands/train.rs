//! `rokade train`.

use std::{
    io,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    time::Instant,
};

use clap::value_parser;
use fastrand::Rng;

use crate::{
    cli::{
        failure::{CliResult, Failure},
        progress::{say, set_share, share_bar},
    },
    eval::{ChanceModel, Network, Shape},
    io::files,
    lookup::Tablebases,
    train::{Checkpoint, Labelling, Library, Model, Recipe, Record, Source, Trainer},
};

const DEFAULT_SHAPE: Shape = Shape::new(128, 1, 1);

/// Train a network on games from `selfplay`
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  rokade train games.vf --output new.nnue --width 64 --epochs 10"
)]
pub struct Arguments {
    /// Game files, in the viriformat layout or as PGN with scores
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
    /// Add inputs from the attack map, which judge better and search more slowly
    #[arg(long)]
    attack_inputs: bool,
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
    /// Errors beyond this share of a point count linearly, not squared; about 0.05 suits short searches
    #[arg(long, default_value_t = 1.0, value_parser = fraction)]
    outlier: f32,
    /// Label endings with the Syzygy tables in this folder
    #[arg(long, value_name = "FOLDER")]
    syzygy: Vec<PathBuf>,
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
    let load = |path: &PathBuf| Network::load(path).map_err(|error| Failure::unusable(path, error));
    let start = arguments.start.as_ref().map(load).transpose()?;
    let chances = start.as_ref().map_or_else(|| Network::embedded().chances(), Network::chances);
    let mut state = Checkpoint::new(first_model(arguments, start.as_ref(), &mut random)?);
    check_output(&arguments.output)?;
    let tables = open_tables(&arguments.syzygy)?;
    let library = read_library(&arguments.games, chances)?;
    let recipe = Recipe {
        epochs: arguments.epochs.into(),
        batch_size: arguments.batch_size as usize,
        learning_rate: arguments.rate,
        weight_decay: arguments.weight_decay,
        labelling: Labelling {
            result_weight: arguments.wdl,
            lookahead: arguments.lookahead,
            outlier: arguments.outlier,
            tables: tables.as_ref(),
        },
        oldest_share: 1.0,
    };
    let trainer = Trainer::new(&mut state, &library, recipe, threads, random);
    train(trainer.map_err(|error| Failure::too_many_threads(threads, error))?, recipe.epochs);
    files::replace(&arguments.output, &state.model.quantise(chances).to_bytes())
        .map_err(|error| Failure::unwritable(&arguments.output, error))
}

fn first_model(
    arguments: &Arguments,
    start: Option<&Network>,
    random: &mut Rng,
) -> CliResult<Model> {
    let default = start.map_or(DEFAULT_SHAPE, Network::shape);
    let shape = Shape {
        width: arguments.width.unwrap_or(default.width),
        king_buckets: arguments.king_buckets.unwrap_or(default.king_buckets),
        output_buckets: arguments.output_buckets.unwrap_or(default.output_buckets),
        ..if arguments.attack_inputs { default.with_attack_inputs() } else { default }
    };
    let shape = shape.check().map_err(Failure::BadInput)?;
    let Some(start) = start else { return Ok(Model::random(shape, random)) };
    Model::from(start).grown(shape, random).ok_or_else(|| {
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

/// None if no folder is named. One without tables is a mistake, not a wish to do without.
pub fn open_tables(folders: &[PathBuf]) -> CliResult<Option<Tablebases>> {
    let Some(first) = folders.first() else { return Ok(None) };
    let (tables, _) = Tablebases::open(folders);
    match tables.take_troubles().first() {
        Some(trouble) => Err(Failure::bad_input(trouble)),
        None if tables.max_pieces() < 3 => {
            Err(Failure::unusable(first, "it holds no Syzygy table"))
        }
        None => Ok(Some(tables)),
    }
}

/// Gives `take` the games of all files, and `remark` a line on any that were left out.
pub fn read_games(
    paths: &[PathBuf],
    chances: ChanceModel,
    take: &mut dyn FnMut(&Record) -> io::Result<()>,
    remark: impl Fn(String),
) -> CliResult {
    for path in paths {
        let read = Source::new(path).read(chances, take);
        if let Some(left_out) = read.map_err(|error| Failure::unusable(path, error))? {
            remark(format!("{}: {left_out}", path.display()));
        }
    }
    Ok(())
}

fn read_library(paths: &[PathBuf], chances: ChanceModel) -> CliResult<Library> {
    let mut library = Library::default();
    read_games(paths, chances, &mut |record| library.add(record), |remark| say(&remark))?;
    let (training, held_out) =
        (library.training.quiet_positions(), library.validation.quiet_positions());
    if training == 0 {
        return Err(Failure::bad_input("the game files hold no position to train on"));
    }
    say(&format!("{training} positions to train on, {held_out} held out"));
    Ok(library)
}

fn train(mut trainer: Trainer, epochs: usize) {
    let bar = share_bar();
    for number in 1..=epochs {
        let started = Instant::now();
        let epoch = trainer.run_epoch(|share| set_share(&bar, "training", share));
        let (loss, speed) = (epoch.loss(), epoch.samples as f64 / started.elapsed().as_secs_f64());
        let validation =
            trainer.validation_loss().map_or("none".to_owned(), |loss| format!("{loss:.6}"));
        bar.suspend(|| {
            say(&format!(
                "epoch {number}: loss {loss:.6}, validation {validation}, {speed:.0} positions/s"
            ));
        });
    }
    bar.finish_and_clear();
}
