//! `ProbCut`.

use std::ops::ControlFlow::Break;

use crate::{
    cpu::Cpu,
    search::{
        Bound, Depth, Score,
        ordering::MovePicker,
        parameters,
        tree::{
            Tree,
            node::{Best, GO_ON, Node, NonPv, Step, Window},
        },
    },
};

const PROBCUT_MIN_DEPTH: Depth = 5;
const PROBCUT_REDUCTION: Depth = 4;

impl<C: Cpu> Tree<'_, C> {
    /// A capture that beats beta by a wide margin in a shallow search would very likely
    /// beat it in a full one.
    #[inline(always)]
    pub(in crate::search::tree) fn probcut(&mut self, node: &Node) -> Step {
        let target = node.window.beta + parameters::probcut_margin()
            - parameters::probcut_improving() * i32::from(node.improving);
        let known_to_miss =
            node.tt_entry.is_some_and(|entry| entry.bound != Bound::None && entry.score < target);
        if node.depth < PROBCUT_MIN_DEPTH || known_to_miss || target.is_decisive() {
            return GO_ON;
        }
        self.cpu.run(
            #[inline(always)]
            || self.probcut_captures(node, target),
        )
    }

    /// The same reasoning from a shallower search that the table remembers. It holds in check too.
    #[inline(always)]
    pub(in crate::search::tree) fn probcut_from_table(node: &Node) -> Step {
        let target = node.window.beta + parameters::probcut_table_margin();
        let is_known = node.tt_entry.is_some_and(|entry| {
            entry.bound == Bound::Lower
                && entry.depth >= (node.depth - PROBCUT_REDUCTION).max(1)
                && entry.score >= target
                && entry.score.is_estimate()
        });
        if is_known && node.excluded.is_none() && !node.window.beta.is_decisive() {
            Break(target)
        } else {
            GO_ON
        }
    }

    #[inline(always)]
    fn probcut_captures(&mut self, node: &Node, target: Score) -> Step {
        // The further ahead the mover is already, the less proof is asked for.
        let lead = (node.static_eval - node.window.beta) / parameters::probcut_lead_per_ply();
        let depth = (node.depth - PROBCUT_REDUCTION - lead.max(0)).max(0);
        let window = Window::reaching(target).flipped();
        let mut picker = MovePicker::new(node.board, self.stack.context(), node.tt_move, None);
        picker.only_gaining(target - node.static_eval);
        while let Some(capture) = picker.next(self.cpu, self.history) {
            self.prefetch(node.board, capture);
            let child = self.make_move(node.board, capture, None);
            let mut score = -self.quiescence::<NonPv>(&child, window);
            if score >= target && depth > 0 {
                score = -self.search::<NonPv>(&child, window, depth, !node.cut_node);
            }
            self.unmake_move(child);
            if self.is_aborted() {
                return Break(Score::DRAW);
            }
            if score >= target {
                self.store(
                    node,
                    depth + 1,
                    Best { score, bound: Bound::Lower, chess_move: Some(capture) },
                );
                return Break(score.softened_towards(node.window.beta));
            }
        }
        GO_ON
    }
}
