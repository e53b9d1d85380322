//! Ending a line where the tablebases know its result.

use std::{ops::ControlFlow::Break, sync::atomic::Ordering::Relaxed};

use super::{
    Tree,
    node::{Best, GO_ON, Node, Step},
};
use crate::{
    cpu::Cpu,
    lookup::Verdict,
    search::{Bound, Depth, MAX_PLY, Probing, Score},
};

/// A verdict is worth more than a search of the node's own depth.
const VERDICT_DEPTH_BONUS: Depth = 6;

pub fn score_of(verdict: Verdict, ply: usize) -> Score {
    match verdict {
        Verdict::Win => Score::tablebase_win_at(ply),
        Verdict::Draw => Score::DRAW,
        Verdict::Loss => -Score::tablebase_win_at(ply),
    }
}

impl<C: Cpu> Tree<'_, C> {
    /// The tables assume a fresh fifty-move count, so only such positions are looked up.
    #[inline(always)]
    pub(super) fn probe_tablebases(&mut self, node: &mut Node) -> Step {
        match self.probing {
            Some(probing) if node.board.halfmove_clock() == 0 && node.excluded.is_none() => {
                self.look_up(node, &probing)
            }
            _ => GO_ON,
        }
    }

    #[inline(never)]
    fn look_up(&mut self, node: &mut Node, probing: &Probing) -> Step {
        let pieces = node.board.piece_count();
        let is_due = probing.covers(node.board, pieces)
            && (pieces < probing.max_pieces || node.depth >= probing.min_depth);
        let verdict = is_due.then(|| probing.tablebases.probe(node.board, probing.fifty_move_rule));
        let Some(verdict) = verdict.flatten() else { return GO_ON };
        self.monitor.control.tablebase_hits.fetch_add(1, Relaxed);

        // A win may be a mate, and so is only a bound where the window asks about mates.
        let score = score_of(verdict, self.ply());
        let bound = match verdict {
            Verdict::Win if node.window.alpha >= score => return GO_ON,
            Verdict::Loss if node.window.beta <= score => return GO_ON,
            Verdict::Win => Bound::Lower,
            Verdict::Draw => Bound::Exact,
            Verdict::Loss => Bound::Upper,
        };
        self.static_eval(node);
        let depth = (node.depth + VERDICT_DEPTH_BONUS).min(MAX_PLY as Depth);
        self.store(node, depth, Best { score, bound, chess_move: None });
        Break(score)
    }
}
