//! A node's use of the transposition table.

use std::ops::ControlFlow::Break;

use super::{
    Tree,
    node::{Best, GO_ON, Node, NodeType, Step},
};
use crate::{
    chess::FIFTY_MOVE_PLIES,
    cpu::Cpu,
    search::{Bound, Depth, Score, transposition_table::TtEntry},
};

/// So near the fifty-move rule, scores stored on other paths no longer hold.
const CUTOFF_CLOCK_LIMIT: u32 = 90;

impl<C: Cpu> Tree<'_, C> {
    /// A TT cutoff ends the node if an earlier search has settled it. PV nodes search on
    /// regardless, to keep their lines whole.
    #[inline(always)]
    pub(super) fn probe_transposition_table<N: NodeType>(&mut self, node: &mut Node) -> Step {
        let clock = node.board.halfmove_clock();
        node.tt_entry = self.table.probe(node.tt_key);
        node.tt_pv = N::IS_PV || node.tt_entry.is_some_and(|entry| entry.tt_pv);
        let Some(entry) = &mut node.tt_entry else { return GO_ON };
        node.tt_move = entry.best_move;
        entry.score =
            entry.score.at_ply(self.ply(), FIFTY_MOVE_PLIES.saturating_sub(clock) as usize);
        let is_settled = !N::IS_PV
            && node.excluded.is_none()
            && entry.depth >= node.depth
            && entry.bound.settles(entry.score, node.window.beta)
            && clock < CUTOFF_CLOCK_LIMIT;
        if !is_settled {
            return GO_ON;
        }
        let score = entry.score;
        if score >= node.window.beta && node.depth > 0 {
            self.update_history_at_tt_cutoff(node);
        }
        Break(score)
    }

    /// Keeps a new position's evaluation, in case the node ends with no result to store.
    #[inline(always)]
    pub(super) fn store_eval(&self, node: &Node) {
        if node.tt_entry.is_none() && !node.in_check {
            let entry = TtEntry {
                best_move: None,
                score: Score::DRAW,
                raw_eval: node.raw_eval,
                depth: 0,
                bound: Bound::None,
                tt_pv: node.tt_pv,
            };
            self.table.insert(node.tt_key, entry);
        }
    }

    #[inline(always)]
    pub(super) fn store(&self, node: &Node, depth: Depth, best: Best) {
        let entry = TtEntry {
            best_move: best.chess_move,
            score: best.score.to_table(self.ply()),
            raw_eval: node.raw_eval,
            depth,
            bound: best.bound,
            tt_pv: node.tt_pv,
        };
        self.table.store(node.tt_key, entry);
    }
}
