//! EPD files: a position on each line, and for perft suites its counts after it.

use std::path::Path;

use super::failure::{CliResult, Failure};
use crate::{
    chess::{Board, MAX_PERFT_DEPTH},
    files,
    text::Quoted,
};

const MAX_FILE_BYTES: u64 = 256 << 20;

/// A file's text, kept whole because a board is ten times the size of its line.
pub struct EpdFile<'a> {
    path: &'a Path,
    text: String,
}

impl<'a> EpdFile<'a> {
    pub fn open(path: &'a Path) -> CliResult<Self> {
        let text = files::read_text(path, MAX_FILE_BYTES)
            .map_err(|error| Failure::unusable(path, error))?;
        let file = Self { path, text };
        if file.lines().next().is_none() {
            return Err(Failure::unusable(path, "it holds no position"));
        }
        Ok(file)
    }

    /// The lines that are neither blank nor comments, with their numbers.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..)
            .zip(self.text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    }

    pub fn fault(&self, line_number: usize, cause: &str) -> Failure {
        Failure::BadInput(format!("{}, line {line_number}: {cause}", self.path.display()))
    }
}

/// The four fields of a position and the two counters, if they are there.
pub fn position(line: &str) -> Result<Board, String> {
    let words = line.split(';').next().unwrap_or_default().split_whitespace().take(6).enumerate();
    let is_field =
        |(index, word): &(usize, &str)| *index < 4 || !word.starts_with(char::is_alphabetic);
    let fields: Vec<_> = words.take_while(is_field).map(|(_, word)| word).collect();
    Board::from_fen(&fields.join(" ")).map_err(|error| error.to_string())
}

/// The depths and leaf counts of a line such as `FEN ;D1 20 ;D2 400`.
pub fn perft_counts(line: &str) -> Result<Vec<(u8, u64)>, String> {
    let read = |entry: &str| {
        let (depth, leaves) = entry.strip_prefix(['D', 'd'])?.split_once(char::is_whitespace)?;
        Some((
            depth.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH)?,
            leaves.trim().parse().ok()?,
        ))
    };
    let entries = line.split(';').skip(1).map(str::trim).filter(|entry| !entry.is_empty());
    let counts = entries
        .map(|entry| {
            read(entry)
                .ok_or_else(|| format!("{} is not a count such as D2 400", Quoted::from(entry)))
        })
        .collect::<Result<Vec<_>, _>>()?;
    if counts.is_empty() {
        Err("there is no count such as ;D2 400 after the position".to_owned())
    } else {
        Ok(counts)
    }
}
