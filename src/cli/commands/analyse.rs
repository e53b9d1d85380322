//! `rokade analyse`.

use std::{
    io::{self, Write},
    sync::Arc,
    time::Duration,
};

use clap::value_parser;
use serde::Serialize;

use crate::{
    chess::{Board, CastlingStyle, Colour, Game, Move, notation::move_words},
    cli::{
        board_view::Diagram,
        configuration::warn,
        effort::{self, Effort},
        failure::{CliResult, Failure},
        json::{self, MoveJson},
        position::PositionArguments,
        terminal,
        wording::Wording,
    },
    engine::{EngineEvent, EngineThread, MAX_LINES, Settings, Task},
    review::Standing,
    search::{Bound, Limits, Line, MAX_PLY, Progress, Report, Request},
    words::{Words, capitalised, text},
};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// Iterations that end sooner than this would only scroll the board away.
const QUIET_START: Duration = Duration::from_millis(100);

/// Find the best moves in a position
///
/// Scores are in pawns and, like the chances, from White's side. It thinks for five seconds
/// unless --time, --nodes or --depth is given. Ctrl-C gives the best so far.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade analyse --moves e4 c5 Nf3 --time 2 --lines 3", mut_arg("from", |from| from.visible_alias("pgn")))]
pub struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    #[command(flatten)]
    effort: Effort,
    /// Plies to search
    #[arg(long, value_parser = value_parser!(i32).range(1..MAX_PLY as i64))]
    depth: Option<i32>,
    /// How many of the best moves to show [default: as in engine.toml, or 1]
    #[arg(long, value_parser = value_parser!(u32).range(1..=i64::from(MAX_LINES)))]
    lines: Option<u32>,
    /// Choose only among these moves
    #[arg(long, num_args = 1.., value_name = "MOVE")]
    searchmoves: Vec<String>,
    /// Print only the result, as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    wording: Wording,
}

pub fn run(arguments: &Arguments, mut settings: Settings) -> CliResult {
    let words = arguments.wording.words();
    let game = arguments.position.game(words)?;
    let moves = read_candidates(&game, &arguments.searchmoves.join(" "), words)?;
    settings.multi_pv = arguments.lines.unwrap_or(settings.multi_pv);
    settings.move_overhead_ms = 0;
    let engine = EngineThread::start(&settings)?;
    let default =
        if arguments.depth.is_some() { Limits::default() } else { effort::time(DEFAULT_TIME) };
    let limits = Limits { depth: arguments.depth, ..arguments.effort.limits().unwrap_or(default) };
    let request = Request { search_moves: moves, ..Request::owned(&game, limits) };
    let signals = Arc::clone(&request.signals);
    terminal::on_ctrl_c(move || signals.stop())?;
    engine.send(Task::Evaluate(Box::new(*game.board())));
    engine.send(Task::Search(Box::new(request)));

    let mut table = (!arguments.json).then(|| ProgressTable::start(&game, words)).transpose()?;
    let mut terms = [0; 2];
    for event in &engine.events {
        match (event, &mut table) {
            (EngineEvent::Notice(notice), _) => warn(&[notice]),
            (EngineEvent::Evaluated { material, positional }, _) => terms = [material, positional],
            (EngineEvent::Progress(Progress::Report(report)), Some(table))
                if report.elapsed >= QUIET_START && report.best().bound == Bound::Exact =>
            {
                table.add(&report)?;
            }
            (EngineEvent::Searched(report), Some(table)) => {
                return Ok(table.finish(&report, terms)?);
            }
            (EngineEvent::Searched(report), None) => {
                return Ok(json::print(&AnalysisJson::new(&game, &report, terms))?);
            }
            _ => {}
        }
    }
    Err(Failure::Failed("the search thread has ended".to_owned()))
}

fn read_candidates(game: &Game, list: &str, words: Words) -> CliResult<Vec<Move>> {
    let moves = move_words(list).map(|word| game.read_typed(word, list));
    moves
        .collect::<Result<_, _>>()
        .map_err(|error| Failure::bad_input(format!("--searchmoves: {}", words.move_error(&error))))
}

