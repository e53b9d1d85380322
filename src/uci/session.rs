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
    go::Go,
    job::Job,
    lines,
    output::Output,
    position::Position,
    queue::{Queue, spawn_reader},
};
use crate::{
    chess::{Board, Game},
    engine::{self, Engine, Event, Search, SettingId, Settings, UciOption},
    io::{input::InputLine, output::is_abandoned},
    search::{Progress, Signals},
};

/// How often a silent, working engine looks whether the client is still there or `quit` is due.
const LOOKOUT: Duration = Duration::from_millis(100);
const NO_POSITION: &str = "there is no position, since the last one was refused";

/// Speaks UCI on stdin and stdout until `quit` or the end of input. `notices` are said first.
/// Unless `is_variant_given`, a client that says `uci` starts with standard chess.
pub fn run(settings: Settings, is_variant_given: bool, notices: &[String]) -> io::Result<()> {
    let mut session = Session {
        engine: Engine::with_defaults()?,
        work: Work::None,
        is_set_up: false,
        output: Output::new(),
        default_lines: settings.multi_pv,
        settings,
        is_variant_given,
        game: Some(Game::new(&Board::start())),
        queue: Queue::default(),
        job: None,
        last_job_ended: Instant::now(),
        debug: false,
    };
    session.output.notice_all(notices)?;
    session.serve(&spawn_reader()?)
}

/// What the engine is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Work {
    None,
    /// Something that only later commands have a use for.
    Preparing,
    Answering,
}

struct Session {
    engine: Engine,
    work: Work,
    /// Whether the engine has been given the settings that the session started with.
    is_set_up: bool,
    output: Output,
    settings: Settings,
    /// The `MultiPV` that the session started with, which a client takes for granted.
    default_lines: u32,
    /// Whether `UCI_Chess960` comes from a flag or the client, and not from `engine.toml`.
    is_variant_given: bool,
    /// None after a refused `position`.
    game: Option<Game>,
    queue: Queue,
    job: Option<Job>,
    last_job_ended: Instant,
    debug: bool,
}

impl Session {
    fn serve(&mut self, lines: &Receiver<InputLine>) -> io::Result<()> {
        let no_lines = never();
        loop {
            // The thread works on, but what is left of the input has no need to wait for it.
            if self.work == Work::Preparing && self.queue.is_overdue() && !self.queue.has_question()
            {
                self.work = Work::None;
            }
            self.advance()?;
            if self.queue.has_ended && self.queue.is_empty() && self.is_idle() {
                return Ok(());
            }
            let listens = !self.queue.has_ended && !self.queue.is_full();
            let patience = if self.is_idle() { Duration::MAX } else { LOOKOUT };
            select! {
                recv(self.engine.events) -> event => {
                    self.relay(event.map_err(|_| io::Error::other("the search thread has ended"))?)?;
                }
                recv(if listens { lines } else { &no_lines }) -> line => match line {
                    Ok(line) => self.queue.push(&line),
                    Err(_) => self.queue.has_ended = true,
                },
                default(patience) => if is_abandoned() {
                    return Err(io::ErrorKind::BrokenPipe.into());
                },
            }
        }
    }

    fn is_idle(&self) -> bool {
        self.work == Work::None && self.job.is_none()
    }

    /// Does all that can be done without waiting.
    fn advance(&mut self) -> io::Result<()> {
        loop {
            if let Some(job) = &mut self.job
                && job.tend(&mut self.queue, &mut self.output)?
            {
                self.end_job();
            }
            if !self.is_set_up && self.queue.is_past_greeting() {
                self.set_up();
            }
            match self.is_idle().then(|| self.queue.pop()).flatten() {
                Some(commands) => commands.into_iter().try_for_each(|each| self.execute(each))?,
                None => return self.output.flush(),
            }
        }
    }

    /// A large hash table takes seconds to clear, which clients grant `isready` but not `uci`.
    fn set_up(&mut self) {
        self.is_set_up = true;
        self.send(Work::Preparing, engine::Command::SetAll(Box::new(self.settings.clone())));
    }

    fn end_job(&mut self) {
        (self.job, self.last_job_ended) = (None, Instant::now());
    }

    fn execute(&mut self, command: Command) -> io::Result<()> {
        match (command, &self.game) {
            (Command::Uci, _) => self.introduce()?,
            (Command::Debug(debug), _) => self.debug = debug,
            (Command::IsReady, _) => self.output.say("readyok")?,
            (Command::SetOption { name, value }, _) => self.set_option(&name, value)?,
            (Command::NewGame, _) => self.forget(),
            (Command::Position(position), _) => self.set_position(position)?,
            (Command::Go(go), _) => self.go(go)?,
            (Command::Display | Command::Evaluate, None) => self.output.notice(NO_POSITION)?,
            (Command::Display, Some(game)) => {
                self.output.say_all(&lines::diagram(game.board(), &self.settings))?;
            }
            (Command::Evaluate, Some(game)) => {
                self.send(Work::Answering, engine::Command::Evaluate(Box::new(*game.board())));
            }
            (Command::Help, _) => self.output.say(lines::HELP)?,
            (Command::Complaint(complaint), _) => self.output.notice(&complaint)?,
            (Command::Stop | Command::PonderHit | Command::Quit, _) => {}
        }
        Ok(())
    }

