//! Singular extensions, with multi-cut and negative extensions. The check extension is the first
//! step of `Tree::search`.

use std::ops::ControlFlow::{Break, Continue};

use super::{
    Bound, Depth,
    node::{MoveInfo, Node, NodeType, NonPv, StepResult, Window},
    parameters,
    tree::Tree,
};
use crate::{chess::Move, cpu::Cpu};

const SINGULAR_MIN_DEPTH: Depth = 5;
/// How much shallower than the node the table's result may be and still suggest a singular move.
const SINGULAR_DEPTH_SLACK: Depth = 3;

impl<C: Cpu> Tree<'_, C> {
    /// No extensions beyond twice the root's depth, so that every iteration terminates.
    #[inline(always)]
    pub fn may_extend(&self) -> bool {
        (self.ply() as Depth) < 2 * self.root_depth
    }

    /// The plies to add to a move; negative for a negative extension.
    #[inline(always)]
    pub fn extension<N: NodeType>(
        &mut self,
        node: &Node,
        move_info: &MoveInfo,
    ) -> StepResult<Depth> {
        let extension = self.singular_extension::<N>(node, move_info.chess_move)?;
        let is_only_move = move_info.move_count == 1
            && self.may_extend()
            && self.mate_policy.extends_only_move(node.board);
        Continue(if is_only_move { extension.max(1) } else { extension })
    }

    /// The plies to add to the TT move if it is singular, that is, far better than all others.
    /// Finding that out may settle the node instead.
    #[inline(always)]
    fn singular_extension<N: NodeType>(
        &mut self,
        node: &Node,
        chess_move: Move,
    ) -> StepResult<Depth> {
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

        let margin = if entry.bound == Bound::Exact {
            parameters::exact_singular_margin_sixteenths()
        } else {
            parameters::singular_margin_sixteenths()
        };
        let margin = margin * (1 + i32::from(node.tt_pv && !N::IS_PV));
        let singular_beta = entry.score - node.depth * margin / 16;
        self.stack.current_mut().excluded = Some(chess_move);
        let depth = (node.depth - 1) / 2;
        let others =
            self.search::<NonPv>(node.board, Window::null_at(singular_beta), depth, node.cut_node);
        self.stack.current_mut().excluded = None;

        if others < singular_beta {
            let clear_by = |margin| others < singular_beta - margin;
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
            Break(others.halfway_to(node.window.beta))
        } else if entry.score >= node.window.beta || node.cut_node {
            Continue(-2)
        } else {
            Continue(0)
        }
    }
}
