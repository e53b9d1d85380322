//! Pruning. Of whole nodes: razoring, reverse futility, null move and `ProbCut`. Of single moves:
//! late move, futility, history and static exchange evaluation (SEE) pruning.

use std::ops::ControlFlow::Break;

use super::{
    Bound, Depth, Score,
    history::HISTORY_PER_CENTIPAWN,
    move_picker::MovePicker,
    node::{Best, CONTINUE, MoveInfo, Node, NonPv, StepResult, Window},
    parameters::{self, PLY, scaled},
    tree::Tree,
};
use crate::{chess::Role, cpu::Cpu};

const RAZOR_MAX_DEPTH: Depth = 4;

pub const NULL_MOVE_MIN_DEPTH: Depth = 3;
const NULL_MOVE_MAX_LEAD_PLIES: Depth = 3;
const NULL_MOVE_VERIFIED_DEPTH: Depth = 16;

const PROBCUT_MIN_DEPTH: Depth = 5;
const PROBCUT_REDUCTION: Depth = 4;

impl<C: Cpu> Tree<'_, C> {
    /// Guesses from the static evaluation cannot refute a mate, and they assume that the mover has
    /// a harmless move to make.
    #[inline(always)]
    pub fn may_prune(&self, node: &Node) -> bool {
        !node.in_check
            && node.excluded.is_none()
            && !node.window.beta.is_loss()
            && (node.depth < 2 || !self.mate_policy.fears_zugzwang(node.board))
    }

    /// Razoring: far below alpha near the horizon, only a capture could help, unless a quiet move is
    /// known to.
    #[inline(always)]
    pub fn razoring(&mut self, node: &Node) -> StepResult {
        let margin = parameters::razor_base() + parameters::razor_per_depth() * node.depth;
        if node.depth > RAZOR_MAX_DEPTH
            || node.estimate + margin > node.window.alpha
            || node.quiet_tt_move().is_some()
        {
            return CONTINUE;
        }
        let score = self.quiescence::<NonPv>(node.board, node.window);
        if score <= node.window.alpha { Break(score) } else { CONTINUE }
    }

    /// Reverse futility: so far above beta that the remaining plies are unlikely to undo it.
    #[inline(always)]
    pub fn reverse_futility_pruning(&self, node: &Node) -> StepResult {
        let margin = parameters::reverse_futility_per_depth() * node.depth
            + parameters::reverse_futility_per_depth_squared() * node.depth.pow(2)
            - parameters::reverse_futility_improving() * i32::from(node.improving)
            - parameters::reverse_futility_opponent_worsening()
                * i32::from(node.opponent_worsening)
            + node.correction.abs() * parameters::reverse_futility_correction_sixteenths() / 16;
        let holds = |extra: i32| node.estimate - (margin + extra).max(0) >= node.window.beta;
        // The evaluation does not see a piece that is about to be lost.
        if !node.tt_pv
            && holds(-parameters::reverse_futility_safe())
            && (holds(parameters::reverse_futility_in_danger())
                || !node.board.dangers().threaten_a_piece(self.cpu.simd()))
        {
            return Break(node.estimate.halfway_to(node.window.beta));
        }
        CONTINUE
    }

    /// Null move pruning: if even passing holds beta, a real move will. Not where zugzwang is
    /// likely: with only pawns left, or with one minor piece and a king that can hardly move.
    #[inline(always)]
    pub fn null_move_pruning(&mut self, node: &Node) -> StepResult {
        let beta = node.window.beta;
        let eval_margin = parameters::null_move_eval_margin()
            - parameters::null_move_eval_per_depth() * node.depth
            - parameters::null_move_eval_improving() * i32::from(node.improving);
        if !node.cut_node
            || node.depth < NULL_MOVE_MIN_DEPTH
            || node.estimate < beta + parameters::null_move_margin()
            // The estimate may owe its lead to a move, which passing gives up.
            || node.static_eval < beta + eval_margin
            || tt_move_takes_a_piece(node)
            || self.stack.ancestor(1).played.is_none()
            || self.ply() < self.null_move_min_ply
            || !node.board.has_non_pawn_material(node.board.turn())
            || node.board.is_boxed_in_with_a_minor()
        {
            return CONTINUE;
        }
        let lead = (node.estimate - beta) / parameters::null_move_lead_per_ply();
        let reduction =
            (parameters::null_move_base() + parameters::null_move_per_depth() * node.depth) / PLY
                + lead.min(NULL_MOVE_MAX_LEAD_PLIES);
        let score = self.after_null_move(node.board, |tree, child| {
            -tree.search::<NonPv>(child, node.window.flipped(), node.depth - reduction, false)
        });
        if score < beta || !self.verify_null_move(node, node.depth - reduction) {
            return CONTINUE;
        }
        // A win that needs a pass proves nothing.
        Break(if score.is_win() { beta } else { score })
    }

    /// Far from the horizon a zugzwang would cost too much, so a search with real moves must agree.
    #[inline(always)]
    fn verify_null_move(&mut self, node: &Node, depth: Depth) -> bool {
        if node.depth < NULL_MOVE_VERIFIED_DEPTH || self.null_move_min_ply > 0 {
            return true;
        }
        self.null_move_min_ply = self.ply() + depth.max(1) as usize;
        let score = self.search::<NonPv>(node.board, node.window, depth, false);
        self.null_move_min_ply = 0;
        score >= node.window.beta
    }

    /// `ProbCut`: a capture that beats beta by a wide margin in a shallow search would very likely
    /// beat it in a full one.
    #[inline(always)]
    pub fn probcut(&mut self, node: &Node) -> StepResult {
        let target = node.window.beta + parameters::probcut_margin()
            - parameters::probcut_improving() * i32::from(node.improving);
        let is_promising = match node.tt_entry {
            Some(entry) if entry.bound != Bound::None => entry.score >= target,
            _ => node.static_eval >= node.window.beta,
        };
        if !node.cut_node
            || node.depth < PROBCUT_MIN_DEPTH
            || !is_promising
            || node.quiet_tt_move().is_some()
            || target.is_decisive()
        {
            return CONTINUE;
        }
        self.cpu.run(
            #[inline(always)]
            || self.probcut_captures(node, target),
        )
    }

    /// The same reasoning from a shallower search that the table remembers. It holds in check too.
    #[inline(always)]
    pub fn probcut_from_table(node: &Node) -> StepResult {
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
            CONTINUE
        }
    }

    #[inline(always)]
    fn probcut_captures(&mut self, node: &Node, target: Score) -> StepResult {
        // The further ahead the mover is already, the less proof is asked for.
        let lead = (node.static_eval - node.window.beta) / parameters::probcut_lead_per_ply();
        let depth = (node.depth - PROBCUT_REDUCTION - lead.max(0)).max(0);
        let window = Window::null_at(target).flipped();
        let mut picker = MovePicker::new(node.board, self.stack.recent_moves(), node.tt_move, None);
        picker.only_gaining(target - node.static_eval);
        while let Some(capture) = picker.next(self.cpu, self.histories) {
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
                return Break(score.halfway_to(node.window.beta));
            }
        }
        CONTINUE
    }
}

