//! The UCI loop. Commands run one at a time, in order; only `stop`, `ponderhit`, `isready` and
//! `quit` reach past a running search.

use std::{
    io,
    sync::Arc,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, never, select};

use super::{
    command::Command,
    error::UciError,
    format,
    go::{Go, GoKind},
    output::Output,
    pending_go::PendingGo,
    position::Position,
    queue::{CommandQueue, spawn_reader},
};
use crate::{
    chess::{Board, Game},
    engine::{EngineEvent, EngineThread, SettingId, Settings, Task, UciOption},
    io::{input::InputLine, output::is_abandoned},
    search::{Progress, Request, Signals},
};

/// How often a silent, working engine checks whether the client is still there or `quit` is due.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
const NO_POSITION: &str = "there is no position, since the last one was refused";

/// Speaks UCI on stdin and stdout until `quit` or the end of input. `notices` are said first.
/// Unless `is_variant_given`, a client that says `uci` starts with standard chess.
pub fn run(settings: Settings, is_variant_given: bool, notices: &[String]) -> io::Result<()> {
    let mut session = Session {
        engine: EngineThread::with_defaults()?,
        state: EngineState::Idle,
        is_set_up: false,
        output: Output::new(),
        default_lines: settings.multi_pv,
        settings: Arc::new(settings),
        is_variant_given,
        game: Some(Game::new(&Board::start())),
        queue: CommandQueue::default(),
        pending: None,
        last_go_ended: Instant::now(),
        debug: false,
    };
    session.output.notice_all(notices)?;
    session.serve(&spawn_reader()?)
}

/// What the engine is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EngineState {
    Idle,
    /// Something that only later commands have a use for.
    Preparing,
    Answering,
}

struct Session {
    engine: EngineThread,
    state: EngineState,
    /// Whether the engine has been given the settings that the session started with.
    is_set_up: bool,
    output: Output,
    /// The engine owns the settings. This is its latest report of them, or until it has been set
    /// up, what it will be asked for.
    settings: Arc<Settings>,
    /// The `MultiPV` that the session started with, which a client takes for granted.
    default_lines: u32,
    /// Whether `UCI_Chess960` comes from a flag or the client, and not from `engine.toml`.
    is_variant_given: bool,
    /// None after a refused `position`.
    game: Option<Game>,
    queue: CommandQueue,
    pending: Option<PendingGo>,
    last_go_ended: Instant,
    debug: bool,
}

impl Session {
    fn serve(&mut self, lines: &Receiver<InputLine>) -> io::Result<()> {
        let no_lines = never();
        loop {
            // After `quit`, do not wait for a resize or a load that no answer needs.
            if self.state == EngineState::Preparing
                && self.queue.is_overdue()
                && !self.queue.needs_engine()
            {
                self.state = EngineState::Idle;
            }
            self.advance()?;
            if self.queue.has_ended && self.queue.is_empty() && self.is_idle() {
                return Ok(());
            }
            let listens = !self.queue.has_ended && !self.queue.is_full();
            let timeout = if self.is_idle() { Duration::MAX } else { POLL_INTERVAL };
            select! {
                recv(self.engine.events) -> event => {
                    self.relay(event.map_err(|_| io::Error::other("the search thread has ended"))?)?;
                }
                recv(if listens { lines } else { &no_lines }) -> line => match line {
                    Ok(line) => self.queue.push(&line),
                    Err(_) => self.queue.has_ended = true,
                },
                default(timeout) => if is_abandoned() {
                    return Err(io::ErrorKind::BrokenPipe.into());
                },
            }
        }
    }

    fn is_idle(&self) -> bool {
        self.state == EngineState::Idle && self.pending.is_none()
    }

