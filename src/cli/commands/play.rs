//! `rokade play`.

use std::{
    fs::File,
    io::{self, IsTerminal, Write},
    path::PathBuf,
    time::SystemTime,
};

use clap::{ValueEnum, value_parser};

use crate::{
    chess::{
        Colour, Game, Move, MoveError, Square,
        notation::pgn::{Ending, Record},
    },
    cli::{
        board_view,
        configuration::warn,
        failure::{CliResult, Failure},
        position::read_fen,
    },
    engine::{Command, ENGINE_NAME, Engine, Event, Search, Settings},
    eval::PieceValues,
    io::{files, input, text},
    search::{ELO_RANGE, Limits},
};

const BEGINNER_ELO: u32 = 600;
/// A hint is at full strength, and takes about a fifth of a second.
const HINT_NODES: u64 = 300_000;
const TEXT_WIDTH: usize = 78;
const COMMANDS: [&str; 7] = ["moves", "hint", "undo", "board", "resign", "quit", "help"];
const HELP: &str = "\
Type a move, such as e4, Nf3, e2e4 or O-O. To promote, add the piece: e8=Q.
  moves      list your legal moves; 'moves g1' lists those of one piece
  hint       suggest a move
  undo       take back your last move
  board      show the board again
  resign     give up
  quit       leave the game unfinished";

/// Play a game against Rokade in the terminal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade play --colour black --elo 1200 --pgn game.pgn")]
pub struct Arguments {
    /// Your side [default: the side to move]
    #[arg(long, alias = "color", ignore_case = true)]
    colour: Option<Side>,
    #[arg(long, help = level_help(), value_parser = value_parser!(u32).range(i64::from(*ELO_RANGE.start())..=i64::from(*ELO_RANGE.end())))]
    elo: Option<u32>,
    /// The position to start from, in quotes
    #[arg(long)]
    fen: Option<String>,
    /// Save the game to this new file after each move
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
}

fn level_help() -> String {
    let (least, most) = ELO_RANGE.into_inner();
    format!("Rokade's level, from {least} to {most} [default: {BEGINNER_ELO}, for a beginner]")
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

pub fn run(arguments: &Arguments, mut settings: Settings) -> CliResult {
    let game = Game::new(&read_fen(arguments.fen.as_deref())?);
    let human = match arguments.colour {
        Some(Side::White) => Colour::White,
        Some(Side::Black) => Colour::Black,
        Some(Side::Random) => Colour::ALL[fastrand::usize(..2)],
        None => game.board().turn(),
    };
    let elo =
        arguments.elo.or(settings.limit_strength.then_some(settings.elo)).unwrap_or(BEGINNER_ELO);
    (settings.limit_strength, settings.elo) = (true, elo);
    (settings.analyse_mode, settings.multi_pv) = (false, 1);
    if let Some(path) = &arguments.pgn {
        File::create_new(path).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                Failure::unusable(path, "it exists already; choose a new name")
            }
            _ => Failure::unusable(path, error),
        })?;
    }
    let piece_values = settings.piece_values();
    let engine = Engine::start(&settings)?;
    let pgn = arguments.pgn.clone();
    Sitting {
        engine,
        game,
        human,
        elo,
        piece_values,
        pgn,
        started: SystemTime::now(),
        resigned: false,
    }
    .play()
}

/// A game between a person and the engine.
struct Sitting {
    engine: Engine,
    game: Game,
    human: Colour,
    elo: u32,
    piece_values: PieceValues,
    pgn: Option<PathBuf>,
    started: SystemTime,
    resigned: bool,
}

impl Sitting {
    fn play(&mut self) -> CliResult {
        say(&format!(
            "You are {}, against Rokade at level {}. Type a move such as e4, or 'help'.",
            self.human, self.elo
        ))?;
        loop {
            self.save();
            if let Some(ending) = self.ending() {
                if !self.resigned {
                    self.show()?;
                }
                say(&format!("{}.", ending.reason))?;
                break;
            }
            if self.game.board().turn() != self.human {
                let reply = self.think(false)?;
                say(&format!("Rokade plays {}.", self.describe(reply)))?;
                self.game.play(reply);
            } else if !self.take_turn()? {
                break;
            }
        }
        match &self.pgn {
            Some(path) if self.save() => say(&format!("The game is saved in {}.", path.display())),
            Some(_) => Ok(write!(io::stdout(), "{}", self.record())?),
            None => Ok(()),
        }
    }

