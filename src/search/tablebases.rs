//! Ending a line where the tablebases know its result.

use std::{ops::ControlFlow::Break, sync::atomic::Ordering::Relaxed};

use super::{
    Bound, Depth, MAX_PLY, Score,
    node::{GO_ON, Node, Step},
    worker::Worker,
};
use crate::{
    chess::Board,
    lookup::{Tablebases, Verdict},
};

/// A verdict is worth more than a search of the node's own depth.
const VERDICT_DEPTH_BONUS: Depth = 6;

/// Tablebases, and when to ask them.
#[derive(Clone, Copy)]
pub struct Probing<'a> {
    pub tablebases: &'a Tablebases,
    pub max_pieces: usize,
    /// Positions of exactly `max_pieces` are probed only with this much depth left.
    pub min_depth: Depth,
    pub fifty_move_rule: bool,
}

impl Probing<'_> {
    pub(super) fn covers(&self, board: &Board, piece_count: usize) -> bool {
        piece_count <= self.max_pieces && !board.has_castling_rights()
    }
}

pub fn score_of(verdict: Verdict, ply: usize) -> Score {
    match verdict {
        Verdict::Win => Score::tablebase_win_at(ply),
        Verdict::Draw => Score::DRAW,
        Verdict::Loss => -Score::tablebase_win_at(ply),
    }
}

impl Worker<'_> {
    /// The tables assume a fresh fifty-move count, so only such positions are looked up.
    #[inline(always)]
    pub fn probe_tablebases(&mut self, node: &mut Node) -> Step {
        match &self.shared.probing {
            Some(probing) if node.board.halfmove_clock() == 0 && node.excluded.is_none() => {
                self.look_up(node, probing)
            }
            _ => GO_ON,
        }
    }

    #[inline(never)]
    fn look_up(&mut self, node: &mut Node, probing: &Probing) -> Step {
        let pieces = self.evaluator.piece_count();
        let is_due = probing.covers(node.board, pieces)
            && (pieces < probing.max_pieces || node.depth >= probing.min_depth);
        let verdict = is_due.then(|| probing.tablebases.probe(node.board, probing.fifty_move_rule));
        let Some(verdict) = verdict.flatten() else { return GO_ON };
        self.shared.tablebase_hits.fetch_add(1, Relaxed);

        // A win may be a mate, and so is only a bound where the window asks about mates.
        let score = score_of(verdict, self.ply);
        let bound = match verdict {
            Verdict::Win if node.window.alpha >= score => return GO_ON,
            Verdict::Loss if node.window.beta <= score => return GO_ON,
            Verdict::Win => Bound::Lower,
            Verdict::Draw => Bound::Exact,
            Verdict::Loss => Bound::Upper,
        };
        self.evaluate(node);
        let depth = (node.depth + VERDICT_DEPTH_BONUS).min(MAX_PLY as Depth);
        self.store(node, depth, score, bound, None);
        Break(score)
    }
}
