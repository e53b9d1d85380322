//! The UCI loop. Commands run one at a time, in order; only `stop`, `ponderhit`, `isready` and
//! `quit` reach past a running search.

use std::{
    io::{self, BufRead, Write},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, at, never, select};

use super::{
    command::{self, Command},
    go::Go,
    output,
    position::Position,
    queue::{Queue, Waiting},
};
use crate::{
    chess::{Board, Game, Move},
    engine::{self, Engine, Event, Search, Setting, Settings},
    io::{
        input::{InputLine, read_line},
        text,
    },
    search::{Progress, Report, Signals},
};

/// Scripts send `quit` right behind `go perft`, and still want the count if it is a short one.
const PERFT_GRACE: Duration = Duration::from_millis(800);
const NO_POSITION: &str = "there is no position, since the last one was refused";

/// Speaks UCI until `quit` or the end of input. `notices` are said first.
pub fn run(
    input: impl BufRead + Send + 'static,
    output: impl Write,
    settings: Settings,
    notices: &[String],
) -> io::Result<()> {
    let mut session = Session {
        engine: Engine::start(&settings)?,
        output,
        settings,
        game: Some(Game::new(&Board::start())),
        queue: Queue::default(),
        is_busy: true,
        job: None,
        last_job_ended: Instant::now(),
        input_ended: false,
        quit_deadline: None,
        debug: false,
    };
    notices.iter().try_for_each(|notice| session.notice(notice))?;
    let lines = spawn_reader(input)
        .map_err(|error| io::Error::other(format!("cannot start the input thread: {error}")))?;
    session.serve(&lines)
}

/// Reads on a thread of its own, so that input is heard whatever else goes on.
fn spawn_reader(mut input: impl BufRead + Send + 'static) -> io::Result<Receiver<InputLine>> {
    let (sender, lines) = crossbeam_channel::bounded(1);
    thread::Builder::new().name("input".to_owned()).spawn(move || {
        while let Ok(Some(line)) =
            read_line(&mut input).inspect_err(|error| log::warn!("cannot read: {error}"))
            && sender.send(line).is_ok()
        {}
    })?;
    Ok(lines)
}

/// A `go` that has not been answered yet.
struct Job {
    go: Box<Go>,
    number: u64,
    signals: Arc<Signals>,
    /// The last report that was printed.
    shown: Option<Report>,
    /// The line to answer with, once the client allows an answer.
    answer: Option<Vec<Move>>,
}

impl Job {
    fn is_pondering(&self) -> bool {
        self.go.ponders() && self.signals.since_ponder_hit().is_none()
    }

    /// Whether this goes on until the client says something.
    fn waits_for_client(&self) -> bool {
        !self.signals.is_stopped() && (self.go.is_unlimited() || self.is_pondering())
    }

    fn may_answer(&self) -> bool {
        self.signals.is_stopped() || !self.go.infinite && !self.is_pondering()
    }
}

struct Session<W> {
    engine: Engine,
    output: W,
    settings: Settings,
    /// None after a refused `position`.
    game: Option<Game>,
    queue: Queue,
    /// Whether the engine is working on a command.
    is_busy: bool,
    job: Option<Job>,
    last_job_ended: Instant,
    input_ended: bool,
    /// After `quit`, when a perft is given up.
    quit_deadline: Option<Instant>,
    debug: bool,
}

impl<W: Write> Session<W> {
    fn serve(&mut self, lines: &Receiver<InputLine>) -> io::Result<()> {
        let no_lines = never();
        loop {
            self.advance()?;
            if self.input_ended && self.is_idle() {
                return Ok(());
            }
            let listens = !self.input_ended && !self.queue.is_full();
            let is_running = self.job.as_ref().is_some_and(|job| !job.signals.is_stopped());
            let deadline = self.quit_deadline.filter(|_| is_running).map_or_else(never, at);
            select! {
                recv(self.engine.events) -> event => {
                    self.relay(event.map_err(|_| io::Error::other("the search thread has ended"))?)?;
                }
                recv(if listens { lines } else { &no_lines }) -> line => match line {
                    Ok(line) => self.receive(&line),
                    Err(_) => self.input_ended = true,
                },
                recv(deadline) -> _ => self.queue.stop_all(),
            }
        }
    }

    fn is_idle(&self) -> bool {
        !self.is_busy && self.job.is_none()
    }

