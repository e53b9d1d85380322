//! `rokade review`.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Write},
    num::NonZeroUsize,
    path::PathBuf,
};

use serde::Serialize;

use crate::{
    chess::{
        CastlingStyle, Colour,
        notation::pgn::{Ply, Record},
    },
    cli::{
        configuration::warn,
        effort::{self, Effort},
        failure::{CliResult, Failure},
        json::{self, MoveJson},
        page::{self, Notation},
        pgn_file, progress, review_view,
    },
    engine::Settings,
    review::{Analysts, Review, ReviewedMove, annotate},
};

/// A 40-move game then takes about ten seconds of processor time.
const DEFAULT_NODES: u64 = 200_000;

/// Find the mistakes in the games of a PGN file, and say why they are mistakes
///
/// Each position gets 200,000 nodes unless --nodes or --time is given. Exits with 1 if a game
/// could not be read; the others are still reviewed.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade review games.pgn --game 3 --output annotated.pgn")]
pub struct Arguments {
    /// The PGN file, or - for standard input
    file: PathBuf,
    /// Review only this game, counting from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    #[command(flatten)]
    effort: Effort,
    /// Write the games with annotations to this new PGN file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    notation: Notation,
}

pub fn run(arguments: &Arguments, settings: &Settings, threads: usize) -> CliResult {
    let analysts = Analysts::new(settings, threads)
        .map_err(|error| Failure::too_many_threads(threads, error))?;
    let output = arguments.output.as_deref().map(pgn_file::create).transpose()?;
    let mut review = FileReview { arguments, analysts, output, reviewed: 0 };
    let result = review.review_file();
    // An empty file would only stand in the way of the next try.
    if let Some(path) = arguments.output.as_ref().filter(|_| review.reviewed == 0) {
        drop(review);
        fs::remove_file(path).ok();
    }
    result
}

struct FileReview<'a> {
    arguments: &'a Arguments,
    analysts: Analysts,
    output: Option<File>,
    reviewed: usize,
}

impl FileReview<'_> {
    fn review_file(&mut self) -> CliResult {
        let (path, wanted) = (&self.arguments.file, self.arguments.game.map(NonZeroUsize::get));
        let unreadable =
            |cause: &dyn ToString| format!("cannot read {}: {}", path.display(), cause.to_string());
        let (mut count, mut has_bad_game) = (0, false);
        for game in pgn_file::open(path)?.take(wanted.unwrap_or(usize::MAX)) {
            count += 1;
            match game.map_err(|error| Failure::Failed(unreadable(&error)))? {
                _ if wanted.is_some_and(|wanted| wanted != count) => {}
                Ok(record) => self.review_game(record, count)?,
                Err(bad) => {
                    let left_out =
                        if self.output.is_some() { "; it is left out of the output" } else { "" };
                    warn(&[format!("{bad}{left_out}")]);
                    has_bad_game = true;
                }
            }
        }
        match count {
            0 => Err(Failure::Failed(unreadable(&"it holds no game"))),
            _ if wanted.is_some_and(|wanted| wanted > count) => {
                Err(pgn_file::no_such_game(path, count))
            }
            _ if has_bad_game => Err(Failure::Negative),
            _ => Ok(()),
        }
    }

    fn review_game(&mut self, mut record: Record, number: usize) -> CliResult {
        let plies = &record.main_line.plies;
        let limits = self.arguments.effort.limits().unwrap_or(effort::nodes(DEFAULT_NODES));
        let bar = progress::position_bar(0, plies.len() as u64 + 1)
            .with_message(format!("in game {number}"));
        let review =
            Review::of(&record.game_after(0), plies, &mut self.analysts, &limits, &|| bar.inc(1));
        bar.finish_and_clear();
        warn(&self.analysts.take_notices());

        let shown = if self.arguments.json {
            json::print(&GameJson::new(&record, &review, number))
        } else {
            self.show(&record, &review, number)
        };
        if let Some((file, path)) = self.output.as_mut().zip(self.arguments.output.as_ref()) {
            annotate(&mut record, &review);
            file.write_all(record.to_string().as_bytes())
                .map_err(|error| Failure::unwritable(path, error))?;
        }
        self.reviewed += 1;
        match shown.map_err(Failure::from) {
            // The file is still wanted whole, even if nobody reads along.
            Err(Failure::OutputClosed) if self.output.is_some() => Ok(()),
            other => other,
        }
    }

    fn show(&self, record: &Record, review: &Review, number: usize) -> io::Result<()> {
        let [white, black] =
            ["White", "Black"].map(|side| page::harmless(record.tag(side).unwrap_or("?")));
        let gap = if self.reviewed > 0 { "\n" } else { "" };
        page::say(&format!("{gap}Game {number}: {white} - {black}, {}\n", record.result))?;
        if review.moves.is_empty() {
            return page::say("It has no moves.");
        }
        review_view::chart(review)?;
        page::say("")?;
        for side in Colour::ALL {
            page::say(&format!("{side}: {}", review_view::summary(review, side)))?;
        }
        for reviewed in review.moves.iter().filter(|each| each.fault.is_some()) {
            page::say("")?;
            review_view::fault(reviewed, self.arguments.notation)?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct GameJson<'a> {
    game: usize,
    tags: BTreeMap<&'a str, &'a str>,
    accuracy: AccuracyJson,
    moves: Vec<ReviewedMoveJson>,
}

#[derive(Serialize)]
struct AccuracyJson {
    white: Option<f64>,
    black: Option<f64>,
}

#[derive(Serialize)]
struct ReviewedMoveJson {
    san: String,
    uci: String,
    centipawns: Option<i32>,
    mate: Option<i32>,
    chance: f64,
    best_move: Option<MoveJson>,
    judgement: Option<String>,
    reason: Option<String>,
    better_line: Option<Vec<String>>,
    refutation: Option<Vec<String>>,
}

impl<'a> GameJson<'a> {
    fn new(record: &'a Record, review: &Review, number: usize) -> Self {
        let [white, black] = Colour::ALL.map(|side| review.accuracy(side).map(to_tenths));
        let style =
            if record.is_chess960() { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
        let moves = record.main_line.plies.iter().zip(&review.moves);
        Self {
            game: number,
            tags: record.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect(),
            accuracy: AccuracyJson { white, black },
            moves: moves
                .map(|(ply, reviewed)| ReviewedMoveJson::new(ply, reviewed, style))
                .collect(),
        }
    }
}

impl ReviewedMoveJson {
    fn new(ply: &Ply, reviewed: &ReviewedMove, style: CastlingStyle) -> Self {
        let (board, fault) = (&reviewed.board, reviewed.fault.as_ref());
        let after = reviewed.played.map_or(*board, |played| board.after(played));
        Self {
            san: ply.san(board),
            uci: reviewed.played.map_or("0000".to_owned(), |played| played.uci(style)),
            centipawns: reviewed.after.centipawns(),
            mate: reviewed.after.mate(),
            chance: to_tenths(reviewed.after.chance(Colour::White)),
            best_move: reviewed.best.map(|best| MoveJson::new(board, best, style)),
            judgement: fault.map(|fault| fault.judgement.to_string()),
            reason: fault.and_then(|fault| fault.reason).map(|reason| reason.to_string()),
            better_line: fault.map(|fault| json::san_line(board, &fault.better_line)),
            refutation: fault.map(|fault| json::san_line(&after, &fault.refutation)),
        }
    }
}

fn to_tenths(percent: f64) -> f64 {
    (10.0 * percent).round() / 10.0
}
