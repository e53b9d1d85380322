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

/// Input waits once the queue holds this much of it.
const MAX_BYTES: usize = 8 << 20;
/// A parsed command can be a hundred times the size of a very short line, so their number has a
/// limit too. Only lines of under 32 bytes on average meet it first.
const MAX_COMMANDS: usize = MAX_BYTES / 32;
/// Scripts send `quit` right behind their commands, and still want what these say in a moment.
const QUIT_GRACE: Duration = Duration::from_millis(800);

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

/// Commands are known by their numbers, which count from one.
#[derive(Default)]
pub struct CommandQueue {
    /// Each with the bytes of input that it stands for.
    commands: VecDeque<(Command, usize)>,
    bytes: usize,
    received: u64,
    /// The command that was last taken out.
    pub current: u64,
    /// `stop` and `ponderhit` apply to every `go` up to these commands, started or not.
    stopped_through: u64,
    ponderhit_through: u64,
    /// The last command whose answer depends on the settings.
    last_needing_engine: u64,
    /// The first command that is neither `uci` nor the unknown words that some clients open with.
    first_after_uci: Option<u64>,
    ready_checks: ReadyChecks,
    /// When a `go` last came that had no other waiting before it.
    pub go_received: Option<Instant>,
    /// Whether no more lines will come.
    pub has_ended: bool,
    quit_deadline: Option<Instant>,
}

/// Counts of the `isready` commands, which may be answered ahead of their turn.
#[derive(Default)]
struct ReadyChecks {
    received: u64,
    answered: u64,
    reached: u64,
    /// For each waiting `go`, how many had been received before it.
    before_go: VecDeque<u64>,
}

impl CommandQueue {
    /// Parses a line, and notes at once whatever in it overtakes the waiting commands.
    pub fn push(&mut self, line: &InputLine) {
        log::debug!("<- {:.1000}", line.text);
        let mut bytes = line.text.len() + 1;
        for command in command::parse(line) {
            self.received += 1;
            self.note(&command);
            self.bytes += bytes;
            self.commands.push_back((command, std::mem::take(&mut bytes)));
        }
    }

    fn note(&mut self, command: &Command) {
        if !matches!(command, Command::Uci | Command::Error(_) | Command::Debug(_)) {
            self.first_after_uci.get_or_insert(self.received);
        }
        match command {
            Command::Stop => self.stopped_through = self.received,
            Command::PonderHit => self.ponderhit_through = self.received,
            Command::Quit => {
                self.has_ended = true;
                self.quit_deadline = Some(Instant::now() + QUIT_GRACE);
            }
            Command::IsReady => self.ready_checks.received += 1,
            Command::Go(_) => {
                if self.ready_checks.before_go.is_empty() {
                    self.go_received = Some(Instant::now());
                }
                self.ready_checks.before_go.push_back(self.ready_checks.received);
                self.last_needing_engine = self.received;
            }
            Command::Uci | Command::Display | Command::Evaluate => {
                self.last_needing_engine = self.received;
            }
            _ => {}
        }
    }

    /// The next command that is still to be carried out.
    pub fn pop(&mut self) -> Option<Command> {
        loop {
            let (command, bytes) = self.commands.pop_front()?;
            self.bytes -= bytes;
            self.current += 1;
            let is_due = match command {
                Command::IsReady => self.ready_checks.reach(),
                Command::Go(_) => self.ready_checks.before_go.pop_front().is_some(),
                Command::SetOption { .. } => {
                    !self.is_overdue() || self.current < self.last_needing_engine
                }
                _ => true,
            };
            if is_due {
                return Some(command);
            }
        }
    }

    /// How many `isready` commands to answer ahead of their turn. Those behind a waiting `go` stay,
    /// unless `overtake`.
    pub fn take_pending_isready(&mut self, overtake: bool) -> u64 {
        let ReadyChecks { received, answered, before_go, .. } = &mut self.ready_checks;
        let through = before_go.front().filter(|_| !overtake).unwrap_or(received);
        let due = through.saturating_sub(*answered);
        *answered += due;
        due
    }

    /// Whether all that comes before the first request has been taken out.
    pub fn is_past_greeting(&self) -> bool {
        self.first_after_uci
            .map_or(self.has_ended && self.is_empty(), |first| self.current + 1 >= first)
    }

    pub fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    /// Whether a waiting command needs the engine to be ready for its answer.
    pub fn needs_engine(&self) -> bool {
        self.current < self.last_needing_engine
            || self.ready_checks.answered < self.ready_checks.received
    }

    pub fn is_full(&self) -> bool {
        self.bytes >= MAX_BYTES || self.commands.len() >= MAX_COMMANDS
    }

    pub fn is_stopped(&self, number: u64) -> bool {
        number <= self.stopped_through
    }

    pub fn is_hit(&self, number: u64) -> bool {
        number <= self.ponderhit_through
    }

    pub fn has_quit(&self) -> bool {
        self.quit_deadline.is_some()
    }

    /// Whether `quit` has waited long enough, so that only answers are still given.
    pub fn is_overdue(&self) -> bool {
        self.quit_deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl ReadyChecks {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_queue_is_full_at_its_bytes_or_its_commands_and_gives_them_all_back() {
        let long = format!("position {}", "x".repeat(1014));
        for (text, room) in [(long, 8 << 10), ("go".to_owned(), 262_144)] {
            let (mut queue, line) = (CommandQueue::default(), InputLine { text, is_cut: false });
            for _ in 0..room {
                assert!(!queue.is_full());
                queue.push(&line);
            }
            assert!(queue.is_full());
            assert_eq!(std::iter::from_fn(|| queue.pop()).count(), room);
            assert!(!queue.is_full());
        }
    }
}
