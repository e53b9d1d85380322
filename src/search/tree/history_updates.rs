//! History updates: what a finished node teaches the rest of the search.

use super::{
    Tree,
    node::{Best, Node},
    state::Frame,
};
use crate::{
    chess::Move,
    cpu::Cpu,
    search::{
        Bound, Depth, Score,
        ordering::{Context, QuietMove},
        parameters,
    },
};

/// Centipawns that an ordinary move seems to lose, because the turn goes with it.
const TEMPO_SWING: i32 = 14;
/// From this depth on, any move that is not refuted is rewarded, and not just one that was expected to be.
const UNREFUTED_MIN_DEPTH: Depth = 3;
/// A move this early in the order was expected to hold.
const EARLY_MOVES: u8 = 2;

fn bonus(depth: Depth) -> i32 {
    (parameters::bonus_per_depth() * (2 * depth - 1) / 2).min(parameters::bonus_limit())
}

fn malus(depth: Depth) -> i32 {
    (parameters::malus_per_depth() * (2 * depth - 1) / 2).min(parameters::malus_limit())
}

impl<C: Cpu> Tree<'_, C> {
    /// Rewards the best move and blames those tried before it.
    #[inline(always)]
    pub(super) fn update_histories(&mut self, node: &Node, best: Best, failed: &[Move]) {
        let is_wide_cutoff = best.score > node.window.beta + parameters::wide_cutoff_margin();
        let depth = node.depth + Depth::from(is_wide_cutoff);
        let (bonus, malus) = (bonus(depth), malus(depth));
        let Some(best_move) = best.chess_move else {
            return self
                .reward_unrefuted(node, bonus * parameters::unrefuted_bonus_percent() / 100);
        };
        if best.bound == Bound::Lower {
            self.blame_refuted(node, malus * parameters::refuted_malus_percent() / 100);
        }

        let (board, context) = (node.board, self.stack.context());
        let history = &mut *self.history;
        history.reward(board, context, best_move, bonus);
        let best_is_quiet = board.is_quiet(best_move);
        let halving = parameters::malus_halving_moves();
        for (&chess_move, place) in failed.iter().zip(0..) {
            // Losing to a capture says little about a quiet move.
            if best_is_quiet || !board.is_quiet(chess_move) {
                // A late move was searched less, and was not expected to work anyway.
                history.reward(board, context, chess_move, -malus * halving / (halving + place));
            }
        }
        if best_is_quiet && best.bound == Bound::Lower {
            self.stack.current_mut().killer = Some(best_move);
        }
    }

    /// A quiet move that gives a TT cutoff would most likely have given a real one.
    #[inline(always)]
    pub(super) fn update_history_at_tt_cutoff(&mut self, node: &Node) {
        if let Some(tt_move) = node.tt_move.filter(|&tt_move| node.board.is_quiet(tt_move)) {
            let bonus = bonus(node.depth) * parameters::tt_cutoff_bonus_percent() / 100;
            self.history.reward_quiet(
                QuietMove::of(node.board, tt_move),
                self.stack.context(),
                bonus,
            );
        }
    }

    /// A reduced move that beat alpha has been searched again, and either held or did not. Called
    /// with the move still made.
    #[inline(always)]
    pub(super) fn update_history_after_re_search(&mut self, node: &Node, score: Score) {
        if let Some(quiet) = self.stack.ancestor(1).quiet {
            let change =
                if score > node.window.alpha { bonus(node.depth) } else { -malus(node.depth) };
            let change = change * parameters::re_search_bonus_percent() / 100;
            self.history.reward_continuations(quiet, self.stack.ancestor(1).context, change);
        }
    }

    /// A move that was expected to be refuted, and was not, is better than its history says.
    #[inline(always)]
    fn reward_unrefuted(&mut self, node: &Node, bonus: i32) {
        if let Some(last) = self.stack.ancestor(1).quiet
            && (node.cut_node || node.depth >= UNREFUTED_MIN_DEPTH)
            && node.excluded.is_none()
        {
            let context = self.stack.ancestor(1).context;
            self.history.reward_quiet(last, context, bonus);
        }
    }

    /// An early move that is refuted is worse than its history says.
    #[inline(always)]
    fn blame_refuted(&mut self, node: &Node, malus: i32) {
        if let Frame { quiet: Some(last), move_number: ..=EARLY_MOVES, context, .. } =
            *self.stack.ancestor(1)
            && node.excluded.is_none()
        {
            self.history.reward_continuations(last, context, -malus);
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
    pub(super) fn update_correction_history(&mut self, node: &Node, best: Best) {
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
