//! Moves too unpromising to search: late move, futility, history and SEE pruning.

use crate::{
    cpu::Cpu,
    search::{
        Depth, Score,
        ordering::HISTORY_PER_CENTIPAWN,
        parameters::{self, PLY, scaled},
        tree::{
            Tree,
            node::{Attempt, Node},
        },
    },
};

const FUTILITY_MAX_DEPTH: Depth = 8;
const BAD_NOISY_FUTILITY_MAX_DEPTH: Depth = 5;
const HISTORY_PRUNING_MAX_DEPTH: Depth = 4;

/// What to do with a move.
pub enum Verdict {
    Search,
    Skip,
    /// This and all later quiet moves, which are taken to score no more than `best_hope`.
    SkipAllQuiet {
        best_hope: Score,
    },
}

impl<C: Cpu> Tree<'_, C> {
    #[inline(always)]
    pub(in crate::search::tree) fn prune_move(&self, node: &Node, attempt: &Attempt) -> Verdict {
        if attempt.is_bad_noisy {
            if bad_noisy_futility_pruning(node, attempt) {
                return Verdict::Skip;
            }
            let excuse = attempt.history / HISTORY_PER_CENTIPAWN;
            return see_pruning(
                node,
                attempt,
                parameters::noisy_exchange_per_depth() * node.depth + excuse,
            );
        }
        // The move picker has weighed the other captures' exchanges already. A bare king has few
        // moves, and often only one that stays in its fortress.
        if attempt.quiet.is_none() || node.board.is_bare(node.board.turn()) {
            return Verdict::Search;
        }
        if self.mate_in_sight {
            if node.in_check || node.board.may_check(attempt.chess_move) {
                return see_pruning(
                    node,
                    attempt,
                    parameters::noisy_exchange_per_depth() * node.depth,
                );
            }
            if !node.board.has_non_pawn_material(node.board.turn()) {
                return Verdict::Search;
            }
        }
        if is_late(node, attempt.number) {
            return Verdict::SkipAllQuiet { best_hope: -Score::INFINITE };
        }
        let likely_depth = (node.depth - attempt.usual_reduction / PLY).max(0);
        if let Some(best_hope) = futility_pruning(node, attempt, likely_depth) {
            return Verdict::SkipAllQuiet { best_hope };
        }
        if history_pruning(node, attempt) {
            return Verdict::SkipAllQuiet { best_hope: -Score::INFINITE };
        }
        see_pruning(
            node,
            attempt,
            parameters::quiet_exchange_per_depth_squared() * likely_depth.pow(2)
                + scaled(attempt.history, parameters::quiet_exchange_per_history()),
        )
    }
}

/// Late move pruning (LMP): near the horizon, only the first few quiet moves are searched.
#[inline(always)]
pub fn is_late(node: &Node, number: usize) -> bool {
    let enough_moves = parameters::late_move_base()
        + ((node.depth.pow(2) * parameters::late_move_growth_sixteenths() + 8) >> 4);
    let is_hopeful = node.improving || node.static_eval >= node.window.beta;
    number as Depth > enough_moves >> u32::from(!is_hopeful)
        && !node.board.is_bare(node.board.turn())
}

/// The most that a quiet move could score, if that is not enough.
#[inline(always)]
fn futility_pruning(node: &Node, attempt: &Attempt, likely_depth: Depth) -> Option<Score> {
    let best_hope = node.static_eval
        + (parameters::futility_base() + parameters::futility_per_depth() * likely_depth)
        + parameters::futility_improving() * i32::from(node.improving)
        + scaled(attempt.history, parameters::futility_per_history());
    // No evaluation reaches a mate score, but a quiet move may well mate sooner.
    let is_futile = best_hope <= node.window.alpha
        && likely_depth <= FUTILITY_MAX_DEPTH
        && !node.in_check
        && !node.window.alpha.is_win()
        && !node.board.checks_soundly(attempt.chess_move);
    is_futile.then_some(Score::evaluation(best_hope.0))
}

/// A capture that loses material, in a position that is below alpha already.
#[inline(always)]
fn bad_noisy_futility_pruning(node: &Node, attempt: &Attempt) -> bool {
    !node.in_check
        && node.depth <= BAD_NOISY_FUTILITY_MAX_DEPTH
        && node.static_eval
            + parameters::bad_noisy_futility_per_depth() * node.depth
            + attempt.history / HISTORY_PER_CENTIPAWN
            <= node.window.alpha
        && !node.board.may_check(attempt.chess_move)
}

/// A quiet move that has failed again and again elsewhere. Those after it are no better.
#[inline(always)]
fn history_pruning(node: &Node, attempt: &Attempt) -> bool {
    node.depth <= HISTORY_PRUNING_MAX_DEPTH
        && attempt.history < -parameters::history_pruning_per_depth() * node.depth
}

/// Skips a move that loses more than `allowed_loss` centipawns in the exchange on its square.
#[inline(always)]
fn see_pruning(node: &Node, attempt: &Attempt, allowed_loss: i32) -> Verdict {
    if node.board.see(attempt.chess_move, -allowed_loss.max(0)) {
        Verdict::Search
    } else {
        Verdict::Skip
    }
}
