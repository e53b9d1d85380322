//! The root's bookkeeping: which moves are still open, the lines found, and reports of them.

use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use super::{
    Depth, Line, Progress, Report,
    move_loop::{Attempt, Best},
    root_moves::RootMove,
    worker::{Shared, Worker},
};
use crate::chess::Move;

/// After this long, a user also wants to see what happens within an iteration.
const LONG_SEARCH: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct RootState {
    /// The depth of the running iteration.
    pub depth: Depth,
    /// The lines of the last whole iteration, best first.
    pub lines: Vec<Line>,
    /// The lines that this iteration has finished.
    pub new_lines: Vec<Line>,
    /// The best that the running root search has found.
    pub candidate: Option<Line>,
    /// Nodes spent under each of the shared root moves.
    efforts: Vec<u64>,
}

impl RootState {
    pub fn new(move_count: usize) -> Self {
        Self { efforts: vec![0; move_count], ..Self::default() }
    }
}

impl Worker<'_> {
    /// The last iteration's best line among the moves that are still open.
    pub fn expected_line(&self) -> Option<&Line> {
        self.root.lines.iter().find(|line| self.is_open_root_move(line.moves[0]))
    }

    pub fn expected_root_move(&self) -> Option<Move> {
        self.root.candidate.as_ref().or(self.expected_line()).map(|line| line.moves[0])
    }

    /// Whether a move may head the next line: it heads none yet, and no other such move outranks it.
    pub fn is_open_root_move(&self, chess_move: Move) -> bool {
        let root_moves = &self.shared.root_moves;
        // Lines are found in order of rank, so the rank of the next one is known.
        let rank = root_moves[self.root.new_lines.len()].rank();
        root_moves.iter().any(|root| root.chess_move == chess_move && root.rank() == rank)
            && self.root.new_lines.iter().all(|line| line.moves[0] != chess_move)
    }

    /// Whether the root's score is the position's, and so belongs in the table.
    pub fn speaks_for_all_root_moves(&self) -> bool {
        self.root.new_lines.is_empty()
            && self.shared.request.search_moves.is_empty()
            && self.shared.root_moves[0].known.is_none()
    }

    pub fn record_root_move(&mut self, chess_move: Move, best: &Best, nodes: u64) {
        if let Some(index) = self.shared.root_index(chess_move) {
            self.root.efforts[index] += nodes;
        }
        if best.chess_move == Some(chess_move) {
            self.root.candidate = Some(Line {
                moves: self.variation().to_vec(),
                score: best.score,
                bound: best.bound,
                depth: self.root.depth,
                selective_depth: self.selective_depth,
                is_known_draw: false,
                is_from_tablebases: false,
            });
        }
    }

    pub fn node_share(&self, chess_move: Move) -> f64 {
        let index = self.shared.root_index(chess_move);
        index.map_or(0.0, |index| self.root.efforts[index] as f64 / self.nodes.max(1) as f64)
    }

    /// This iteration's lines and `extra`, filled up with the last iteration's other lines.
    pub fn merged_lines(&self, extra: Option<Line>) -> Vec<Line> {
        let mut lines = self.root.new_lines.clone();
        lines.extend(extra);
        for old in &self.root.lines {
            if lines.len() < self.root.lines.len()
                && lines.iter().all(|new| new.moves[0] != old.moves[0])
            {
                lines.push(old.clone());
            }
        }
        lines
    }

    fn is_watched_closely(&self) -> bool {
        self.listener.is_some() && self.shared.signals.elapsed() >= LONG_SEARCH
    }

    pub fn announce_root_move(&mut self, attempt: &Attempt) {
        let (depth, number) = (self.root.depth, self.root.new_lines.len() + attempt.number);
        if self.is_watched_closely()
            && let Some(listener) = &mut self.listener
        {
            listener(Progress::RootMove { depth, chess_move: attempt.chess_move, number });
        }
    }

    pub fn report_bound(&mut self, line: Option<Line>) {
        if self.is_watched_closely() && self.shared.request.line_count == 1 {
            self.report_lines(line);
        }
    }

    pub fn report_lines(&mut self, extra: Option<Line>) {
        if let Some(listener) = self.listener.take() {
            self.share_nodes();
            listener(Progress::Report(Report::of(self.shared, self.merged_lines(extra))));
            self.listener = Some(listener);
        }
    }
}

impl Shared<'_> {
    fn root_index(&self, chess_move: Move) -> Option<usize> {
        self.root_moves.iter().position(|root| root.chess_move == chess_move)
    }

    pub fn root_move(&self, line: &Line) -> Option<RootMove> {
        Some(self.root_moves[self.root_index(*line.moves.first()?)?])
    }
}

impl Report {
    pub(super) fn of(shared: &Shared, mut lines: Vec<Line>) -> Self {
        for line in &mut lines {
            if let Some(root) = shared.root_move(line) {
                root.apply_verdict(line);
            }
            line.tidy(shared.request.game);
        }
        Self {
            lines,
            nodes: shared.nodes.load(Relaxed),
            elapsed: shared.signals.elapsed(),
            hash_permille: shared.table.permille_full(),
            tablebase_hits: shared.tablebase_hits.load(Relaxed),
        }
    }
}