    /// Does all that can be done without waiting.
    fn advance(&mut self) -> io::Result<()> {
        loop {
            if let Some(pending) = &mut self.pending
                && pending.update(&mut self.queue, &mut self.output)?
            {
                self.end_go();
            }
            if !self.is_set_up && self.queue.is_past_greeting() {
                self.set_up(Settings::clone(&self.settings));
            }
            match self.is_idle().then(|| self.queue.pop()).flatten() {
                Some(command) => self.execute(command)?,
                None => return self.output.flush(),
            }
        }
    }

    /// A large hash table takes seconds to clear, which clients grant `isready` but not `uci`.
    fn set_up(&mut self, settings: Settings) {
        self.is_set_up = true;
        self.send(EngineState::Preparing, Task::SetAll(Box::new(settings)));
    }

    fn end_go(&mut self) {
        (self.pending, self.last_go_ended) = (None, Instant::now());
    }

    fn execute(&mut self, command: Command) -> io::Result<()> {
        match (command, &self.game) {
            (Command::Uci, _) => self.introduce()?,
            (Command::Debug(debug), _) => self.debug = debug,
            (Command::IsReady, _) => self.output.say("readyok")?,
            (Command::SetOption { name, value }, _) => self.set_option(&name, value)?,
            (Command::NewGame, _) => self.clear(),
            (Command::Position(position), _) => self.set_position(position)?,
            (Command::Go(go), _) => self.go(go)?,
            (Command::Display | Command::Evaluate, None) => self.output.notice(NO_POSITION)?,
            (Command::Display, Some(game)) => {
                self.output.say_all(&format::diagram(game.board(), &self.settings))?;
            }
            (Command::Evaluate, Some(game)) => {
                self.send(EngineState::Answering, Task::Evaluate(Box::new(*game.board())));
            }
            (Command::Help, _) => self.output.say(format::HELP)?,
            (Command::Error(error), _) => self.output.notice(error)?,
            (Command::Stop | Command::PonderHit | Command::Quit, _) => {}
        }
        Ok(())
    }

