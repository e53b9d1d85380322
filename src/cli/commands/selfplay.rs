//! `rokade selfplay`.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::Arc,
    time::Instant,
};

use clap::value_parser;

use super::{learn::failure, train::workers};
use crate::{
    cli::{
        configuration::load_network,
        failure::{CliResult, Failure},
        progress::position_bar,
    },
    eval::{EvalConfig, Network},
    train::{GameWriter, LearnError, Model, Openings, SelfPlay},
};

/// Play games against itself, and append them to a file for `train`
///
/// It can be killed at any time; the same command resumes. Material counts 1/3/3/5/9 here,
/// whatever engine.toml says.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade selfplay games.vf --positions 1000000 --nodes 300")]
pub struct Arguments {
    /// The game file, in the viriformat layout
    output: PathBuf,
    /// Stop when the file holds this many positions
    #[arg(long, default_value_t = 1_000_000)]
    positions: u64,
    /// Start no new iteration after this many nodes of a move; with 1, search only the likeliest moves
    #[arg(long, default_value_t = 300, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Play with this network instead of the embedded one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Play on material alone, with a few centipawns of noise
    #[arg(long, conflicts_with = "network")]
    material_only: bool,
    /// Play no Chess960, no scattered endings and no branches, as `fit-wdl` needs
    #[arg(long)]
    as_in_matches: bool,
    /// Different seeds give different games
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(arguments: &Arguments, threads: usize) -> CliResult {
    let network = match &arguments.network {
        Some(path) => Arc::new(load_network(path)?),
        None if arguments.material_only => Arc::new(Model::noise(arguments.seed)),
        None => Network::embedded(),
    };
    let selfplay = SelfPlay {
        evaluation: EvalConfig::with_network(Some(network)),
        soft_nodes: arguments.nodes,
        openings: if arguments.as_in_matches { Openings::Standard } else { Openings::Varied },
        seed: arguments.seed,
        target_positions: arguments.positions,
    };
    let (path, workers) = (&arguments.output, workers(threads)?);
    let mut writer = GameWriter::resume(path).map_err(|error| Failure::unusable(path, error))?;

    let (started, before) = (Instant::now(), writer.totals.positions);
    let bar = position_bar(before, arguments.positions);
    let finished = selfplay.run(&workers, &mut writer, |totals| bar.set_position(totals.positions));
    bar.finish_and_clear();
    finished.map_err(|error| failure(LearnError::of_work(error, path), threads))?;
    let totals = writer.totals;
    let played = totals.positions - before;
    writeln!(
        io::stdout(),
        "{} games, {} positions; {played} new at {:.0} positions/s",
        totals.games,
        totals.positions,
        played as f64 / started.elapsed().as_secs_f64(),
    )?;
    Ok(())
}