/// Such a capture cuts off sooner than a null move would.
#[inline(always)]
fn tt_move_takes_a_piece(node: &Node) -> bool {
    // A fail low keeps the move of an earlier search, which proves nothing.
    let proven = node.tt_entry.filter(|entry| entry.bound != Bound::Upper).and(node.tt_move);
    proven.is_some_and(|best| node.board.see_value_at(best.to()) >= Role::Knight.see_value())
}

/// Late move pruning takes a larger gain or loss since the last turn as one of so many centipawns.
const LATE_MOVE_MAX_IMPROVEMENT: i32 = 64;
const FUTILITY_MAX_DEPTH: Depth = 8;
const BAD_NOISY_FUTILITY_MAX_DEPTH: Depth = 5;
const HISTORY_PRUNING_MAX_DEPTH: Depth = 4;

/// What to do with a move.
pub enum Pruning {
    Search,
    Skip,
    /// This and all later quiet moves, which are taken to score no more than `futility_value`.
    SkipAllQuiet {
        futility_value: Score,
    },
}

impl<C: Cpu> Tree<'_, C> {
    /// Late move, futility, history and SEE pruning.
    #[inline(always)]
    pub fn prune_move(&self, node: &Node, move_info: &MoveInfo) -> Pruning {
        if move_info.is_bad_noisy {
            if bad_noisy_futility_pruning(node, move_info) {
                return Pruning::Skip;
            }
            let excuse = move_info.history / HISTORY_PER_CENTIPAWN;
            return see_pruning(
                node,
                move_info,
                parameters::noisy_see_per_depth() * node.depth + excuse,
            );
        }
        // The move picker has checked the other captures' SEE already. A bare king has few
        // moves, and often only one that stays in its fortress.
        if move_info.quiet.is_none() || node.board.is_bare(node.board.turn()) {
            return Pruning::Search;
        }
        if self.mate_policy.keeps_forcing_move(node.board, move_info.chess_move) {
            return see_pruning(node, move_info, parameters::noisy_see_per_depth() * node.depth);
        }
        if self.mate_policy.keeps_every_move(node.board) {
            return Pruning::Search;
        }
        if late_move_pruning(node, move_info.move_count) {
            return Pruning::SkipAllQuiet { futility_value: -Score::INFINITE };
        }
        let lmr_depth = (node.depth - move_info.base_reduction / PLY).max(0);
        if let Some(futility_value) = futility_pruning(node, move_info, lmr_depth) {
            return Pruning::SkipAllQuiet { futility_value };
        }
        if history_pruning(node, move_info) {
            return Pruning::SkipAllQuiet { futility_value: -Score::INFINITE };
        }
        see_pruning(
            node,
            move_info,
            parameters::quiet_see_per_depth_squared() * lmr_depth.pow(2)
                + scaled(move_info.history, parameters::quiet_see_per_history()),
        )
    }
}

