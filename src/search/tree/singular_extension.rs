//! Singular extensions, with multi-cut and negative extensions.

use std::ops::ControlFlow::{Break, Continue};

use super::{
    Tree,
    node::{Node, NodeType, NonPv, Step, Window},
};
use crate::{
    chess::Move,
    cpu::Cpu,
    search::{Bound, Depth, parameters},
};

const SINGULAR_MIN_DEPTH: Depth = 5;
/// How much shallower than the node the table's result may be and still suggest a singular move.
const SINGULAR_DEPTH_SLACK: Depth = 3;

impl<C: Cpu> Tree<'_, C> {
    /// Extensions end at twice the root's depth, so that every iteration does.
    #[inline(always)]
    pub(super) fn may_extend(&self) -> bool {
        (self.ply() as Depth) < 2 * self.root_depth
    }

    /// With a mate in sight, a move that is the only legal one costs no depth.
    #[inline(always)]
    pub(super) fn is_only_reply(&self, node: &Node) -> bool {
        self.mate_in_sight && self.may_extend() && node.board.count_legal_moves() == 1
    }

    /// The plies to add to the TT move if it is singular, that is, far better than all others.
    /// Finding that out may settle the node instead.
    #[inline(always)]
    pub(super) fn singular_extension<N: NodeType>(
        &mut self,
        node: &Node,
        chess_move: Move,
    ) -> Step<Depth> {
        let Some(entry) = node.tt_entry.filter(|entry| {
            !N::IS_ROOT
                && node.depth >= SINGULAR_MIN_DEPTH
                && entry.best_move == Some(chess_move)
                && entry.depth >= node.depth - SINGULAR_DEPTH_SLACK
                && matches!(entry.bound, Bound::Lower | Bound::Exact)
                && !entry.score.is_decisive()
                && node.excluded.is_none()
                && self.may_extend()
        }) else {
            return Continue(0);
        };

        let margin =
            parameters::singular_margin_sixteenths() * (1 + i32::from(node.tt_pv && !N::IS_PV));
        let bar = entry.score - node.depth * margin / 16;
        self.stack.current_mut().excluded = Some(chess_move);
        let depth = (node.depth - 1) / 2;
        let others = self.search::<NonPv>(node.board, Window::reaching(bar), depth, node.cut_node);
        self.stack.current_mut().excluded = None;

        if others < bar {
            let clear_by = |margin| others < bar - margin;
            let double = clear_by(if N::IS_PV {
                parameters::pv_double_extension_margin()
            } else {
                parameters::double_extension_margin()
            });
            let triple = !N::IS_PV
                && clear_by(parameters::triple_extension_margin())
                && node.board.is_quiet(chess_move);
            Continue(1 + Depth::from(double) + Depth::from(triple))
        } else if !N::IS_PV && others >= node.window.beta && !others.is_decisive() {
            // Multi-cut: a second move reaches beta too, and one of the two will hold.
            Break(others)
        } else if entry.score >= node.window.beta || node.cut_node {
            Continue(-2)
        } else {
            Continue(0)
        }
    }
}