    fn introduce(&mut self) -> io::Result<()> {
        // Clients switch Chess960 on when they need it, but not all of them switch it off.
        let drops_variant = self.settings.chess960 && !self.is_variant_given;
        let chess960 = self.settings.chess960 && self.is_variant_given;
        let settings = Settings { chess960, ..Settings::clone(&self.settings) };
        self.output.say_all(&format::introduction(&settings))?;
        if drops_variant {
            self.output
                .notice("ignoring chess960 in the settings file: the client sets UCI_Chess960")?;
        }
        if drops_variant || !self.is_set_up {
            self.set_up(settings);
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: String) -> io::Result<()> {
        #[cfg(feature = "tune")]
        if let Some(result) = super::tuning::set(name, &value) {
            return result.or_else(|refusal| self.output.notice(&refusal));
        }
        match UciOption::named(name) {
            Ok(UciOption::Setting(setting)) => {
                self.is_variant_given |= setting.id == SettingId::Chess960;
                self.send(EngineState::Preparing, Task::Set(setting, value));
            }
            Ok(UciOption::ClearHash) => self.clear(),
            Ok(UciOption::Opponent) => {}
            Err(refusal) => self.output.notice(&refusal)?,
        }
        Ok(())
    }

    /// After `quit` every search is cut short, and has no use for a clean start.
    fn clear(&mut self) {
        if !self.queue.has_quit() {
            self.send(EngineState::Preparing, Task::Clear);
        }
    }

    fn set_position(&mut self, position: Result<Position, UciError>) -> io::Result<()> {
        self.game = None;
        match position.and_then(|position| position.set_up()) {
            Ok((game, notices)) => {
                self.game = Some(game);
                self.output.notice_all(&notices)
            }
            Err(cause) => self.output.notice(format!("position refused: {cause}")),
        }
    }

    fn go(&mut self, go: Box<Go>) -> io::Result<()> {
        self.output.notice_all(&go.errors)?;
        go.unreachable_limits().try_for_each(|notice| self.output.notice_once(&notice))?;
        // The client's clock has run since it spoke, unless it was waiting for an earlier answer.
        let started = self.queue.go_received.unwrap_or(self.last_go_ended).max(self.last_go_ended);
        let signals = Arc::new(Signals::started_at(started));
        match (&self.game, go.kind) {
            (_, GoKind::BadPerft) => return Ok(()),
            (None, GoKind::Perft(_)) => return self.output.notice(NO_POSITION),
            (None, GoKind::Search) => self.output.notice(NO_POSITION)?,
            (Some(game), GoKind::Perft(depth)) => {
                let (board, signals) = (Box::new(*game.board()), Arc::clone(&signals));
                self.send(EngineState::Answering, Task::Perft { board, depth, signals });
            }
            (Some(game), GoKind::Search) => {
                let request = Request::owned(game, go.limits(game.board().turn()));
                self.search(Request { signals: Arc::clone(&signals), ..request }, &go)?;
            }
        }
        let board = self.game.as_ref().map(Game::board);
        self.pending = Some(PendingGo::new(
            go,
            self.queue.current,
            signals,
            board,
            Arc::clone(&self.settings),
            self.has_client_set_lines(),
        ));
        Ok(())
    }

    fn search(&mut self, request: Request<'static>, go: &Go) -> io::Result<()> {
        let (search_moves, errors) = go.search_moves(&request.game);
        self.output.notice_all(&errors)?;
        if self.debug {
            let fen = request.game.board().fen(format::castling_style(&self.settings));
            self.output.notice(format!("searching {fen} with {:?}", request.limits))?;
        }
        // Some GUIs never set `UCI_AnalyseMode`, but none asks for several lines in a game.
        let wants_lines = self.settings.multi_pv > 1 && self.has_client_set_lines();
        let is_analysis = go.is_unlimited() || request.limits.mate.is_some() || wants_lines;
        let task = if is_analysis { Task::Search } else { Task::Play };
        self.send(EngineState::Answering, task(Box::new(Request { search_moves, ..request })));
        Ok(())
    }

    fn has_client_set_lines(&self) -> bool {
        self.settings.multi_pv != self.default_lines
    }

    fn send(&mut self, state: EngineState, task: Task) {
        self.state = state;
        self.engine.send(task);
    }

    fn relay(&mut self, event: EngineEvent) -> io::Result<()> {
        let (output, settings) = (&mut self.output, &self.settings);
        match (event, &mut self.pending) {
            (EngineEvent::Notice(notice), _) => output.notice(&notice)?,
            (EngineEvent::Settings(settings), _) => self.settings = settings,
            (EngineEvent::Progress(Progress::Report(report)), Some(pending)) => {
                pending.show(report, output)?;
            }
            (EngineEvent::Progress(Progress::RootMove { depth, chess_move, number }), _) => {
                output.say(&format::current_move(depth, chess_move, number, settings))?;
            }
            (EngineEvent::Progress(Progress::NoMate { moves, is_of_all_moves }), _) => {
                let limit = if is_of_all_moves { "" } else { " with the given first moves" };
                output.notice(format!("proved: there is no mate in {moves}{limit}"))?;
            }
            (
                EngineEvent::Progress(Progress::Finished(report)) | EngineEvent::Searched(report),
                Some(pending),
            ) => pending.conclude(report, output)?,
            (EngineEvent::Progress(_) | EngineEvent::Searched(_), None) => {}
            (EngineEvent::Branch(chess_move, leaves), _) => {
                output.say(&format::perft_branch(chess_move, leaves, settings))?;
            }
            (EngineEvent::Counted(leaves), _) => {
                match leaves {
                    Some(leaves) => output.say(&format!("\nNodes searched: {leaves}"))?,
                    None => output.notice("perft was stopped before it had a count")?,
                }
                self.end_go();
            }
            (EngineEvent::Evaluated { material, positional }, _) => {
                output.say(&format::evaluation(material, positional))?;
            }
            (EngineEvent::Done, _) => self.state = EngineState::Idle,
        }
        Ok(())
    }
}