/// Late move pruning (LMP): near the horizon, only the first few quiet moves are searched. Half as
/// many if the mover is not improving, and the growth with depth follows by how much.
#[inline(always)]
pub fn late_move_pruning(node: &Node, move_count: usize) -> bool {
    let improvement = node.improvement.clamp(-LATE_MOVE_MAX_IMPROVEMENT, LATE_MOVE_MAX_IMPROVEMENT);
    let growth = parameters::late_move_growth_sixteenths()
        + scaled(improvement, parameters::late_move_growth_per_improvement());
    let enough_moves = parameters::late_move_base() + ((node.depth.pow(2) * growth + 8) >> 4);
    let is_hopeful = node.improving || node.static_eval >= node.window.beta;
    move_count as Depth > enough_moves >> u32::from(!is_hopeful)
        && !node.board.is_bare(node.board.turn())
}

/// Futility pruning: the most that a quiet move could score, if that is not enough.
#[inline(always)]
fn futility_pruning(node: &Node, move_info: &MoveInfo, lmr_depth: Depth) -> Option<Score> {
    let futility_value = node.static_eval
        + (parameters::futility_base() + parameters::futility_per_depth() * lmr_depth)
        + parameters::futility_improving() * i32::from(node.improving)
        + scaled(move_info.history, parameters::futility_per_history());
    // No evaluation reaches a mate score, but a quiet move may well mate sooner.
    let is_futile = futility_value <= node.window.alpha
        && lmr_depth <= FUTILITY_MAX_DEPTH
        && !node.in_check
        && !node.window.alpha.is_win()
        && !node.board.checks_soundly(move_info.chess_move);
    is_futile.then_some(Score::clamped_eval(futility_value.0))
}

/// A capture that loses material, in a position that is below alpha already.
#[inline(always)]
fn bad_noisy_futility_pruning(node: &Node, move_info: &MoveInfo) -> bool {
    !node.in_check
        && node.depth <= BAD_NOISY_FUTILITY_MAX_DEPTH
        && node.static_eval
            + parameters::bad_noisy_futility_per_depth() * node.depth
            + move_info.history / HISTORY_PER_CENTIPAWN
            <= node.window.alpha
        && !node.board.may_check(move_info.chess_move)
}

/// A quiet move that has failed again and again elsewhere. Those after it are no better.
#[inline(always)]
fn history_pruning(node: &Node, move_info: &MoveInfo) -> bool {
    node.depth <= HISTORY_PRUNING_MAX_DEPTH
        && move_info.history < -parameters::history_pruning_per_depth() * node.depth
}

/// Skips a move that loses more than `allowed_loss` centipawns in the exchange on its square.
#[inline(always)]
fn see_pruning(node: &Node, move_info: &MoveInfo, allowed_loss: i32) -> Pruning {
    if node.board.see(move_info.chess_move, -allowed_loss.max(0)) {
        Pruning::Search
    } else {
        Pruning::Skip
    }
}
