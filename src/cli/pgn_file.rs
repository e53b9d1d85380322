//! The PGN files that subcommands read, and the new files that they write for people.

use std::{
    fs::File,
    io::{self, Read},
    num::NonZeroUsize,
    path::Path,
};

use super::{
    configuration::warn,
    failure::{CliResult, Failure},
};
use crate::{
    chess::notation::pgn::{Reader, Record},
    io::files,
    review::GameName,
    words::{Words, text},
};

/// Finds out, without opening it, whether [`open`] is likely to work.
pub fn check_readable(path: &Path, words: Words) -> CliResult {
    match path.metadata() {
        _ if is_dash(path) => Ok(()),
        Ok(found) if found.is_dir() => Err(unusable(path, &text!(words, "file-is-folder"), words)),
        found => found.map(drop).map_err(|error| unusable(path, &words.file_error(&error), words)),
    }
}

/// The games of a file, or of stdin for `-`.
pub fn open(path: &Path, words: Words) -> CliResult<Reader<Box<dyn Read>>> {
    check_readable(path, words)?;
    if is_dash(path) {
        return Ok(Reader::new(Box::new(io::stdin())));
    }
    let file =
        File::open(path).map_err(|error| unusable(path, &words.file_error(&error), words))?;
    Ok(Reader::new(Box::new(file)))
}

/// One game of a file, and whether anything follows it.
pub fn read_game(path: &Path, number: NonZeroUsize, words: Words) -> CliResult<(Record, bool)> {
    let (mut games, mut count) = (open(path, words)?, 0);
    while let Some(game) = games.next() {
        let game = game.map_err(|error| unusable(path, &words.file_error(&error), words))?;
        count += 1;
        if count == number.get() {
            let record = game.map_err(|bad| unusable(path, &words.bad_game(&bad, None), words))?;
            let name = GameName { file: None, number: count };
            warn(&record.flaws.iter().map(|flaw| words.flaw(flaw, &name)).collect::<Vec<_>>());
            return Ok((record, games.next().is_some()));
        }
    }
    Err(no_such_game(path, count, words))
}

pub fn no_such_game(path: &Path, count: usize, words: Words) -> Failure {
    let id = if count == 0 { "file-no-game" } else { "file-last-game" };
    unusable(path, &text!(words, id, number = count), words)
}

/// Finds out early whether a new file can be made. One that is there is never touched.
pub fn check_new(path: &Path, words: Words) -> CliResult {
    if is_dash(path) {
        return Err(unusable(path, &text!(words, "file-is-dash"), words));
    }
    files::check_creatable(path).map_err(|error| unusable(path, &words.file_error(&error), words))
}

pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn unusable(path: &Path, cause: &str, words: Words) -> Failure {
    Failure::BadInput(text!(words, "file-unusable", file = name(path), cause))
}

pub fn unwritable(path: &Path, error: &io::Error, words: Words) -> String {
    text!(words, "file-unwritable", file = name(path), cause = words.file_error(error))
}

pub fn name(path: &Path) -> String {
    path.display().to_string()
}