    /// Talks with the player until the game has changed. False if the player has left.
    fn take_turn(&mut self) -> CliResult<bool> {
        self.show()?;
        loop {
            let check = if self.game.board().in_check() { " (you are in check)" } else { "" };
            write!(io::stdout(), "Your move{check}: ")?;
            io::stdout().flush()?;
            let line = input::read_line(&mut io::stdin().lock())?;
            // A terminal has echoed the line and its end; a pipe has not.
            if line.is_none() || !io::stdin().is_terminal() {
                writeln!(
                    io::stdout(),
                    "{:.60}",
                    line.as_ref().map_or(String::new(), |line| text::to_plain_ascii(&line.text))
                )?;
            }
            let Some(line) = line else { return Ok(false) };
            let lower = line.text.to_lowercase();
            match lower.split_whitespace().collect::<Vec<_>>()[..] {
                [] => {}
                ["quit" | "exit"] => return Ok(false),
                ["help" | "?"] => writeln!(io::stdout(), "{HELP}")?,
                ["board"] => self.show()?,
                ["hint"] => say(&format!("Try {}.", self.describe(self.think(true)?)))?,
                ["moves"] => say(&self.list_moves(None))?,
                ["moves", square] => match Square::parse(square) {
                    Some(square) => say(&self.list_moves(Some(square)))?,
                    None => say("Name a square, as in 'moves g1'.")?,
                },
                ["undo"] if self.game.moves().len() < 2 => say("You have no move to take back.")?,
                ["undo"] => {
                    self.game = self.game.rewound(self.game.moves().len() - 2);
                    return Ok(true);
                }
                ["resign"] => {
                    self.resigned = true;
                    return Ok(true);
                }
                _ => match self.game.read_typed(&line.text, "") {
                    Ok(chess_move) => {
                        self.game.play(chess_move);
                        return Ok(true);
                    }
                    Err(error @ MoveError::Unreadable { .. }) => {
                        let hint = text::suggestion(&lower, COMMANDS);
                        say(&format!(
                            "{error}{}",
                            if hint.is_empty() { ", or type 'help'." } else { &hint }
                        ))?;
                    }
                    Err(error) => say(&format!("{error}."))?,
                },
            }
        }
    }

    /// The engine's move at its level, or at full strength for a hint.
    fn think(&self, is_hint: bool) -> CliResult<Move> {
        let search = if is_hint {
            Search::analysis(
                self.game.clone(),
                Limits { nodes: Some(HINT_NODES), ..Limits::default() },
            )
        } else {
            Search::turn(self.game.clone(), Limits::default())
        };
        self.engine.send(Command::Search(Box::new(search)));
        let best = self.engine.events.iter().find_map(|event| match event {
            Event::Searched(report) => Some(report.best_move()),
            Event::Notice(notice) => {
                warn(&[notice]);
                None
            }
            _ => None,
        });
        best.flatten().ok_or_else(|| Failure::Failed("the engine found no move".to_owned()))
    }

    /// A move in notation, and in words for whoever is still learning that.
    fn describe(&self, chess_move: Move) -> String {
        let board = self.game.board();
        let (role, from, to) =
            (board.mover(chess_move).role(), chess_move.from(), chess_move.landing());
        let words = match board.victim(chess_move) {
            _ if chess_move.is_castling() => "castles".to_owned(),
            _ if chess_move.is_en_passant() => format!("pawn {from} takes en passant on {to}"),
            Some(victim) => format!("{role} {from} takes the {victim} on {to}"),
            None => format!("{role} {from} to {to}"),
        };
        let promotion = chess_move.promotion().map(|role| format!(", becoming a {role}"));
        format!("{} ({words}{})", board.san(chess_move), promotion.unwrap_or_default())
    }

    fn list_moves(&self, from: Option<Square>) -> String {
        let board = self.game.board();
        let legal = board.legal_moves();
        let wanted = legal.iter().filter(|each| from.is_none_or(|from| each.from() == from));
        let mut names: Vec<_> = wanted.map(|&each| board.san(each)).collect();
        names.sort();
        match from.filter(|_| names.is_empty()).map(|square| (square, board.piece_at(square))) {
            None => names.join(" "),
            Some((square, Some(piece))) if piece.colour() == self.human => {
                format!("The {} on {square} has no legal move.", piece.role())
            }
            Some((square, _)) => format!("You have no piece on {square}."),
        }
    }

    fn show(&self) -> CliResult {
        let mut output = anstream::stdout();
        writeln!(output)?;
        board_view::draw(&mut output, &self.game, self.human, board_view::is_colourful())?;
        say(&board_view::material(&self.game, self.piece_values))
    }

    fn ending(&self) -> Option<Ending> {
        if self.resigned {
            return Some(Ending {
                winner: Some(!self.human),
                reason: format!("{} wins by resignation", !self.human),
            });
        }
        self.game
            .outcome()
            .map(|outcome| Ending { winner: outcome.winner(), reason: outcome.to_string() })
    }

    fn record(&self) -> String {
        let engine = format!("{ENGINE_NAME} (level {})", self.elo);
        let players = Colour::ALL.map(|side| if side == self.human { "Player" } else { &engine });
        let mut record = Record::new(&self.game, players, self.started);
        if let Some(ending) = self.ending() {
            record.end(&ending);
        }
        record.to_string()
    }

    /// Whether the file is up to date. A full disk is no reason to end the game.
    fn save(&self) -> bool {
        let Some(path) = &self.pgn else { return true };
        let saved = files::replace(path, self.record().as_bytes());
        saved.map_err(|error| warn(&[format!("cannot write {}: {error}", path.display())])).is_ok()
    }
}

fn say(text: &str) -> CliResult {
    let options = textwrap::Options::new(TEXT_WIDTH)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    Ok(writeln!(io::stdout(), "{}", textwrap::fill(text, options))?)
}
