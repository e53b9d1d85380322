//! Quiescence search: beyond the horizon, captures and check evasions until the position is quiet.

use std::ops::ControlFlow::{Break, Continue};

use super::{
    Bound, Score,
    move_picker::MovePicker,
    node::{Best, CONTINUE, Node, NodeType, StepResult, Window},
    parameters::{self, scaled},
    tree::Tree,
};
use crate::{
    chess::{Board, Move},
    cpu::Cpu,
};

/// After this many moves, only recaptures are still tried.
const MAX_FREE_MOVES: usize = 3;
/// A larger gap to alpha than this asks no more of a capture, since a mate may be behind it.
const MAX_GAP: i32 = 800;

impl<C: Cpu> Tree<'_, C> {
    #[inline(always)]
    pub fn quiescence<N: NodeType>(&mut self, board: &Board, window: Window) -> Score {
        self.cpu.run(
            #[inline(always)]
            move || {
                let node = &mut Node::new(board, window, 0, false);
                let (Break(score) | Continue(score)) = self.quiescence_node::<N>(node);
                debug_assert!(score.0.abs() < Score::INFINITE.0);
                Score(self.evaluator.within_known_result(score.0, board))
            },
        )
    }

    #[inline(always)]
    fn quiescence_node<N: NodeType>(&mut self, node: &mut Node) -> StepResult<Score> {
        self.enter::<N>(node)?;
        self.upcoming_repetition(node)?;
        self.probe_transposition_table::<N>(node)?;
        self.static_eval(node);
        self.stand_pat(node)?;
        self.find_mating_check::<N>(node)?;
        let mut best = self.search_noisy_moves::<N>(node)?;
        if best.bound == Bound::Lower {
            best.score = best.score.halfway_to(node.window.beta);
        } else {
            best.bound = Bound::Upper;
        }
        self.store(node, 0, best);
        Continue(best.score)
    }

    /// Out of check the mover need not capture, so the estimate is a floor.
    #[inline(always)]
    fn stand_pat(&self, node: &mut Node) -> StepResult {
        if node.estimate >= node.window.beta {
            self.store_eval(node);
            return Break(node.estimate.halfway_to(node.window.beta));
        }
        node.window.alpha = node.window.alpha.max(node.estimate);
        CONTINUE
    }

    /// Quiet checks are not followed here, but the mate policy may look for one that mates.
    #[inline(always)]
    fn find_mating_check<N: NodeType>(&mut self, node: &Node) -> StepResult {
        let Some(mate) = self.mate_policy.mate_at_horizon(node.board) else {
            return CONTINUE;
        };
        if N::IS_PV {
            self.pv.clear(self.ply() + 1);
            self.pv.update(self.ply(), mate);
        }
        Break(Score::mate_at(self.ply() + 1))
    }

    #[inline(always)]
    fn search_noisy_moves<N: NodeType>(&mut self, node: &mut Node) -> StepResult<Best> {
        let mut best = Best::nothing_above(node.estimate.max(-Score::mate_at(self.ply())));
        let mut picker = MovePicker::new(node.board, self.stack.recent_moves(), node.tt_move, None);
        if !node.in_check {
            // The further below alpha the mover is, the more a capture has to win.
            let gap = (node.window.alpha - node.estimate).min(MAX_GAP);
            let least_gain = scaled(gap, parameters::quiescence_see_per_gap());
            picker.only_gaining(least_gain - parameters::quiescence_see_loss());
        }
        let mut move_count = 0;
        while let Some(chess_move) = picker.next(self.cpu, self.histories) {
            move_count += 1;
            if !best.score.is_loss() {
                if self.skips_in_quiescence(node, chess_move, move_count) {
                    continue;
                }
                if let Some(futility_value) = Self::futile_capture(node, chess_move) {
                    best.score = best.score.max(futility_value);
                    continue;
                }
            }
            self.prefetch(node.board, chess_move);
            let child = self.make_move(node.board, chess_move, None);
            let score = -self.quiescence::<N>(&child, node.window.flipped());
            self.unmake_move(child);
            if self.is_aborted() {
                return Break(Score::DRAW);
            }
            self.update_best::<N>(node, &mut best, chess_move, score);
            if best.bound == Bound::Lower {
                break;
            }
            // One evasion that holds shows that this is no mate. But for a bare king, that one may
            // be the way out of its fortress.
            if !best.score.is_loss() && !node.board.is_bare(node.board.turn()) {
                picker.skip_quiet();
            }
        }
        Continue(best)
    }

    #[inline(always)]
    fn skips_in_quiescence(&self, node: &Node, chess_move: Move, move_count: usize) -> bool {
        if self.skill.overlooks(chess_move, self.ply()) {
            return true;
        }
        if node.in_check {
            return !node.board.see(chess_move, 0);
        }
        move_count > MAX_FREE_MOVES && !self.recaptures(chess_move)
    }

    /// The most that a capture could score, if it wins no material and that is not enough.
    #[inline(always)]
    fn futile_capture(node: &Node, capture: Move) -> Option<Score> {
        let futility_value =
            Score::clamped_eval(node.static_eval.0 + parameters::quiescence_futility());
        let is_futile =
            !node.in_check && futility_value <= node.window.alpha && !node.board.see(capture, 1);
        is_futile.then_some(futility_value)
    }

    fn recaptures(&self, chess_move: Move) -> bool {
        self.stack.ancestor(1).played.is_some_and(|last| last.to() == chess_move.to())
    }
}
