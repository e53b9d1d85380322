//! Razoring and reverse futility pruning: nodes whose static evaluation is far from the window.

use std::ops::ControlFlow::Break;

use crate::{
    cpu::Cpu,
    search::{
        Depth, parameters,
        tree::{
            Tree,
            node::{GO_ON, Node, NonPv, Step},
        },
    },
};

const RAZOR_MAX_DEPTH: Depth = 4;

impl<C: Cpu> Tree<'_, C> {
    /// Guesses from the static evaluation cannot refute a mate, and they assume that the mover has
    /// a harmless move to make.
    #[inline(always)]
    pub(in crate::search::tree) fn may_prune(&self, node: &Node) -> bool {
        !node.in_check
            && node.excluded.is_none()
            && !node.window.beta.is_loss()
            && (node.depth < 2 || !self.is_cramped(node.board))
    }

    /// Razoring: far below alpha near the horizon, only a capture could help.
    #[inline(always)]
    pub(in crate::search::tree) fn razoring(&mut self, node: &Node) -> Step {
        let margin = parameters::razor_base() + parameters::razor_per_depth() * node.depth;
        if node.depth > RAZOR_MAX_DEPTH || node.estimate + margin > node.window.alpha {
            return GO_ON;
        }
        let score = self.quiescence::<NonPv>(node.board, node.window);
        if score <= node.window.alpha { Break(score) } else { GO_ON }
    }

    /// Reverse futility: so far above beta that the remaining plies are unlikely to undo it.
    #[inline(always)]
    pub(in crate::search::tree) fn reverse_futility_pruning(&self, node: &Node) -> Step {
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
            return Break(node.estimate.softened_towards(node.window.beta));
        }
        GO_ON
    }
}