    fn receive(&mut self, line: &InputLine) {
        log::debug!("<- {:.1000}", line.text);
        for command in command::parse(line) {
            match command {
                Command::Stop => self.queue.stop_all(),
                Command::PonderHit => self.queue.ponder_hit_all(),
                Command::Quit => {
                    (self.input_ended, self.quit_deadline) =
                        (true, Some(Instant::now() + PERFT_GRACE));
                }
                _ => self.queue.push(command, line.text.len()),
            }
        }
    }

    /// Does all that can be done without waiting.
    fn advance(&mut self) -> io::Result<()> {
        loop {
            self.tend_job()?;
            match self.is_idle().then(|| self.queue.pop()).flatten() {
                Some(waiting) => self.execute(waiting)?,
                None => return self.output.flush(),
            }
        }
    }

    /// Passes on what the client has said since the `go`, and answers it when the time has come.
    fn tend_job(&mut self) -> io::Result<()> {
        self.pass_on_ponder_hit()?;
        let Some(job) = &mut self.job else { return Ok(()) };
        let waits_in_vain = job.waits_for_client() && (self.input_ended || self.queue.is_full());
        let quits = self.quit_deadline.is_some() && job.go.perft.is_none();
        if self.queue.is_stopped(job.number) || waits_in_vain || quits {
            job.signals.stop();
        }
        if job.may_answer()
            && let Some(answer) = job.answer.take()
        {
            self.end_job();
            return self.say(&output::best_move(&answer, &self.settings));
        }
        // A stopped search is about to answer, and `readyok` should come after that.
        let pings = if job.signals.is_stopped() {
            0
        } else {
            self.queue.take_pings(job.waits_for_client())
        };
        (0..pings).try_for_each(|_| self.say("readyok"))
    }

    /// Clients forget what was said while pondering, and the search may have nothing to add. So
    /// the last report is given again, or the move would come without a score.
    fn pass_on_ponder_hit(&mut self) -> io::Result<()> {
        match &mut self.job {
            Some(job) if job.is_pondering() && self.queue.is_hit(job.number) => {
                job.signals.ponder_hit();
                job.shown.take().map_or(Ok(()), |report| self.show(report))
            }
            _ => Ok(()),
        }
    }

    fn end_job(&mut self) {
        (self.job, self.last_job_ended) = (None, Instant::now());
    }

