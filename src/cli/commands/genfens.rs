//! `rokade genfens`, which makes openings for `OpenBench`.

use std::{
    ffi::OsString,
    io::{self, Write},
    path::Path,
};

use fastrand::Rng;

use crate::{
    arena::{OpeningKind, random_opening},
    chess::{Board, CastlingStyle},
    cli::{
        epd::EpdFile,
        failure::{CliResult, Failure},
    },
    eval::{EvalConfig, Network},
    search::Searcher,
};

const USAGE: &str = "write it as: genfens COUNT seed SEED book None|FILE [chess960]";
const CHESS960_MARKS: [&str; 3] = ["FRC", "960", "FISCHER"];
/// Starts to try for one opening before giving up on a book whose games are all over.
const MAX_STARTS: usize = 100;

/// Print random, roughly level openings, as a distributed test asks for them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade genfens 100 seed 7 book None")]
pub struct Arguments {
    /// How many openings
    count: u64,
    /// seed SEED, book None or an EPD file to start from, and chess960 for random arrays
    words: Vec<String>,
}

/// `OpenBench` passes the whole command as one argument, and `quit` as another.
pub fn split_single_argument(arguments: Vec<OsString>) -> Vec<OsString> {
    match arguments.get(1).and_then(|argument| argument.to_str()) {
        Some(command)
            if command.starts_with("genfens ")
                && arguments[2..].iter().all(|rest| rest == "quit") =>
        {
            arguments[..1]
                .iter()
                .cloned()
                .chain(command.split_whitespace().map(OsString::from))
                .collect()
        }
        _ => arguments,
    }
}

pub fn run(arguments: &Arguments) -> CliResult {
    let (mut seed, mut book, mut chess960) = (0, None, false);
    let mut words = arguments.words.iter().map(String::as_str);
    while let Some(word) = words.next() {
        let misuse = || Failure::BadInput(format!("genfens cannot read its '{word}'; {USAGE}"));
        match word {
            "seed" => seed = words.next().and_then(|seed| seed.parse().ok()).ok_or_else(misuse)?,
            "book" => book = Some(words.next().ok_or_else(misuse)?).filter(|&book| book != "None"),
            "chess960" => chess960 = true,
            _ => return Err(misuse()),
        }
    }
    // `OpenBench` plays Chess960 if, and only if, the book's name says so.
    chess960 |= book.is_some_and(names_chess960);
    let book = book.map(|path| EpdFile::open(Path::new(path))).transpose()?;
    let book_lines: Vec<_> = book.iter().flat_map(EpdFile::lines).collect();

    let mut random = Rng::with_seed(seed);
    let mut searcher = Searcher::new(1, EvalConfig::with_network(Some(Network::embedded())))?;
    let mut next_opening = || -> CliResult<Board> {
        for _ in 0..MAX_STARTS {
            let kind = match book.as_ref().zip(random.choice(&book_lines)) {
                Some((file, &(number, line))) => OpeningKind::From(&file.board(number, line)?),
                None if chess960 => OpeningKind::Chess960,
                None => OpeningKind::From(&Board::start()),
            };
            if let Some(opening) = random_opening(kind, &mut random, &mut searcher) {
                return Ok(opening);
            }
        }
        Err(Failure::bad_input("no game can be played from the book's positions"))
    };
    let style = if chess960 { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
    for _ in 0..arguments.count {
        writeln!(io::stdout(), "info string genfens {}", next_opening()?.fen(style))?;
    }
    Ok(())
}

fn names_chess960(book: &str) -> bool {
    let name = Path::new(book).file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    CHESS960_MARKS.iter().any(|mark| name.contains(mark))
}
