//! EPD files: their lines, and errors that name the line.

use std::{fmt::Display, path::Path};

use super::{
    configuration::warn,
    failure::{CliResult, Failure},
};
use crate::{
    chess::{Board, notation::epd::Epd},
    io::files,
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

    /// A line's position. Rights that had to be dropped are named on stderr.
    pub fn board(&self, line_number: usize, line: &str) -> CliResult<Board> {
        let (board, remarks) =
            Epd::split(line).board().map_err(|cause| self.failure(line_number, cause))?;
        warn(&remarks.iter().map(|remark| self.at_line(line_number, remark)).collect::<Vec<_>>());
        Ok(board)
    }

    pub fn failure(&self, line_number: usize, cause: impl Display) -> Failure {
        Failure::BadInput(self.at_line(line_number, cause))
    }

    pub fn at_line(&self, number: usize, sentence: impl Display) -> String {
        format!("{}, line {number}: {sentence}", self.path.display())
    }
}
