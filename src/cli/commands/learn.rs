//! `rokade learn`.

use std::path::PathBuf;

use clap::value_parser;

use super::train::{open_tables, workers};
use crate::{
    cli::{
        chart::elo_chart,
        configuration::{load_network, warn},
        failure::{CliResult, Failure},
        progress::{say, set_share, share_bar},
    },
    eval::Shape,
    train::{LearnError, LearnEvent, LearnOptions, Learner},
};

/// Play and train in turn, and publish each network that wins a match
///
/// FOLDER/best.nnue is always the best network so far, and FOLDER/results.json the log. It can be
/// killed at any time; the same command goes on. Games that are put into the folder are learned
/// from too: .vf files, and the .pgn, .pgn.bz2 or .pgn.tar of an OpenBench datagen.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade learn ../learning --from-scratch --positions 3000000")]
#[allow(clippy::doc_markdown, reason = "this is the help text")]
pub struct Arguments {
    /// For games and networks; made if need be
    folder: PathBuf,
    /// Begin a new folder with bare material instead of the embedded network
    #[arg(long)]
    from_scratch: bool,
    /// The positions of the whole schedule, after which it stops [default: 6.03 billion, and go on]
    #[arg(long, value_name = "N")]
    positions: Option<u64>,
    /// Begin the folder this many positions into the schedule, to go on with a run that was lost
    #[arg(long, value_name = "N")]
    begin_at: Option<u64>,
    /// The lost run's last nN.nnue, for a new folder to train further [default: the best network]
    #[arg(long, value_name = "NETWORK", requires = "begin_at")]
    latest: Option<PathBuf>,
    /// Stop after this generation [default: never]
    #[arg(long, value_name = "N")]
    generations: Option<u32>,
    /// Label endings with the Syzygy tables in this folder
    #[arg(long, value_name = "FOLDER")]
    syzygy: Vec<PathBuf>,
    /// Nodes a move in self-play [default: 1, and 2000 at the end of the schedule]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Multiplies each generation's positions
    #[arg(long, default_value_t = 1.0, value_parser = factor)]
    scale: f64,
    /// The most games of a match [default: under a twentieth of the time]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    match_games: Option<u64>,
    /// Grow to this many hidden neurons [default: 32 to 256, as the games allow]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Grow to this many sets of hidden weights by king position, 1 or 4
    #[arg(long, value_name = "N")]
    king_buckets: Option<usize>,
    /// Add inputs from the attack map, which judge better and search more slowly; from width 64
    #[arg(long)]
    attack_inputs: bool,
    /// Seeds games and training [default: random, so that no two machines play the same games]
    #[arg(long)]
    seed: Option<u64>,
}

fn factor(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|&value: &f64| value > 0.0 && value.is_finite());
    number.ok_or("expected a number above zero, such as 0.5")
}

pub fn run(arguments: &Arguments, threads: usize) -> CliResult {
    Shape::new(arguments.width.unwrap_or(32), arguments.king_buckets.unwrap_or(1), 1)
        .check()
        .map_err(Failure::bad_input)?;
    let options = LearnOptions {
        from_scratch: arguments.from_scratch,
        last_generation: arguments.generations,
        last_place: arguments.positions,
        first_place: arguments.begin_at,
        latest: arguments.latest.as_deref().map(load_network).transpose()?,
        scale: arguments.scale,
        soft_nodes: arguments.nodes,
        match_games: arguments.match_games,
        width: arguments.width,
        king_buckets: arguments.king_buckets,
        attack_inputs: arguments.attack_inputs,
        tables: open_tables(&arguments.syzygy)?,
        seed: arguments.seed.unwrap_or_else(|| fastrand::u64(..)),
    };
    let workers = workers(threads)?;
    let bar = share_bar();
    let show = |event: LearnEvent| match event {
        LearnEvent::Warning(text) => bar.suspend(|| warn(&[text])),
        LearnEvent::Done(text) => bar.suspend(|| say(&text)),
        LearnEvent::Progress { step, share } => set_share(&bar, step, share),
        LearnEvent::Strength(milestones) => bar.suspend(|| say(&elo_chart(milestones))),
    };
    let learned = Learner::run(&arguments.folder, &options, &workers, &show);
    bar.finish_and_clear();
    learned.map_err(|error| failure(error, threads))
}

pub fn failure(error: LearnError, threads: usize) -> Failure {
    match error {
        LearnError::Unusable(..) => Failure::bad_input(error),
        LearnError::Start(cause) => Failure::too_many_threads(threads, cause),
        _ => Failure::Failed(error.to_string()),
    }
}
