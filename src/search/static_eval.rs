//! The static evaluation of a node, and what follows from comparing it with earlier plies.

use super::{Depth, Score, node::Node, parameters, transposition_table::TtEntry, tree::Tree};
use crate::{cpu::Cpu, eval::faded};

/// A reduction so large that it is partly undone if the move turns out to have been good.
const HEAVY_REDUCTION: Depth = 2;

impl<C: Cpu> Tree<'_, C> {
    /// Fills in the static evaluation, which means nothing in check.
    #[inline(always)]
    pub fn static_eval(&mut self, node: &mut Node) {
        if node.in_check {
            return;
        }
        node.raw_eval = match node.tt_entry {
            Some(entry) => Score::clamped_eval(entry.raw_eval.0),
            None => self.raw_eval(node.board),
        };
        let faded = faded(node.raw_eval.0, node.board);
        node.correction = self.histories.corrections.get(node.board, self.stack.recent_moves());
        node.static_eval =
            Score::clamped_eval(faded + node.correction + self.skill.eval_error(node.board));
        node.estimate = match node.tt_entry {
            Some(TtEntry { score, bound, .. })
                if score.is_estimate() && bound.settles(score, node.static_eval) =>
            {
                score
            }
            _ => node.static_eval,
        };
    }

    /// Notes whether the mover is improving, and with that hindsight revises the reduction that
    /// the last move was given.
    #[inline(always)]
    pub fn compare_with_earlier_plies(&mut self, node: &mut Node) {
        self.stack.current_mut().static_eval = (!node.in_check).then_some(node.static_eval);
        if node.in_check {
            return;
        }
        let last_turn = self.stack.ancestor(2).static_eval.or(self.stack.ancestor(4).static_eval);
        node.improvement = last_turn.map_or(0, |earlier| node.static_eval - earlier);
        node.improving = last_turn.is_none_or(|earlier| node.static_eval > earlier);

        let parent = self.stack.ancestor(1);
        if let (Some(before), None) = (parent.static_eval, node.excluded) {
            let gain = node.static_eval - -before;
            node.opponent_worsening = gain > 0;
            if parent.reduction >= HEAVY_REDUCTION && gain < 0 {
                node.depth += 1;
            } else if parent.reduction > 0
                && node.depth >= 2
                && gain > parameters::hindsight_margin()
            {
                node.depth -= 1;
            }
        }
    }
}
