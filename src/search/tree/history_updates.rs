//! History updates: what a finished node teaches the rest of the search.

use super::{
    Tree,
    node::{Best, Node},
    state::Frame,
};
use crate::{
    chess::Move,
    eval::Cpu,
    search::{Bound, ordering::Context, parameters},
};

/// Centipawns that an ordinary move seems to lose, because the turn goes with it.
const TEMPO_SWING: i32 = 30;

impl<C: Cpu> Tree<'_, C> {
    /// Rewards the best move and blames those tried before it.
    #[inline(always)]
    pub(super) fn update_histories(&mut self, node: &Node, best: &Best, failed: &[Move]) {
        let scaled = |per_depth: i32, limit| (per_depth * node.depth - per_depth / 2).min(limit);
        let bonus = scaled(parameters::bonus_per_depth(), parameters::bonus_limit());
        let malus = scaled(parameters::malus_per_depth(), parameters::malus_limit());
        let Some(best_move) = best.chess_move else {
            return self
                .reward_unrefuted(node, bonus * parameters::unrefuted_bonus_percent() / 100);
        };

        let (board, context) = (node.board, self.stack.context());
        let history = &mut self.history;
        history.reward(board, context, best_move, bonus);
        let best_is_quiet = board.is_quiet(best_move);
        for &chess_move in failed {
            // Losing to a capture says little about a quiet move.
            if best_is_quiet || !board.is_quiet(chess_move) {
                history.reward(board, context, chess_move, -malus);
            }
        }
        if best_is_quiet && best.bound == Bound::Lower {
            self.stack.current_mut().killer = Some(best_move);
        }
    }

    /// A move that was expected to be refuted, and was not, is better than its history says.
    #[inline(always)]
    fn reward_unrefuted(&mut self, node: &Node, bonus: i32) {
        if let Some(last) = self.stack.ancestor(1).quiet
            && node.cut_node
            && node.excluded.is_none()
        {
            let context = self.stack.context_of_ancestor(1);
            self.history.reward_quiet(last, context, bonus);
        }
    }

    /// The evaluation's opinion of the last move, heard when its position is first seen.
    #[inline(always)]
    pub(super) fn update_history_from_eval(&mut self, node: &Node) {
        if let Frame { quiet: Some(last), static_eval: Some(before), .. } = *self.stack.ancestor(1)
            && !node.in_check
            && node.tt_entry.is_none()
        {
            let limit = parameters::evaluation_gain_limit();
            let gain = -node.static_eval - before + TEMPO_SWING;
            let bonus = (gain * parameters::evaluation_gain_bonus()).clamp(-limit, limit);
            self.history.reward_quiet(last, Context::default(), bonus);
        }
    }

    /// Notes how far off the evaluation was, unless a tactic or a bound hides that.
    #[inline(always)]
    pub(super) fn update_correction_history(&mut self, node: &Node, best: &Best) {
        if !node.in_check
            && node.excluded.is_none()
            && best.chess_move.is_none_or(|best_move| node.board.is_quiet(best_move))
            && Bound::settles(best.bound, best.score, node.static_eval)
        {
            let (context, error) = (self.stack.context(), best.score - node.static_eval);
            self.corrections.update(node.board, context, error, node.depth);
        }
    }
}
