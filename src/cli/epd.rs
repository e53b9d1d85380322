//! EPD files: a position on each line, and for perft suites its counts after it.

use std::path::Path;

use super::{
    configuration::warn,
    failure::{CliResult, Failure},
};
use crate::{
    chess::{Board, MAX_PERFT_DEPTH},
    io::{files, text::Quoted},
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
        let (board, remarks) = position(line).map_err(|cause| self.fault(line_number, &cause))?;
        warn(&remarks.iter().map(|remark| self.at_line(line_number, remark)).collect::<Vec<_>>());
        Ok(board)
    }

    pub fn fault(&self, line_number: usize, cause: &str) -> Failure {
        Failure::BadInput(self.at_line(line_number, cause))
    }

    fn at_line(&self, number: usize, sentence: &str) -> String {
        format!("{}, line {number}: {sentence}", self.path.display())
    }
}

/// The words before the first `;` or `#`: the four fields of a position with the two counters, if they are
/// there, and then any others.
fn split_head(line: &str) -> (Vec<&str>, Vec<&str>) {
    let mut fields: Vec<_> =
        line.split([';', '#']).next().unwrap_or_default().split_whitespace().collect();
    let is_field =
        |(index, word): &(usize, &&str)| *index < 4 || !word.starts_with(char::is_alphabetic);
    let others = fields.split_off(fields.iter().enumerate().take(6).take_while(is_field).count());
    (fields, others)
}

/// The board, and a sentence for each right that had to be dropped.
pub fn position(line: &str) -> Result<(Board, Vec<String>), String> {
    Board::from_fen_with_remarks(&split_head(line).0.join(" ")).map_err(|error| error.to_string())
}

/// The depths and leaf counts of a line such as `FEN ;D1 20 ;D2 400`.
pub fn perft_counts(line: &str) -> Result<Vec<(u8, u64)>, String> {
    if let Some(&word) = split_head(line).1.first() {
        return Err(format!("expected ';' after the position, not {}", Quoted::from(word)));
    }
    let read = |entry: &str| {
        let (depth, leaves) = entry.strip_prefix(['D', 'd'])?.split_once(char::is_whitespace)?;
        Some((
            depth.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH)?,
            leaves.strip_suffix(".0").unwrap_or(leaves).trim().parse().ok()?,
        ))
    };
    let uncommented = line.split('#').next().unwrap_or_default();
    let entries = uncommented.split(';').skip(1).map(str::trim).filter(|entry| !entry.is_empty());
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
