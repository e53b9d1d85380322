//! Null move pruning.

use std::ops::ControlFlow::Break;

use crate::{
    cpu::Cpu,
    search::{
        Depth,
        parameters::{self, PLY},
        tree::{
            Tree,
            node::{GO_ON, Node, NonPv, Step},
        },
    },
};

pub const NULL_MOVE_MIN_DEPTH: Depth = 3;
const NULL_MOVE_MAX_LEAD_PLIES: Depth = 3;
const NULL_MOVE_VERIFIED_DEPTH: Depth = 12;

impl<C: Cpu> Tree<'_, C> {
    /// If even passing holds beta, a real move will. With only pawns left, having to
    /// move is too often the trouble.
    #[inline(always)]
    pub(in crate::search::tree) fn null_move_pruning(&mut self, node: &Node) -> Step {
        let beta = node.window.beta;
        let eval_margin = parameters::null_move_eval_margin()
            - parameters::null_move_eval_per_depth() * node.depth
            - parameters::null_move_eval_improving() * i32::from(node.improving);
        if !node.cut_node
            || node.depth < NULL_MOVE_MIN_DEPTH
            || node.estimate < beta + parameters::null_move_margin()
            // The estimate may owe its lead to a move, which passing gives up.
            || node.static_eval < beta + eval_margin
            || self.stack.ancestor(1).played.is_none()
            || self.ply() < self.null_move_min_ply
            || !node.board.has_non_pawn_material(node.board.turn())
        {
            return GO_ON;
        }
        let lead = (node.estimate - beta) / parameters::null_move_lead_per_ply();
        let reduction =
            (parameters::null_move_base() + parameters::null_move_per_depth() * node.depth) / PLY
                + lead.min(NULL_MOVE_MAX_LEAD_PLIES);
        let score = self.after_null_move(node.board, |tree, child| {
            -tree.search::<NonPv>(child, node.window.flipped(), node.depth - reduction, false)
        });
        if score < beta || !self.verify_null_move(node, node.depth - reduction) {
            return GO_ON;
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
}
