//! `rokade perft`.

use std::{
    cell::OnceCell,
    io::{self, Write},
    path::{Path, PathBuf},
    time::Instant,
};

use clap::value_parser;

use crate::{
    chess::{
        Board, CastlingStyle, MAX_PERFT_DEPTH,
        notation::epd::{self, Epd, EpdError},
        perft, perft_by_move,
    },
    cli::{
        epd::EpdFile,
        failure::{CliResult, Failure},
        position::read_fen,
    },
    words::Words,
};

/// Count the legal move sequences from a position, or check a suite of such counts
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  rokade perft 5\n  rokade perft 6 '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -'\n  rokade perft 4 --suite perft.epd"
)]
pub struct Arguments {
    /// Plies to count; with a suite, the deepest count to check [default with a suite: all]
    #[arg(required_unless_present = "suite", value_parser = value_parser!(u8).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: Option<u8>,
    /// The position, in quotes [default: the starting position]
    #[arg(conflicts_with = "suite")]
    fen: Option<String>,
    /// A file of lines such as `FEN ;D1 20 ;D2 400`. Exits with 1 if a count differs
    #[arg(long, value_name = "FILE")]
    suite: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> CliResult {
    let depth = arguments.depth.unwrap_or(MAX_PERFT_DEPTH);
    match &arguments.suite {
        Some(path) => check_suite(path, depth),
        None => count(&read_fen(arguments.fen.as_deref(), Words::english())?, depth),
    }
}

fn count(board: &Board, depth: u8) -> CliResult {
    let started = Instant::now();
    let failure = OnceCell::new();
    let leaves = perft_by_move(board, depth, &|| failure.get().is_some(), |chess_move, leaves| {
        let printed =
            writeln!(io::stdout(), "{}: {leaves}", chess_move.uci(CastlingStyle::Standard));
        if let Err(error) = printed {
            failure.get_or_init(|| error);
        }
    });
    let leaves = failure.into_inner().map_or(Ok(leaves.unwrap_or_default()), Err)?;
    let speed = leaves as f64 / started.elapsed().as_secs_f64().max(1e-9);
    Ok(writeln!(io::stdout(), "\nNodes per second: {speed:.0}\nNodes searched: {leaves}")?)
}

fn check_suite(path: &Path, max_depth: u8) -> CliResult {
    let file = EpdFile::open(path)?;
    let counts = |number, line| {
        let board = Epd::split(line).board().map_err(EpdError::from);
        let counts = board.and_then(|_| epd::perft_counts(line));
        counts.map_err(|cause| file.failure(number, cause))
    };
    // A bad last line should not wait for an hour of counting.
    file.lines().try_for_each(|(number, line)| counts(number, line).map(drop))?;

    let (mut checked, mut wrong) = (0, 0);
    for (number, line) in file.lines() {
        let (board, counts) = (file.board(number, line)?, counts(number, line)?);
        for (depth, expected) in counts.into_iter().filter(|&(depth, _)| depth <= max_depth) {
            let leaves = perft(&board, depth);
            checked += 1;
            if leaves != expected {
                wrong += 1;
                writeln!(
                    io::stdout(),
                    "line {number}, depth {depth}: counted {leaves}, expected {expected}"
                )?;
            }
        }
    }
    if checked == 0 {
        return Err(Failure::unusable(
            path,
            format!("it has no count of depth {max_depth} or less"),
        ));
    }
    writeln!(
        io::stdout(),
        "{} of {checked} counts match, in {} positions",
        checked - wrong,
        file.lines().count()
    )?;
    if wrong == 0 { Ok(()) } else { Err(Failure::Negative) }
}