    fn introduce(&mut self) -> io::Result<()> {
        // Clients switch Chess960 on when they need it, but not all of them switch it off.
        let drops_variant = self.settings.chess960 && !self.is_variant_given;
        self.settings.chess960 &= !drops_variant;
        self.output.say_all(&lines::introduction(&self.settings))?;
        if drops_variant {
            self.output
                .notice("ignoring chess960 in the settings file: the client sets UCI_Chess960")?;
        }
        if drops_variant || !self.is_set_up {
            self.set_up();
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
                self.send(Work::Preparing, engine::Command::Set(setting, value));
            }
            Ok(UciOption::ClearHash) => self.forget(),
            Ok(UciOption::Opponent) => {}
            Err(refusal) => self.output.notice(&refusal)?,
        }
        Ok(())
    }

    /// After `quit` every search is cut short, and has no use for a clean start.
    fn forget(&mut self) {
        if !self.queue.has_quit() {
            self.send(Work::Preparing, engine::Command::Forget);
        }
    }

    fn set_position(&mut self, position: Result<Position, String>) -> io::Result<()> {
        self.game = None;
        match position.and_then(|position| position.set_up()) {
            Ok((game, notices)) => {
                self.game = Some(game);
                self.output.notice_all(&notices)
            }
            Err(cause) => self.output.notice(&format!("position refused: {cause}")),
        }
    }

    fn go(&mut self, go: Box<Go>) -> io::Result<()> {
        self.output.notice_all(&go.complaints)?;
        go.unreachable_limits().try_for_each(|notice| self.output.notice_once(&notice))?;
        // The client's clock has run since it spoke, unless it was waiting for an earlier answer.
        let started =
            self.queue.go_received.unwrap_or(self.last_job_ended).max(self.last_job_ended);
        let signals = Arc::new(Signals::started_at(started));
        match (self.game.clone(), go.perft) {
            (_, Some(Err(()))) => return Ok(()),
            (None, Some(_)) => return self.output.notice(NO_POSITION),
            (None, None) => self.output.notice(NO_POSITION)?,
            (Some(game), Some(Ok(depth))) => {
                let (board, signals) = (Box::new(*game.board()), Arc::clone(&signals));
                self.send(Work::Answering, engine::Command::Perft { board, depth, signals });
            }
            (Some(game), None) => self.search(game, &go, Arc::clone(&signals))?,
        }
        let board = self.game.as_ref().map(Game::board);
        let expects_lines = self.settings.multi_pv != self.default_lines;
        self.job =
            Some(Job::new(go, self.queue.current, signals, board, &self.settings, expects_lines));
        Ok(())
    }

    fn search(&mut self, game: Game, go: &Go, signals: Arc<Signals>) -> io::Result<()> {
        let (moves, complaints) = go.search_moves(&game);
        self.output.notice_all(&complaints)?;
        let limits = go.limits(game.board().turn());
        if self.debug {
            let fen = game.board().fen(lines::castling_style(&self.settings));
            self.output.notice(&format!("searching {fen} with {limits:?}"))?;
        }
        let is_analysis = go.is_unlimited() || limits.mate.is_some();
        let search = Search { game, limits, moves, is_analysis, signals };
        self.send(Work::Answering, engine::Command::Search(Box::new(search)));
        Ok(())
    }

    fn send(&mut self, work: Work, command: engine::Command) {
        self.work = work;
        self.engine.send(command);
    }

    fn relay(&mut self, event: Event) -> io::Result<()> {
        let (output, settings) = (&mut self.output, &self.settings);
        match (event, &mut self.job) {
            (Event::Notice(notice), _) => output.notice(&notice)?,
            (Event::Settings(settings), _) => self.settings = *settings,
            (Event::Progress(Progress::Report(report)), Some(job)) => job.show(report, output)?,
            (Event::Progress(Progress::RootMove { depth, chess_move, number }), _) => {
                output.say(&lines::current_move(depth, chess_move, number, settings))?;
            }
            (Event::Progress(Progress::NoMate { moves, is_of_all_moves }), _) => {
                let limit = if is_of_all_moves { "" } else { " with the given first moves" };
                output.notice(&format!("proved: there is no mate in {moves}{limit}"))?;
            }
            (Event::Searched(report), Some(job)) => job.conclude(report, output)?,
            (Event::Progress(_) | Event::Searched(_), None) => {}
            (Event::Branch(chess_move, leaves), _) => {
                output.say(&lines::perft_branch(chess_move, leaves, settings))?;
            }
            (Event::Counted(leaves), _) => {
                match leaves {
                    Some(leaves) => output.say(&format!("\nNodes searched: {leaves}"))?,
                    None => output.notice("perft was stopped before it had a count")?,
                }
                self.end_job();
            }
            (Event::Evaluated { material, positional }, _) => {
                output.say(&lines::evaluation(material, positional))?;
            }
            (Event::Done, _) => self.work = Work::None,
        }
        Ok(())
    }
}
