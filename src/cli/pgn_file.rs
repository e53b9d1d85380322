//! The PGN files that subcommands read and create.

use std::{
    fs::File,
    io::{self, Read},
    num::NonZeroUsize,
    path::Path,
};

use super::failure::{CliResult, Failure};
use crate::chess::notation::pgn::{Reader, Record};

/// The games of a file, or of stdin for `-`.
pub fn open(path: &Path) -> CliResult<Reader<Box<dyn Read>>> {
    if path == Path::new("-") {
        return Ok(Reader::new(Box::new(io::stdin())));
    }
    if path.is_dir() {
        return Err(Failure::unusable(path, "it is a folder"));
    }
    Ok(Reader::new(Box::new(File::open(path).map_err(|error| Failure::unusable(path, error))?)))
}

/// One game of a file, and whether anything follows it.
pub fn read_game(path: &Path, number: NonZeroUsize) -> CliResult<(Record, bool)> {
    let (mut games, mut count) = (open(path)?, 0);
    while let Some(game) = games.next() {
        let game = game.map_err(|error| Failure::unusable(path, error))?;
        count += 1;
        if count == number.get() {
            let record = game.map_err(|bad| Failure::unusable(path, bad))?;
            return Ok((record, games.next().is_some()));
        }
    }
    Err(no_such_game(path, count))
}

pub fn no_such_game(path: &Path, count: usize) -> Failure {
    match count {
        0 => Failure::unusable(path, "it holds no game"),
        _ => Failure::unusable(path, format!("its last game is number {count}")),
    }
}

/// Never touches a file that is there.
pub fn create(path: &Path) -> CliResult<File> {
    if path == Path::new("-") {
        return Err(Failure::unusable(path, "PGN is not written to standard output; name a file"));
    }
    File::create_new(path).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            Failure::unusable(path, "it exists already; choose a new name")
        }
        _ => Failure::unusable(path, error),
    })
}
