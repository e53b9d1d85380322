//! `MultiPV`: the lines found so far, and which moves may head the next one.

use std::cmp::Reverse;

use super::{Bound, Line, Score, shared::SharedSearch, tablebases::RootMove};
use crate::chess::Move;

pub struct MultiPv<'a> {
    shared: &'a SharedSearch<'a>,
    /// Those of the last whole iteration, best first.
    pub settled: Vec<Line>,
    /// Those that this iteration has finished.
    pub new: Vec<Line>,
    /// The best that the running search of the root has found.
    pub candidate: Option<Line>,
    /// A mate that was proved outside a whole iteration. It is shown first, unless the search knows
    /// a mate as short.
    proven: Option<Line>,
}

impl<'a> MultiPv<'a> {
    pub fn new(shared: &'a SharedSearch) -> Self {
        Self { shared, settled: Vec::new(), new: Vec::new(), candidate: None, proven: None }
    }

    pub fn wants_more(&self) -> bool {
        self.new.len() < self.shared.request.line_count.clamp(1, self.shared.root_moves.len())
    }

    /// The last iteration's best line among the moves that are still searchable.
    pub fn expected(&self) -> Option<&Line> {
        self.settled.iter().find(|line| self.is_searchable(line.moves[0]))
    }

    pub fn expected_move(&self) -> Option<Move> {
        self.candidate.as_ref().or(self.expected()).map(|line| line.moves[0])
    }

    /// Whether a move may head the next line: it heads none yet, and no other such move outranks
    /// it.
    pub fn is_searchable(&self, chess_move: Move) -> bool {
        let root_moves = &self.shared.root_moves;
        // Lines are found in order of tablebase rank, so the rank of the next one is known.
        let rank = root_moves[self.new.len()].rank();
        root_moves.iter().any(|root| root.chess_move == chess_move && root.rank() == rank)
            && self.new.iter().all(|line| line.moves[0] != chess_move)
    }

    /// Whether every legal move is searchable, so that the root's score is the position's.
    pub fn are_all_searchable(&self) -> bool {
        self.new.is_empty()
            && self.shared.request.search_moves.is_empty()
            && self.shared.root_moves[0].known.is_none()
    }

    /// This iteration's lines and `extra`, filled up with the last iteration's other lines.
    pub fn merged(&self, extra: Option<Line>) -> Vec<Line> {
        let mut lines = self.new.clone();
        lines.extend(extra);
        self.fill_up(&mut lines);
        if let Some(proven) = self.overriding(lines.first()) {
            let (count, depth) = (lines.len().max(1), lines.first().map_or(0, |line| line.depth));
            lines.retain(|line| line.moves[0] != proven.moves[0]);
            lines.insert(0, Line { depth, ..proven.clone() });
            lines.truncate(count);
        }
        lines
    }

    /// Takes note of a line that is proved to end in mate.
    pub fn prove(&mut self, moves: Vec<Move>) {
        let (plies, mate) = (moves.len(), Score::mate_at(moves.len()));
        let line = Line::new(moves, if plies % 2 == 1 { mate } else { -mate });
        if self.proven.as_ref().is_none_or(|earlier| plies <= earlier.moves.len()) {
            self.proven = Some(Line { selective_depth: plies, ..line });
        }
    }

    /// The score of the first line that would be shown between two iterations.
    pub fn best_score(&self) -> Option<Score> {
        let first = self.settled.first();
        self.overriding(first).or(first).map(|line| line.score)
    }

    fn overriding(&self, searched: Option<&Line>) -> Option<&Line> {
        let exact = searched.filter(|line| line.bound == Bound::Exact);
        self.proven
            .as_ref()
            .filter(|proven| exact.is_none_or(|line| line.score.0.abs() < proven.score.0.abs()))
    }

    /// Ends an iteration.
    pub fn settle(&mut self) {
        let mut lines = std::mem::take(&mut self.new);
        lines.sort_by_key(|line| {
            Reverse((self.shared.root_move(line).map(RootMove::rank), line.score))
        });
        self.fill_up(&mut lines);
        self.settled = lines;
    }

    fn fill_up(&self, lines: &mut Vec<Line>) {
        for old in &self.settled {
            if lines.len() < self.settled.len()
                && lines.iter().all(|new| new.moves[0] != old.moves[0])
            {
                lines.push(old.clone());
            }
        }
    }
}
