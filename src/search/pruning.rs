//! Ways to settle a scout node without searching all its moves.

use std::ops::ControlFlow::Break;

use super::{
    Bound, Depth, Score,
    node::{GO_ON, Kind, Node, Scout, Step, Window},
    parameters::{self, PLY},
    picker::MovePicker,
    worker::Worker,
};

const RAZOR_MAX_DEPTH: Depth = 4;
const REVERSE_FUTILITY_MAX_DEPTH: Depth = 10;
const NULL_MOVE_MIN_DEPTH: Depth = 3;
const NULL_MOVE_MAX_LEAD_PLIES: Depth = 3;
const NULL_MOVE_VERIFIED_DEPTH: Depth = 12;
const PROBCUT_MIN_DEPTH: Depth = 5;
const PROBCUT_REDUCTION: Depth = 4;
const NO_HASH_MOVE_MIN_DEPTH: Depth = 4;

impl Worker<'_> {
    /// Guesses from the static evaluation can neither prove nor refute a mate.
    #[inline(always)]
    pub fn may_prune(&self, node: &Node) -> bool {
        !node.in_check
            && node.excluded.is_none()
            && !node.window.beta.is_decisive()
            && !self.is_exhaustive
    }

    /// Razoring: far below alpha near the horizon, only a capture could help.
    #[inline(always)]
    pub fn razor(&mut self, node: &Node) -> Step {
        let margin = parameters::razor_base() + parameters::razor_per_depth() * node.depth;
        if node.depth > RAZOR_MAX_DEPTH || node.estimate + margin > node.window.alpha {
            return GO_ON;
        }
        let score = self.quiesce::<Scout>(node.board, node.window);
        if score <= node.window.alpha { Break(score) } else { GO_ON }
    }

    /// Reverse futility: so far above beta that the remaining plies are unlikely to undo it.
    #[inline(always)]
    pub fn prune_by_reverse_futility(node: &Node) -> Step {
        let margin = parameters::reverse_futility_per_depth() * node.depth
            - parameters::reverse_futility_improving() * i32::from(node.improving)
            + node.correction.abs() * parameters::reverse_futility_correction_sixteenths() / 16;
        if node.depth <= REVERSE_FUTILITY_MAX_DEPTH && node.estimate - margin >= node.window.beta {
            return Break(node.estimate.softened_towards(node.window.beta));
        }
        GO_ON
    }

    /// Null move: if even passing holds beta, a real move will. With only pawns left, having to
    /// move is too often the trouble.
    #[inline(always)]
    pub fn try_passing(&mut self, node: &Node) -> Step {
        let beta = node.window.beta;
        if node.depth < NULL_MOVE_MIN_DEPTH
            || node.estimate < beta + parameters::null_move_margin()
            || self.frame(-1).played.is_none()
            || self.ply < self.first_passing_ply
            || !node.board.has_non_pawn_material(node.board.turn())
        {
            return GO_ON;
        }
        let lead = (node.estimate - beta) / parameters::null_move_lead_per_ply();
        let reduction =
            (parameters::null_move_base() + parameters::null_move_per_depth() * node.depth) / PLY
                + lead.min(NULL_MOVE_MAX_LEAD_PLIES);
        let score = self.after_pass(node.board, |worker, child| {
            -worker.search::<Scout>(child, node.window.flipped(), node.depth - reduction, false)
        });
        if score < beta || !self.holds_without_passing(node, node.depth - reduction) {
            return GO_ON;
        }
        // A win that needs a pass proves nothing.
        Break(if score.is_win() { beta } else { score })
    }

    /// Far from the horizon a zugzwang would cost too much, so a search with real moves must agree.
    #[inline(always)]
    fn holds_without_passing(&mut self, node: &Node, depth: Depth) -> bool {
        if node.depth < NULL_MOVE_VERIFIED_DEPTH || self.first_passing_ply > 0 {
            return true;
        }
        self.first_passing_ply = self.ply + depth.max(1) as usize;
        let score = self.search::<Scout>(node.board, node.window, depth, false);
        self.first_passing_ply = 0;
        score >= node.window.beta
    }

    /// `ProbCut`: a capture that beats beta by a wide margin in a shallow search would very likely
    /// beat it in a full one.
    #[inline(always)]
    pub fn try_strong_captures(&mut self, node: &Node) -> Step {
        let target = node.window.beta + parameters::probcut_margin();
        let known_to_miss =
            node.entry.is_some_and(|entry| entry.bound != Bound::None && entry.score < target);
        if node.depth < PROBCUT_MIN_DEPTH || known_to_miss || target.is_decisive() {
            return GO_ON;
        }
        self.search_strong_captures(node, target)
    }

    #[inline(never)]
    fn search_strong_captures(&mut self, node: &Node, target: Score) -> Step {
        let (window, depth) = (Window::reaching(target).flipped(), node.depth - PROBCUT_REDUCTION);
        let mut picker = MovePicker::new(node.board, self.context(), node.hash_move);
        picker.only_gaining(target - node.evaluation);
        while let Some(capture) = picker.next(&self.lessons.history) {
            let score = self.after_move(node.board, capture, |worker, child| {
                let glance = -worker.quiesce::<Scout>(child, window);
                if glance < target {
                    return glance;
                }
                -worker.search::<Scout>(child, window, depth, !node.expects_cutoff)
            });
            if self.aborted {
                return Break(Score::DRAW);
            }
            if score >= target {
                self.store(node, depth + 1, score, Bound::Lower, Some(capture));
                return Break(score.softened_towards(node.window.beta));
            }
        }
        GO_ON
    }

    /// A node that should have a good move but knows of none is ordered badly. A shallower search
    /// finds one for the next iteration.
    #[inline(always)]
    pub fn reduce_without_hash_move<K: Kind>(&self, node: &mut Node) {
        if !K::IS_ROOT
            && !self.is_exhaustive
            && (K::IS_PRINCIPAL || node.expects_cutoff)
            && node.hash_move.is_none()
            && node.depth >= NO_HASH_MOVE_MIN_DEPTH
        {
            node.depth -= 1;
        }
    }
}
