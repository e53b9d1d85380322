//! `rokade analyse`.

use std::{
    io::{self, Write},
    sync::Arc,
    time::Duration,
};

use clap::value_parser;
use serde_json::{Value, json};

use crate::{
    chess::{Board, CastlingStyle, Colour, Game},
    cli::{
        board_view,
        configuration::warn,
        failure::{CliResult, Failure},
        position::PositionArguments,
    },
    engine::{Command, Engine, Event, MAX_LINES, Search, Settings},
    search::{Bound, Limits, Line, MAX_PLY, Progress, Report},
};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
const MAX_SECONDS: f64 = 1e9;
/// What is left of an 80-column terminal for a line's moves.
const LINE_WIDTH: usize = 47;
/// Iterations that end sooner than this would only scroll the board away.
const QUIET_START: Duration = Duration::from_millis(100);

/// Find the best moves in a position
///
/// Scores are in pawns and, like the chances, from White's side. Ctrl-C gives the best so far.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade analyse --moves e4 c5 Nf3 --time 2 --lines 3")]
pub struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    /// Seconds to think [default: 5, unless --depth is given]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Plies to search
    #[arg(long, value_parser = value_parser!(i32).range(1..MAX_PLY as i64))]
    depth: Option<i32>,
    /// How many of the best moves to show [default: as in engine.toml, or 1]
    #[arg(long, value_parser = value_parser!(u32).range(1..=i64::from(MAX_LINES)))]
    lines: Option<u32>,
    /// Print only the result, as one JSON object
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, such as 10 or 0.5")
}

pub fn run(arguments: &Arguments, mut settings: Settings) -> CliResult {
    let game = arguments.position.game()?;
    settings.multi_pv = arguments.lines.unwrap_or(settings.multi_pv);
    settings.move_overhead_ms = 0;
    let engine = Engine::start(&settings)?;
    let move_time = arguments.time.or(arguments.depth.is_none().then_some(DEFAULT_TIME));
    let limits = Limits { depth: arguments.depth, move_time, ..Limits::default() };
    let search = Search::analysis(game.clone(), limits);
    let signals = Arc::clone(&search.signals);
    ctrlc::set_handler(move || signals.stop())
        .map_err(|error| Failure::Failed(error.to_string()))?;
    engine.send(Command::Evaluate(Box::new(*game.board())));
    engine.send(Command::Search(Box::new(search)));

    let mut table = (!arguments.json).then(|| ProgressTable::start(&game)).transpose()?;
    let mut terms = [0; 2];
    for event in &engine.events {
        match (event, &mut table) {
            (Event::Notice(notice), _) => warn(&[notice]),
            (Event::Evaluated { material, positional }, _) => terms = [material, positional],
            (Event::Progress(Progress::Report(report)), Some(table))
                if report.elapsed >= QUIET_START && report.best().bound == Bound::Exact =>
            {
                table.add(&report)?;
            }
            (Event::Searched(report), Some(table)) => return Ok(table.finish(&report, terms)?),
            (Event::Searched(report), None) => {
                return Ok(writeln!(io::stdout(), "{}", to_json(&game, &report, terms))?);
            }
            _ => {}
        }
    }
    Err(Failure::Failed("the search thread has ended".to_owned()))
}

struct ProgressTable<'a> {
    game: &'a Game,
    shown: Vec<Line>,
}

impl<'a> ProgressTable<'a> {
    fn start(game: &'a Game) -> io::Result<Self> {
        let (mut output, turn) = (anstream::stdout(), game.board().turn());
        board_view::draw(&mut output, game, turn, board_view::is_colourful())?;
        if let Some(outcome) = game.outcome() {
            writeln!(output, "\n{outcome}.")?;
        }
        if !game.board().legal_moves().is_empty() {
            writeln!(output, "\n{turn} to move. Scores and chances are White's.")?;
            writeln!(output, "depth   score   win draw loss   line")?;
        }
        Ok(Self { game, shown: Vec::new() })
    }

    fn add(&mut self, report: &Report) -> io::Result<()> {
        let (mut output, board) = (io::stdout().lock(), self.game.board());
        if self.shown.len() > 1 {
            writeln!(output)?;
        }
        for line in &report.lines {
            let [won, drawn, lost] =
                whites_chances(line, board).map(|permille| (permille + 5) / 10);
            let mut moves = board.numbered_san(&line.moves);
            while moves.len() > 1 && moves.join(" ").len() > LINE_WIDTH {
                moves.pop();
            }
            let (depth, score) = (line.depth, whites_score(line, board));
            writeln!(
                output,
                "{depth:>5} {score:>7}  {won:>3}% {drawn:>3}% {lost:>3}%   {}",
                moves.join(" ")
            )?;
        }
        self.shown.clone_from(&report.lines);
        Ok(())
    }

    fn finish(&mut self, report: &Report, terms: [i32; 2]) -> io::Result<()> {
        let board = self.game.board();
        if let Some(best) = report.best_move() {
            if self.shown != report.lines {
                self.add(report)?;
            }
            writeln!(
                io::stdout(),
                "\nBest move: {} ({})",
                board.san(best),
                whites_score(report.best(), board)
            )?;
        }
        let [material, positional] = terms.map(|centipawns| f64::from(centipawns) / 100.0);
        writeln!(io::stdout(), "As it stands: material {material:+.2}, positional {positional:+.2}")
    }
}

fn whites_score(line: &Line, board: &Board) -> String {
    let sign = board.turn().sign();
    match line.score.mate_moves() {
        Some(moves) => format!("#{}", sign * moves),
        None if line.score.is_decisive() => {
            if sign * line.score.0 > 0 { "won" } else { "lost" }.to_owned()
        }
        None => format!("{:+.2}", f64::from(sign * line.score.0) / 100.0),
    }
}

fn whites_chances(line: &Line, board: &Board) -> [u32; 3] {
    let [won, drawn, lost] = line.chances(board);
    if board.turn() == Colour::White { [won, drawn, lost] } else { [lost, drawn, won] }
}

fn to_json(game: &Game, report: &Report, [material, positional]: [i32; 2]) -> Value {
    let board = game.board();
    let sign = board.turn().sign();
    let describe = |line: &Line| {
        let mut continued = Game::new(board);
        line.moves.iter().for_each(|&chess_move| continued.play(chess_move));
        let mate = line.score.mate_moves();
        json!({
            "depth": line.depth,
            "centipawns": mate.is_none().then_some(sign * line.score.0),
            "mate": mate.map(|moves| sign * moves),
            "exact": line.bound == Bound::Exact,
            "tablebase": line.is_from_tablebases || mate.is_none() && line.score.is_decisive(),
            "wdl": whites_chances(line, board),
            "uci": line.moves.iter().map(|each| each.uci(CastlingStyle::Standard)).collect::<Vec<_>>(),
            "san": continued.history().map(|(before, each)| before.san(each)).collect::<Vec<_>>(),
        })
    };
    json!({
        "fen": board.fen(CastlingStyle::Standard),
        "outcome": game.outcome().map(|outcome| outcome.to_string()),
        "best_move": report.best_move().map(|best| json!({ "uci": best.uci(CastlingStyle::Standard), "san": board.san(best) })),
        "lines": report.lines.iter().filter(|line| !line.moves.is_empty()).map(describe).collect::<Vec<_>>(),
        "material": material,
        "positional": positional,
        "nodes": report.nodes,
        "time_ms": report.elapsed.as_millis() as u64,
    })
}