    fn execute(&mut self, Waiting { command, received, number, .. }: Waiting) -> io::Result<()> {
        match (command, &self.game) {
            (Command::Uci, _) => self.say_all(&output::introduction(&self.settings))?,
            (Command::Debug(debug), _) => self.debug = debug,
            (Command::IsReady, _) => self.say("readyok")?,
            (Command::SetOption { name, value }, _) => self.set_option(&name, value)?,
            (Command::NewGame, _) => self.send(engine::Command::Forget),
            (Command::Position(position), _) => self.set_position(position)?,
            (Command::Go(go), _) => self.go(go, number, received)?,
            (Command::Display | Command::Evaluate, None) => self.notice(NO_POSITION)?,
            (Command::Display, Some(game)) => {
                self.say_all(&output::diagram(game.board(), &self.settings))?;
            }
            (Command::Evaluate, Some(game)) => {
                self.send(engine::Command::Evaluate(Box::new(*game.board())));
            }
            (Command::Help, _) => self.say(output::HELP)?,
            (Command::Complaint(complaint), _) => self.notice(&complaint)?,
            (Command::Stop | Command::PonderHit | Command::Quit, _) => {}
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: String) -> io::Result<()> {
        #[cfg(feature = "tune")]
        if let Some(result) = super::tuning::set(name, &value) {
            return result.or_else(|refusal| self.notice(&refusal));
        }
        match Setting::named(name) {
            Ok(setting) => self.send(engine::Command::Set(setting, value)),
            Err(_) if name.eq_ignore_ascii_case(output::CLEAR_HASH) => {
                self.send(engine::Command::Forget);
            }
            Err(refusal) => self.notice(&refusal)?,
        }
        Ok(())
    }

    fn set_position(&mut self, position: Result<Position, String>) -> io::Result<()> {
        self.game = None;
        match position.and_then(|position| position.set_up()) {
            Ok((game, notices)) => {
                self.game = Some(game);
                notices.iter().try_for_each(|notice| self.notice(notice))
            }
            Err(cause) => self.notice(&format!("position refused: {cause}")),
        }
    }

    fn go(&mut self, go: Box<Go>, number: u64, received: Instant) -> io::Result<()> {
        go.complaints.iter().try_for_each(|complaint| self.notice(complaint))?;
        // The client's clock has run since it spoke, unless it was waiting for an earlier answer.
        let signals = Arc::new(Signals::started_at(received.max(self.last_job_ended)));
        let mut answer = None;
        match (self.game.clone(), go.perft) {
            (_, Some(Err(()))) => return Ok(()),
            (None, Some(_)) => return self.notice(NO_POSITION),
            (None, None) => {
                self.notice(NO_POSITION)?;
                answer = Some(Vec::new());
            }
            (Some(game), Some(Ok(depth))) => {
                let (board, signals) = (Box::new(*game.board()), Arc::clone(&signals));
                self.send(engine::Command::Perft { board, depth, signals });
            }
            (Some(game), None) => self.search(game, &go, Arc::clone(&signals))?,
        }
        self.job = Some(Job { go, number, signals, shown: None, answer });
        Ok(())
    }

    fn search(&mut self, game: Game, go: &Go, signals: Arc<Signals>) -> io::Result<()> {
        let (moves, complaints) = go.search_moves(&game);
        complaints.iter().try_for_each(|complaint| self.notice(complaint))?;
        let limits = go.limits(game.board().turn());
        if self.debug {
            let fen = game.board().fen(output::castling_style(&self.settings));
            self.notice(&format!("searching {fen} with {limits:?}"))?;
        }
        let is_analysis = go.is_unlimited() || limits.mate.is_some();
        self.send(engine::Command::Search(Box::new(Search {
            game,
            limits,
            moves,
            is_analysis,
            signals,
        })));
        Ok(())
    }

    fn send(&mut self, command: engine::Command) {
        self.is_busy = true;
        self.engine.send(command);
    }

    fn relay(&mut self, event: Event) -> io::Result<()> {
        let style = output::castling_style(&self.settings);
        match event {
            Event::Notice(notice) => self.notice(&notice)?,
            Event::Settings(settings) => self.settings = *settings,
            Event::Progress(Progress::Report(report)) => self.show(report)?,
            Event::Progress(Progress::RootMove { depth, chess_move, number }) => {
                self.say(&format!(
                    "info depth {depth} currmove {} currmovenumber {number}",
                    chess_move.uci(style)
                ))?;
            }
            Event::Progress(Progress::NoMate { moves }) => {
                self.notice(&format!("proved: there is no mate in {moves}"))?;
            }
            Event::Searched(report) => self.conclude(report)?,
            Event::Branch(chess_move, leaves) => {
                self.say(&format!("{}: {leaves}", chess_move.uci(style)))?;
            }
            Event::Counted(leaves) => {
                self.end_job();
                match leaves {
                    Some(leaves) => self.say(&format!("\nNodes searched: {leaves}"))?,
                    None => self.notice("perft was stopped before it had a count")?,
                }
            }
            Event::Evaluated { material, positional } => {
                self.say(&format!(
                    "material {material}\npositional {positional}\ntotal {}",
                    material + positional
                ))?;
            }
            Event::Done => self.is_busy = false,
        }
        Ok(())
    }

    /// The last `info` before `bestmove` must hold that move and the whole node count.
    fn conclude(&mut self, report: Report) -> io::Result<()> {
        let Some(job) = &mut self.job else { return Ok(()) };
        job.answer = Some(report.best().moves.clone());
        let is_shown = job
            .shown
            .as_ref()
            .is_some_and(|shown| (&shown.lines, shown.nodes) == (&report.lines, report.nodes));
        if is_shown { Ok(()) } else { self.show(report) }
    }

    fn show(&mut self, report: Report) -> io::Result<()> {
        let (Some(job), Some(game)) = (&mut self.job, &self.game) else { return Ok(()) };
        let lines = output::info(&report, game.board(), &self.settings);
        job.shown = Some(report);
        self.say_all(&lines)
    }

    fn notice(&mut self, notice: &str) -> io::Result<()> {
        self.say(&format!("info string {}", text::to_plain_ascii(notice)))
    }

    fn say_all(&mut self, lines: &[String]) -> io::Result<()> {
        lines.iter().try_for_each(|line| self.say(line))
    }

    fn say(&mut self, line: &str) -> io::Result<()> {
        log::debug!("-> {line}");
        writeln!(self.output, "{line}")
    }
}