struct ProgressTable<'a> {
    words: Words,
    game: &'a Game,
    shown: Vec<Line>,
}

impl<'a> ProgressTable<'a> {
    fn start(game: &'a Game, words: Words) -> io::Result<Self> {
        let (mut output, side) = (io::stdout(), game.board().turn());
        Diagram { game, viewer: side, targets: &[], words }.draw()?;
        if let Some(outcome) = game.outcome() {
            writeln!(output, "\n{}.", words.outcome(outcome))?;
        }
        if !game.board().legal_moves().is_empty() {
            writeln!(output, "\n{}", capitalised(&text!(words, "analyse-turn", side)))?;
            writeln!(output, "{}", text!(words, "analyse-heading"))?;
        }
        Ok(Self { words, game, shown: Vec::new() })
    }

    fn add(&mut self, report: &Report) -> io::Result<()> {
        let (mut output, board, words) = (io::stdout().lock(), self.game.board(), self.words);
        if self.shown.len() > 1 {
            writeln!(output)?;
        }
        for line in &report.lines {
            let width = words.percent(100.0).chars().count() + 1;
            let chances = whites_chances(line, board).map(|permille| {
                format!("{:>width$}", words.percent(f64::from((permille + 5) / 10)))
            });
            let (depth, score) = (line.depth, words.score(Standing::scaled(line, board)));
            let figures = format!("{depth:>5} {score:>7} {}   ", chances.concat());
            writeln!(output, "{}", terminal::beside(&figures, &words.line(board, &line.moves)))?;
        }
        self.shown.clone_from(&report.lines);
        Ok(())
    }

    fn finish(&mut self, report: &Report, terms: [i32; 2]) -> io::Result<()> {
        let (board, words) = (self.game.board(), self.words);
        if let Some(best) = report.best_move() {
            if self.shown != report.lines {
                self.add(report)?;
            }
            let score = words.score(Standing::scaled(report.best(), board));
            writeln!(
                io::stdout(),
                "\n{}",
                text!(words, "analyse-best", move = words.san(board, best), score)
            )?;
        }
        let [material, positional] = terms.map(|centipawns| words.pawns(centipawns));
        writeln!(io::stdout(), "{}", text!(words, "analyse-terms", material, positional))
    }
}

fn whites_chances(line: &Line, board: &Board) -> [u32; 3] {
    let [won, drawn, lost] = line.chances(board);
    if board.turn() == Colour::White { [won, drawn, lost] } else { [lost, drawn, won] }
}

#[derive(Serialize)]
struct AnalysisJson {
    fen: String,
    outcome: Option<String>,
    best_move: Option<MoveJson>,
    lines: Vec<LineJson>,
    material: i32,
    positional: i32,
    nodes: u64,
    time_ms: u128,
}

#[derive(Serialize)]
struct LineJson {
    depth: i32,
    centipawns: Option<i32>,
    mate: Option<i32>,
    exact: bool,
    tablebase: bool,
    wdl: [u32; 3],
    uci: Vec<String>,
    san: Vec<String>,
}

impl AnalysisJson {
    fn new(game: &Game, report: &Report, [material, positional]: [i32; 2]) -> Self {
        let (board, style) = (game.board(), CastlingStyle::Standard);
        let describe = |line: &Line| {
            let standing = Standing::scaled(line, board);
            LineJson {
                depth: line.depth,
                centipawns: standing.centipawns(),
                mate: standing.mate(),
                exact: line.bound == Bound::Exact,
                tablebase: line.is_from_tablebases || matches!(standing, Standing::Won { .. }),
                wdl: whites_chances(line, board),
                uci: line.moves.iter().map(|each| each.uci(style)).collect(),
                san: json::san_line(board, &line.moves),
            }
        };
        Self {
            fen: board.fen(style),
            outcome: game.outcome().map(|outcome| Words::english().outcome(outcome)),
            best_move: report.best_move().map(|best| MoveJson::new(board, best, style)),
            lines: report
                .lines
                .iter()
                .filter(|line| !line.moves.is_empty())
                .map(describe)
                .collect(),
            material,
            positional,
            nodes: report.nodes,
            time_ms: report.elapsed.as_millis(),
        }
    }
}
