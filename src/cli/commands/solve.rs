//! `rokade solve`.

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use crate::{
    chess::{
        Game, Move,
        notation::epd::{Epd, EpdError},
    },
    cli::{
        configuration::warn,
        effort::{self, Effort},
        epd::EpdFile,
        failure::{CliResult, Failure},
        terminal::harmless,
        wording::Notation,
    },
    engine::{Engine, Settings},
    search::{Limits, Line, Progress, Request},
    words::Words,
};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Run a test suite in EPD, with best moves (bm), moves to avoid (am) or mates (dm)
///
/// Each position gets a second unless --nodes or --time is given. Exits with 1 if a line could
/// not be read; the others are still tried.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade solve tactics.epd --nodes 1000000")]
pub struct Arguments {
    /// The EPD file
    file: PathBuf,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    notation: Notation,
}

pub fn run(arguments: &Arguments, settings: Settings) -> CliResult {
    let path = &arguments.file;
    let file = EpdFile::open(path)?;
    let limits = arguments.effort.limits().unwrap_or(effort::time(DEFAULT_TIME));
    let mut engine = Engine::new(&Settings { multi_pv: 1, move_overhead_ms: 0, ..settings })?;
    let (mut solved, mut tried, mut unreadable) = (0, 0, 0);
    for (number, line) in file.lines() {
        match Problem::read(line, number) {
            Ok(problem) => {
                let found = problem.search(&mut engine, &limits);
                warn(&engine.take_notices());
                writeln!(
                    io::stdout(),
                    "{}",
                    problem.describe(&found, arguments.notation.in_english())
                )?;
                solved += usize::from(problem.is_solved_by(&found));
                tried += 1;
            }
            Err(cause) => {
                warn(&[file.at_line(number, cause)]);
                unreadable += 1;
            }
        }
    }
    if tried == 0 {
        return Err(Failure::unusable(path, "it holds no position that can be tried"));
    }
    writeln!(io::stdout(), "solved {solved} of {tried}")?;
    if unreadable == 0 { Ok(()) } else { Err(Failure::Negative) }
}

/// A position, and the conditions that a solution must all meet.
struct Problem {
    name: String,
    game: Game,
    best: Vec<Move>,
    avoid: Vec<Move>,
    /// Moves until mate; negative if the side to move is mated.
    mate: Option<i32>,
}

impl Problem {
    fn read(line: &str, number: usize) -> Result<Self, EpdError> {
        let epd = Epd::split(line);
        let (game, remarks) = epd.game()?;
        warn(&remarks);
        epd.check_operations()?;
        let operands = |opcode| epd.all(opcode).flatten().map(String::as_str);
        // Mate suites write a mate in three as `bm #3`.
        let is_mate = |word: &str| word.starts_with('#');
        // Two lists of best moves could mean a move of either, or one that is in both.
        if epd.all("bm").filter(|words| !words.iter().all(|word| is_mate(word))).count() > 1 {
            return Err(EpdError::Repeated("bm"));
        }
        let read_move = |word| game.read_typed(word, "");
        let best: Vec<_> = operands("bm")
            .filter(|word| !is_mate(word))
            .map(read_move)
            .collect::<Result<_, _>>()?;
        let avoid: Vec<_> = operands("am").map(read_move).collect::<Result<_, _>>()?;
        let mut mate = None;
        for word in operands("dm").chain(operands("bm").filter(|word| is_mate(word))) {
            let moves = word.trim_start_matches('#').parse().ok().filter(|&moves: &i32| moves != 0);
            let moves = moves.ok_or_else(|| EpdError::MateLength(word.into()))?;
            if mate.replace(moves).is_some_and(|other| other != moves) {
                return Err(EpdError::Repeated("the length of the mate"));
            }
        }
        if best.is_empty() && avoid.is_empty() && mate.is_none() {
            return Err(EpdError::NothingToTest);
        }
        let name = operands("id").next().map_or_else(|| format!("line {number}"), harmless);
        Ok(Self { name, game, best, avoid, mate })
    }

    fn search(&self, engine: &mut Engine, limits: &Limits) -> Line {
        engine.clear();
        let request = Request::new(&self.game, limits.clone());
        // A mate that has been found stays found, unlike a best move.
        let stop_at_mate = |progress| {
            if let Progress::Report(report) = progress
                && self.mate.is_some_and(i32::is_positive)
                && self.is_solved_by(report.best())
            {
                request.signals.stop();
            }
        };
        engine.search(request.clone(), stop_at_mate).best().clone()
    }

    fn is_solved_by(&self, line: &Line) -> bool {
        let Some(chosen) = line.moves.first() else { return false };
        let is_as_short = |wanted: i32, found: i32| {
            wanted.signum() == found.signum() && found.unsigned_abs() <= wanted.unsigned_abs()
        };
        (self.best.is_empty() || self.best.contains(chosen))
            && !self.avoid.contains(chosen)
            && self.mate.is_none_or(|wanted| {
                line.score.mate_moves().is_some_and(|found| is_as_short(wanted, found))
            })
    }

    fn describe(&self, line: &Line, words: Words) -> String {
        let names = |moves: &[Move]| -> Vec<_> {
            moves.iter().map(|&each| words.san(self.game.board(), each)).collect()
        };
        let chosen = line
            .moves
            .first()
            .map_or("no move".to_owned(), |&first| words.san(self.game.board(), first));
        let mate = line.score.mate_moves().map(|moves| format!(", mate in {moves}"));
        let found = format!("{}: {chosen}{}", self.name, mate.unwrap_or_default());
        if self.is_solved_by(line) {
            return format!("ok      {found}");
        }
        let wishes = [
            (!self.best.is_empty()).then(|| names(&self.best).join(" or ")),
            (!self.avoid.is_empty()).then(|| format!("not {}", names(&self.avoid).join(" or "))),
            self.mate.map(|moves| format!("mate in {moves}")),
        ];
        format!(
            "failed  {found}; wanted {}",
            wishes.into_iter().flatten().collect::<Vec<_>>().join(", ")
        )
    }
}
