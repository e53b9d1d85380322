//! `rokade train`.

use std::{
    collections::HashMap,
    fs, io,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    time::Instant,
};

use clap::value_parser;
use fastrand::Rng;
use rayon::ThreadPool;

use crate::{
    cli::{
        configuration::load_network,
        failure::{CliResult, Failure},
        progress::{say, set_share, share_bar},
    },
    eval::{Network, Shape, WdlModel},
    io::files,
    lookup::Tablebases,
    train::{
        DataSet, GameRecord, Hyperparameters, Labelling, Model, Optimiser, Trainer, cosine_decay,
        read_games, start_workers,
    },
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
    /// Where the network goes; written whole, at the end. A network there is kept as FILE.kept-1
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
    #[arg(long, default_value_t = 0.004, value_parser = positive_fraction)]
    rate: f32,
    /// How strongly weights are drawn towards zero
    #[arg(long, default_value_t = 0.05, value_parser = fraction)]
    weight_decay: f32,
    /// The game result's share of the target; the rest is the search's score
    #[arg(long, default_value_t = 0.05, value_parser = fraction)]
    wdl: f32,
    /// TD(λ): the share of each score that is taken from the next ply's instead, and so on down the game
    #[arg(long, visible_alias = "lambda", default_value_t = 0.7, value_parser = fraction)]
    lookahead: f32,
    /// Huber δ: errors beyond this share of a point count linearly; about 0.07 suits short searches
    #[arg(long, visible_alias = "huber-delta", default_value_t = 1.0, value_parser = positive_fraction)]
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

/// With zero, nothing would be learned.
fn positive_fraction(text: &str) -> Result<f32, &'static str> {
    let number = fraction(text).ok().filter(|&value| value > 0.0);
    number.ok_or("expected a number above 0 and up to 1, such as 0.25")
}

pub fn run(arguments: &Arguments, threads: usize) -> CliResult {
    let mut random = Rng::with_seed(arguments.seed);
    let start = arguments.start.as_deref().map(load_network).transpose()?;
    let chances = start.as_ref().map_or_else(|| Network::embedded().chances(), Network::chances);
    let mut model = first_model(arguments, start.as_ref(), &mut random)?;
    check_output(&arguments.output)?;
    let tables = open_tables(&arguments.syzygy)?;
    let data = read_data_set(&arguments.games, chances)?;
    let hyperparameters = Hyperparameters {
        batch_size: arguments.batch_size as usize,
        weight_decay: arguments.weight_decay,
        labelling: Labelling {
            wdl_weight: arguments.wdl,
            lambda: arguments.lookahead,
            huber_delta: arguments.outlier,
            tables: tables.as_ref(),
        },
        anchor: None,
    };
    let workers = workers(threads)?;
    let trainer = Trainer::new(model.shape, &workers);
    let trainer = trainer.map_err(|error| Failure::too_many_threads(threads, error))?;
    train(trainer, &mut model, &data, hyperparameters, arguments, random)?;
    save(&model.quantise(chances), &arguments.output, arguments.start.as_deref())
}

/// Another network of that name is kept beside it, unless training went on from that very file.
fn save(network: &Network, path: &Path, start: Option<&Path>) -> CliResult {
    let is_start = start.is_some_and(|start| start.canonicalize().ok() == path.canonicalize().ok());
    if path.exists() && !is_start {
        let kept = files::free_name_beside(path);
        fs::copy(path, &kept).map_err(|error| {
            fs::remove_file(&kept).ok();
            Failure::unwritable(&kept, error)
        })?;
        say(&format!("the earlier {} is kept as {}", path.display(), kept.display()));
    }
    files::replace(path, &network.to_bytes()).map_err(|error| Failure::unwritable(path, error))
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
    let shape = shape.check().map_err(Failure::bad_input)?;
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

pub fn workers(threads: usize) -> CliResult<ThreadPool> {
    start_workers(threads).map_err(|cause| Failure::too_many_threads(threads, cause))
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

/// Gives `take` the games of all files, and `remark` a line on any that were left out. A game that
/// an earlier file had is a copy, and counts once.
pub fn read_all_games(
    paths: &[PathBuf],
    chances: WdlModel,
    take: &mut dyn FnMut(&GameRecord) -> io::Result<()>,
    remark: impl Fn(String),
) -> CliResult {
    let mut first_files = HashMap::new();
    for (index, path) in paths.iter().enumerate() {
        let (mut copies, mut original) = (0, path);
        let read = read_games(path, chances, &mut |record| {
            first_files.try_reserve(1)?;
            let first_file = *first_files.entry(record.identity()).or_insert(index);
            if first_file == index {
                return take(record);
            }
            (copies, original) = (copies + 1, &paths[first_file]);
            Ok(())
        });
        let (name, original) = (path.display(), original.display());
        if let Some(left_out) = read.map_err(|error| Failure::unusable(path, error))? {
            remark(format!("{name}: {left_out}"));
        }
        if copies > 0 {
            remark(format!(
                "{name}: leaving out {copies} copies of games, as of those in {original}"
            ));
        }
    }
    Ok(())
}

fn read_data_set(paths: &[PathBuf], chances: WdlModel) -> CliResult<DataSet> {
    let mut data = DataSet::default();
    read_all_games(paths, chances, &mut |record| data.add(record), |remark| say(&remark))?;
    let (training, held_out) =
        (data.training.quiet_positions.total(), data.validation.quiet_positions.total());
    if training == 0 {
        return Err(Failure::bad_input("the game files hold no position to train on"));
    }
    say(&format!("{training} positions to train on, {held_out} held out"));
    Ok(data)
}

fn train(
    mut trainer: Trainer,
    model: &mut Model,
    data: &DataSet,
    hyperparameters: Hyperparameters,
    &Arguments { epochs, rate, .. }: &Arguments,
    mut random: Rng,
) -> CliResult {
    let (bar, mut optimiser) = (share_bar(), Optimiser::new(model.shape));
    for epoch in 0..epochs {
        let started = Instant::now();
        let games = (data.training.games().collect(), data.training.quiet_positions);
        let schedule = |in_epoch| {
            let done = (f32::from(epoch) + in_epoch) / f32::from(epochs);
            set_share(&bar, "training", done);
            rate * cosine_decay(done)
        };
        let loss = trainer.train(
            (model, &mut optimiser),
            games,
            hyperparameters,
            &mut random,
            schedule,
        )?;
        let speed = loss.samples as f64 / started.elapsed().as_secs_f64();
        let held_out = data.validation.games().rev();
        let validation = trainer.validate(model, held_out, hyperparameters);
        let number = epoch + 1;
        bar.suspend(|| {
            say(&format!(
                "epoch {number}: loss {loss}, validation {validation}, {speed:.0} positions/s"
            ));
        });
    }
    bar.finish_and_clear();
    Ok(())
}
