//! Commands that wait for the one before them, and the signals that overtake them.

use std::{
    collections::VecDeque,
    io::{self, BufReader},
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::Receiver;

use super::command::{self, Command};
use crate::io::input::{InputLine, read_line};

const MAX_BYTES: usize = 8 << 20;
/// Scripts send `quit` right behind their commands, and still want what these say in a moment.
const QUIT_GRACE: Duration = Duration::from_millis(800);
/// What follows a waiting line's text. No UTF-8 holds either byte.
const END_OF_LINE: u8 = 0xFE;
const END_OF_CUT_LINE: u8 = 0xFF;

/// Reads on a thread of its own, so that input is heard whatever else goes on.
pub fn spawn_reader() -> io::Result<Receiver<InputLine>> {
    let (sender, lines) = crossbeam_channel::bounded(1);
    let mut input = BufReader::new(io::stdin());
    let reader = thread::Builder::new().name("input".to_owned()).spawn(move || {
        while let Ok(Some(line)) =
            read_line(&mut input).inspect_err(|error| log::warn!("cannot read: {error}"))
            && sender.send(line).is_ok()
        {}
    });
    reader.map_err(|error| io::Error::other(format!("cannot start the input thread: {error}")))?;
    Ok(lines)
}

/// Lines are known by their numbers, which count from one.
#[derive(Default)]
pub struct Queue {
    /// Lines wait as text, since a command can be a hundred times the size of its line.
    text: VecDeque<u8>,
    received: u64,
    /// The line that was last taken out.
    pub current: u64,
    /// `stop` and `ponderhit` apply to every `go` up to these lines, started or not.
    stopped_through: u64,
    hit_through: u64,
    /// The last line whose answer depends on the settings.
    last_question: u64,
    /// The first line that is neither `uci` nor the unknown words that some clients open with.
    first_request: Option<u64>,
    pings: Pings,
    /// When a `go` last came that had no other waiting before it.
    pub go_received: Option<Instant>,
    /// Whether no more lines will come.
    pub has_ended: bool,
    quit_deadline: Option<Instant>,
}

/// The `isready` commands among the waiting lines.
#[derive(Default)]
struct Pings {
    received: u64,
    answered: u64,
    reached: u64,
    /// For each waiting `go`, how many had been received before it.
    before_go: VecDeque<u64>,
}

impl Queue {
    pub fn push(&mut self, line: &InputLine) {
        log::debug!("<- {:.1000}", line.text);
        self.received += 1;
        self.text.extend(line.text.as_bytes());
        self.text.push_back(if line.is_cut { END_OF_CUT_LINE } else { END_OF_LINE });
        for command in command::parse(line) {
            if !matches!(command, Command::Uci | Command::Complaint(_) | Command::Debug(_)) {
                self.first_request.get_or_insert(self.received);
            }
            match command {
                Command::Stop => self.stop_all(),
                Command::PonderHit => self.hit_through = self.received,
                Command::Quit => {
                    (self.has_ended, self.quit_deadline) =
                        (true, Some(Instant::now() + QUIT_GRACE));
                }
                Command::IsReady => self.pings.received += 1,
                Command::Go(_) => {
                    if self.pings.before_go.is_empty() {
                        self.go_received = Some(Instant::now());
                    }
                    self.pings.before_go.push_back(self.pings.received);
                    self.last_question = self.received;
                }
                Command::Uci | Command::Display | Command::Evaluate => {
                    self.last_question = self.received;
                }
                _ => {}
            }
        }
    }

    /// The commands of the next line that are still to be carried out.
    pub fn pop(&mut self) -> Option<Vec<Command>> {
        let length = self.text.iter().position(|&byte| byte >= END_OF_LINE)?;
        let text = String::from_utf8(self.text.drain(..length).collect()).unwrap_or_default();
        let is_cut = self.text.pop_front() == Some(END_OF_CUT_LINE);
        self.current += 1;
        let mut commands = command::parse(&InputLine { text, is_cut });
        commands.retain(|command| match command {
            Command::IsReady => self.pings.reach(),
            Command::Go(_) => self.pings.before_go.pop_front().is_some(),
            Command::SetOption { .. } => !self.is_overdue() || self.current < self.last_question,
            _ => true,
        });
        Some(commands)
    }

    /// How many `isready` commands to answer ahead of their turn. Those behind a waiting `go` stay,
    /// unless `overtake`.
    pub fn take_pings(&mut self, overtake: bool) -> u64 {
        let Pings { received, answered, before_go, .. } = &mut self.pings;
        let through = before_go.front().filter(|_| !overtake).unwrap_or(received);
        let due = through.saturating_sub(*answered);
        *answered += due;
        due
    }

    /// Whether all that comes before the first request has been taken out.
    pub fn is_past_greeting(&self) -> bool {
        self.first_request
            .map_or(self.has_ended && self.is_empty(), |line| self.current + 1 >= line)
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether a waiting command needs the engine to be ready for its answer.
    pub fn has_question(&self) -> bool {
        self.current < self.last_question || self.pings.answered < self.pings.received
    }

    pub fn is_full(&self) -> bool {
        self.text.len() >= MAX_BYTES
    }

    fn stop_all(&mut self) {
        self.stopped_through = self.received;
    }

    pub fn is_stopped(&self, line: u64) -> bool {
        line <= self.stopped_through
    }

    pub fn is_hit(&self, line: u64) -> bool {
        line <= self.hit_through
    }

    pub fn has_quit(&self) -> bool {
        self.quit_deadline.is_some()
    }

    /// Whether `quit` has waited long enough, so that only answers are still given.
    pub fn is_overdue(&self) -> bool {
        self.quit_deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl Pings {
    /// It is the next one's turn. Says whether it has yet to be answered.
    fn reach(&mut self) -> bool {
        let is_due = self.answered == self.reached;
        self.reached += 1;
        if is_due {
            self.answered = self.reached;
        }
        is_due
    }
}
