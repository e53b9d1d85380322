//! What a finished node teaches the rest of the search.

use super::{
    Bound,
    history::Context,
    move_loop::Best,
    node::{Frame, Node},
    parameters,
    worker::Worker,
};
use crate::chess::Move;

/// Centipawns that an ordinary move seems to lose, because the turn goes with it.
const TEMPO_SWING: i32 = 30;

impl Worker<'_> {
    /// Rewards the best move and blames those tried before it.
    #[inline(always)]
    pub fn learn_ordering(&mut self, node: &Node, best: &Best, failed: &[Move]) {
        let scaled = |per_depth: i32, limit| (per_depth * node.depth - per_depth / 2).min(limit);
        let bonus = scaled(parameters::bonus_per_depth(), parameters::bonus_limit());
        let malus = scaled(parameters::malus_per_depth(), parameters::malus_limit());
        let Some(best_move) = best.chess_move else {
            return self
                .reward_unrefuted(node, bonus * parameters::unrefuted_bonus_percent() / 100);
        };

        let (board, context) = (node.board, self.context());
        let history = &mut self.lessons.history;
        history.reward(board, context, best_move, bonus);
        let best_is_quiet = board.is_quiet(best_move);
        for &chess_move in failed {
            // Losing to a capture says little about a quiet move.
            if best_is_quiet || !board.is_quiet(chess_move) {
                history.reward(board, context, chess_move, -malus);
            }
        }
        if best_is_quiet && best.bound == Bound::Lower {
            self.frame_mut(0).killer = Some(best_move);
        }
    }

    /// A move that was expected to be refuted, and was not, is better than its history says.
    #[inline(always)]
    fn reward_unrefuted(&mut self, node: &Node, bonus: i32) {
        if let Some(last) = self.frame(-1).quiet
            && node.expects_cutoff
            && node.excluded.is_none()
        {
            let context = self.context_at(-1);
            self.lessons.history.reward_quiet(last, context, bonus);
        }
    }

    /// The evaluation's opinion of the last move, heard when its position is first seen.
    #[inline(always)]
    pub fn learn_from_evaluation(&mut self, node: &Node) {
        if let Frame { quiet: Some(last), evaluation: Some(before), .. } = *self.frame(-1)
            && !node.in_check
            && node.entry.is_none()
        {
            let limit = parameters::evaluation_gain_limit();
            let gain = -node.evaluation - before + TEMPO_SWING;
            let bonus = (gain * parameters::evaluation_gain_bonus()).clamp(-limit, limit);
            self.lessons.history.reward_quiet(last, Context::default(), bonus);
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
