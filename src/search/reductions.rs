//! Late move reductions (LMR) and internal iterative reduction (IIR).

use super::{
    Bound, Depth,
    node::{MoveInfo, Node, NodeType},
    parameters::{self, PLY, scaled},
    tree::Tree,
};
use crate::{chess::Board, cpu::Cpu};

const IIR_MIN_DEPTH: Depth = 6;
/// With more cutoffs than this at the next ply, the moves here tend to be easy to refute.
const MANY_CUTOFFS: u32 = 2;

/// Natural logarithms in 32nds, so that the product of two is in 1024ths.
static LOGARITHMS: [u8; 64] = {
    let (mut table, mut logarithm, mut number) = ([0; _], 0.0, 2);
    while number < table.len() {
        // The first terms of the series for ln(n / (n - 1)), since `ln` is no `const fn`.
        let x = 1.0 / (2 * number - 1) as f64;
        logarithm += 2.0 * (x + x * x * x / 3.0 + x * x * x * x * x / 5.0);
        table[number] = (32.0 * logarithm) as u8;
        number += 1;
    }
    table
};

/// The reduction that a move's place in the order and its history suggest, in 1024ths of a ply.
#[inline(always)]
pub fn base_reduction(depth: Depth, move_count: usize, history: i32) -> i32 {
    let logarithm = |number: usize| i32::from(LOGARITHMS[number.min(63)]);
    let lateness = logarithm(depth as usize) * logarithm(move_count);
    parameters::reduction_base() + scaled(lateness, parameters::reduction_growth())
        - scaled(history, parameters::reduction_per_history())
}

impl<C: Cpu> Tree<'_, C> {
    /// The plies to take off a move that is unlikely to be best; negative for one that is likely to
    /// be. Called with the move already made.
    #[inline(always)]
    pub fn late_move_reduction<N: NodeType>(
        &self,
        node: &Node,
        move_info: &MoveInfo,
        child: &Board,
    ) -> Depth {
        if node.depth < 2 {
            return 0;
        }
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let tt_move_is_noisy = node.tt_move.is_some_and(|best| !node.board.is_quiet(best));
        let is_well_known = node.tt_entry.is_some_and(|entry| entry.depth >= node.depth);
        let has_failed_low = node
            .tt_entry
            .is_some_and(|entry| entry.bound != Bound::None && entry.score <= node.window.alpha);
        let is_killer = self.stack.ancestor(1).killer == Some(move_info.chess_move);
        let reduction = move_info.base_reduction
            + when(node.cut_node, parameters::reduction_cut_node())
            + when(!node.improving, parameters::reduction_not_improving())
            + when(tt_move_is_noisy, parameters::reduction_noisy_tt_move())
            + when(
                self.stack.current().cutoffs > MANY_CUTOFFS,
                parameters::reduction_many_cutoffs(),
            )
            - when(move_info.quiet.is_none(), parameters::reduction_noisy())
            - when(node.tt_pv, parameters::reduction_tt_pv())
            - when(node.tt_pv && is_well_known, parameters::reduction_deep_tt_pv())
            + when(node.tt_pv && has_failed_low, parameters::reduction_failed_tt_pv())
            + when(node.cut_node && node.tt_move.is_none(), parameters::reduction_no_tt_move())
            + node.alpha_raises * parameters::reduction_alpha_raise()
            - when(self.mate_policy.fears_zugzwang(child), parameters::reduction_cramped())
            - when(N::IS_PV, parameters::reduction_pv())
            - when(is_killer, parameters::reduction_killer())
            - when(child.in_check(), parameters::reduction_check())
            - node.correction.abs() * parameters::reduction_per_correction();
        reduction / PLY
    }

    /// A node that should have a good move but knows of none is ordered badly. A shallower search
    /// finds one for the next iteration.
    #[inline(always)]
    pub fn internal_iterative_reduction<N: NodeType>(node: &mut Node) {
        if (N::IS_PV || node.cut_node) && node.tt_move.is_none() && node.depth >= IIR_MIN_DEPTH {
            node.depth -= 1;
        }
    }
}
