//! `rokade bench`.

use std::{
    io::{self, Write},
    time::Duration,
};

use clap::value_parser;

use crate::{
    chess::{Board, Game},
    cli::{
        configuration::warn,
        failure::{CliResult, Failure},
    },
    cpu::VectorPath,
    engine::{Engine, Settings},
    search::{Limits, Request},
};

const POSITIONS: &str = include_str!("bench.fen");

/// Search a fixed set of positions, and print the node count and the speed
///
/// The count is a fingerprint of the search and the evaluation, the same on every machine.
/// No engine.toml is read unless --config names it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade bench --depth 16")]
pub struct Arguments {
    /// Plies to search each position to
    #[arg(long, default_value_t = 15, value_parser = value_parser!(i32).range(1..=64))]
    depth: i32,
    /// Search with these instructions: plain, sse2, avx2, avx512 or neon [default: the best]
    #[arg(long, value_name = "NAME", value_parser = vector_path)]
    vectors: Option<VectorPath>,
}

#[derive(Debug, thiserror::Error)]
#[error("this processor has {}", .0.join(", "))]
struct UnknownVectors(Vec<&'static str>);

fn vector_path(name: &str) -> Result<VectorPath, UnknownVectors> {
    let (names, paths): (Vec<_>, Vec<_>) = VectorPath::available().into_iter().unzip();
    let index = names.iter().position(|&known| known == name);
    index.map(|index| paths[index]).ok_or(UnknownVectors(names))
}

pub fn run(arguments: &Arguments, settings: &Settings) -> CliResult {
    let mut engine = Engine::new(settings)?;
    if let Some(path) = arguments.vectors {
        engine.use_vector_path(path);
    }
    warn(&engine.take_notices());
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for fen in POSITIONS.lines() {
        let game = Game::new(&Board::from_fen(fen).map_err(Failure::bad_input)?);
        let limits = Limits { depth: Some(arguments.depth), ..Limits::default() };
        engine.clear();
        let report = engine.search(Request::new(&game, limits), drop);
        writeln!(io::stdout(), "{:>9}  {fen}", report.nodes)?;
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    writeln!(io::stdout(), "{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64())?;
    Ok(())
}
