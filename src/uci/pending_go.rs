//! A `go` that has not been answered yet.

use std::{io, sync::Arc};

use super::{
    format,
    go::{Go, GoKind},
    output::Output,
    queue::CommandQueue,
};
use crate::{
    chess::{Board, Move},
    engine::Settings,
    search::{Report, Signals},
};

pub struct PendingGo {
    go: Box<Go>,
    /// Its place in the input.
    number: u64,
    signals: Arc<Signals>,
    /// None if there is no position to search.
    board: Option<Board>,
    settings: Arc<Settings>,
    /// A client that has not asked for several lines takes the last one for the best.
    ends_on_best_line: bool,
    /// The last report that was printed.
    shown: Option<Report>,
    /// The line to answer with, once the client allows an answer.
    answer: Option<Vec<Move>>,
}

impl PendingGo {
    pub fn new(
        go: Box<Go>,
        number: u64,
        signals: Arc<Signals>,
        board: Option<&Board>,
        settings: Arc<Settings>,
        expects_lines: bool,
    ) -> Self {
        Self {
            ends_on_best_line: !expects_lines && !go.is_unlimited(),
            go,
            number,
            signals,
            board: board.copied(),
            settings,
            shown: None,
            answer: board.is_none().then(Vec::new),
        }
    }

    /// Passes on what the client has said since the `go`, and answers it when the time has come.
    /// Says whether it has been answered.
    pub fn update(&mut self, queue: &mut CommandQueue, output: &mut Output) -> io::Result<bool> {
        if self.is_pondering() && queue.is_hit(self.number) {
            self.ponder_hit(output)?;
        }
        let waits_in_vain = self.waits_for_client() && (queue.has_ended || queue.is_full());
        let quits =
            if self.go.kind == GoKind::Search { queue.has_quit() } else { queue.is_overdue() };
        if queue.is_stopped(self.number) || waits_in_vain || quits {
            self.signals.stop();
        }
        if self.may_answer()
            && let Some(answer) = self.answer.take()
        {
            return self.give_answer(&answer, output).map(|()| true);
        }
        // A stopped search is about to answer, and `readyok` should come after that.
        if !self.signals.is_stopped() {
            let count = queue.take_pending_isready(self.waits_for_client());
            (0..count).try_for_each(|_| output.say("readyok"))?;
        }
        Ok(false)
    }

    pub fn show(&mut self, report: Report, output: &mut Output) -> io::Result<()> {
        output.say_all(&self.info(&report))?;
        self.shown = Some(report);
        Ok(())
    }

    /// The last `info` before `bestmove` must hold that move and the whole node count.
    pub fn conclude(&mut self, report: Report, output: &mut Output) -> io::Result<()> {
        self.answer = Some(report.best().moves.clone());
        let is_same = |shown: &Report| (&shown.lines, shown.nodes) == (&report.lines, report.nodes);
        if self.shown.as_ref().is_some_and(is_same) { Ok(()) } else { self.show(report, output) }
    }

    fn info(&self, report: &Report) -> Vec<String> {
        self.board.iter().flat_map(|board| format::info(report, board, &self.settings)).collect()
    }

    /// Clients forget what was said while pondering, and the search may have nothing to add. So
    /// the last report is given again, or the move would come without a score.
    fn ponder_hit(&mut self, output: &mut Output) -> io::Result<()> {
        self.signals.ponder_hit();
        self.shown.take().map_or(Ok(()), |report| self.show(report, output))
    }

    fn give_answer(&self, answer: &[Move], output: &mut Output) -> io::Result<()> {
        let several = self.shown.as_ref().filter(|report| report.lines.len() > 1);
        if let Some(report) = several.filter(|_| self.ends_on_best_line) {
            output.say_all(&self.info(report)[..1])?;
        }
        output.say(&format::best_move(answer, &self.settings))
    }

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
