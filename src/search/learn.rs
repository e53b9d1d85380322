//! What a finished node teaches the rest of the search.

use super::{Bound, move_loop::Best, node::Node, parameters, worker::Worker};
use crate::chess::Move;

impl Worker<'_> {
    /// Rewards the best move and blames those tried before it.
    #[inline(always)]
    pub fn learn_ordering(&mut self, node: &Node, best: &Best, failed: &[Move]) {
        let Some(best_move) = best.chess_move else { return };
        let (board, context) = (node.board, self.context());
        let scaled = |per_depth: i32, limit| (per_depth * node.depth - per_depth / 2).min(limit);
        let bonus = scaled(parameters::bonus_per_depth(), parameters::bonus_limit());
        let malus = scaled(parameters::malus_per_depth(), parameters::malus_limit());

        let history = &mut self.lessons.history;
        history.reward(board, context, best_move, bonus);
        let best_is_quiet = board.is_quiet(best_move);
        for &chess_move in failed {
            // Losing to a capture says little about a quiet move.
            if best_is_quiet || !board.is_quiet(chess_move) {
                history.reward(board, context, chess_move, -malus);
            }
        }
    }

    /// Notes how far off the evaluation was, unless a tactic or a bound hides that.
    #[inline(always)]
    pub fn learn_correction(&mut self, node: &Node, best: &Best) {
        if !node.in_check
            && node.excluded.is_none()
            && best.chess_move.is_none_or(|best_move| node.board.is_quiet(best_move))
            && Bound::settles(best.bound, best.score, node.evaluation)
        {
            let (context, error) = (self.context(), best.score - node.evaluation);
            self.lessons.corrections.learn(node.board, context, error, node.depth);
        }
    }
}
