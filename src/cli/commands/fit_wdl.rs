//! `rokade fit-wdl`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::train::read_all_games;
use crate::{
    cli::{
        configuration::{load_network, warn},
        failure::{CliResult, Failure},
    },
    eval::Network,
    io::files,
    train::WdlCounts,
};

/// Games that were cut off spoil the fit once there is one for so many games.
const GAMES_PER_CUT_OFF_ONE: u64 = 10;

/// Fit the win/draw/loss model to games, and see how well a network's own model does
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade fit-wdl deep.vf match.pgn --network my.nnue --write")]
pub struct Arguments {
    /// Game files from `selfplay --as-in-matches`, or PGN with scores
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The network that played them [default: the embedded one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Store the new model in that network's file; this needs 100 games or more
    #[arg(long, requires = "network")]
    write: bool,
}

pub fn run(arguments: &Arguments) -> CliResult {
    let network = match &arguments.network {
        Some(path) => load_network(path)?,
        None => Network::clone(&Network::embedded()),
    };
    let mut counts = WdlCounts::default();
    read_all_games(
        &arguments.games,
        network.chances(),
        &mut |record| {
            counts.add(record);
            Ok(())
        },
        |remark| warn(&[remark]),
    )?;
    if counts.positions() == 0 {
        return Err(Failure::bad_input("the files hold no position"));
    }
    if let Some(doubt) = doubt(&counts) {
        if arguments.write {
            return Err(Failure::bad_input(format!("the model is not stored: {doubt}")));
        }
        warn(&[format!("the fit is not to be trusted: {doubt}")]);
    }
    let model = counts.fit();
    let [predicted, real] = counts.draw_shares(network.chances()).map(|share| 100.0 * share);
    if let Some(path) = arguments.network.as_ref().filter(|_| arguments.write) {
        files::replace(path, &network.with_chances(model).to_bytes())
            .map_err(|error| Failure::unwritable(path, error))?;
    }
    let (positions, loss) = (counts.positions(), counts.negative_log_likelihood(model));
    let [even_empty, even_full, spread_empty, spread_full] = model.to_numbers();
    writeln!(
        io::stdout(),
        "{positions} positions, mean negative log-likelihood {loss:.4}\n\
         Midpoint: {even_empty} centipawns on an empty board, {even_full} at the start\n\
         Spread: {spread_empty} centipawns on an empty board, {spread_full} at the start\n\
         In {} games, the network's model expected {predicted:.1}% of the positions to end in a \
         draw, and {real:.1}% did",
        counts.games
    )?;
    Ok(())
}

/// Why these games would give a wrong model.
fn doubt(&WdlCounts { games, cut_off, .. }: &WdlCounts) -> Option<String> {
    if cut_off * GAMES_PER_CUT_OFF_ONE > games {
        Some(format!(
            "{cut_off} of the {games} games were cut off or won early; play them with \
             `selfplay --as-in-matches`, or let a match resign later"
        ))
    } else {
        let least = WdlCounts::LEAST_GAMES;
        (games < least).then(|| format!("it needs {least} games, and has {games}"))
    }
}
