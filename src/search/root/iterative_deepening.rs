//! Iterative deepening: the root searched again and again, one ply deeper each time.

use super::RootSearch;
use crate::{
    chess::Move,
    cpu::Cpu,
    search::{Depth, Line, Score, limits::Confidence},
};

/// On the clock, a forced move is searched only this deep, for the sake of a score.
const FORCED_MOVE_DEPTH: Depth = 6;
/// On the clock, a mate is trusted once the search is this many plies deeper than it is long.
const MATE_CONFIRMATION_PLIES: Depth = 12;

impl<C: Cpu> RootSearch<'_, C> {
    /// Searches one ply deeper. False if that was not allowed, or was cut short.
    pub fn deepen(&mut self) -> bool {
        if self.tree.root_depth >= self.job.request.limits.last_depth() {
            return false;
        }
        self.tree.root_depth += 1;
        let previous_move = self.lines.settled.first().map(|line| line.moves[0]);
        self.find_lines();
        if self.tree.is_aborted() {
            return false;
        }
        self.tree.monitor.end_grace();
        self.report(None);
        self.update_confidence(previous_move);
        true
    }

    /// Finds each wanted line at the root depth. If cut short, keeps what it can trust.
    fn find_lines(&mut self) {
        while self.lines.wants_more() && !self.tree.is_aborted() {
            self.aspiration_search();
            // While moves remain unsearched, a loss is not proven.
            let is_trusted = |line: &Line| !(self.tree.is_aborted() && line.score.is_loss());
            self.lines.new.extend(self.lines.candidate.take().filter(is_trusted));
        }
        self.lines.settle();
    }

    fn update_confidence(&mut self, previous_move: Option<Move>) {
        let (best_move, score) = (self.lines.settled[0].moves[0], self.lines.settled[0].score);
        let average = self.average_score.unwrap_or(score);
        self.average_score = Some(score.softened_towards(average));
        let is_stable = previous_move == Some(best_move);
        self.confidence = Confidence {
            stable_iterations: if is_stable { self.confidence.stable_iterations + 1 } else { 0 },
            node_share: self.node_share(best_move),
            score_drop: average - score,
        };
    }

    /// The main thread's decision between two iterations.
    pub fn has_searched_enough(&mut self) -> bool {
        let (limits, control) = (&self.job.request.limits, &self.job.control);
        if limits.soft_nodes.is_some_and(|limit| self.tree.monitor.nodes() >= limit) {
            return true;
        }
        if limits.clock.is_none() {
            return false;
        }
        let is_time =
            self.is_obvious() || control.time.is_spent(control.signals.elapsed(), self.confidence);
        self.tree.monitor.stop_at_ponder_hit(is_time);
        is_time && !control.time.is_pondering(control.signals)
    }

    fn is_obvious(&self) -> bool {
        let (depth, mate_plies) =
            (self.tree.root_depth, self.lines.best_score().and_then(Score::mate_plies));
        self.job.root_moves.len() == 1 && depth >= FORCED_MOVE_DEPTH
            || mate_plies.is_some_and(|plies| depth > plies as Depth + MATE_CONFIRMATION_PLIES)
    }
}
