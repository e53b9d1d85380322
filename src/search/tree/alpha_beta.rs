//! The search of one node, as a list of steps.

use std::ops::ControlFlow::{Break, Continue};

use super::{
    Tree,
    node::{Best, GO_ON, Node, NodeType, Root, Step, Window},
    pruning::NULL_MOVE_MIN_DEPTH,
};
use crate::{
    chess::{Board, FIFTY_MOVE_PLIES, Move},
    cpu::Cpu,
    search::{Bound, Depth, MAX_PLY, Score, transposition_table::TtKey},
};

impl<C: Cpu> Tree<'_, C> {
    /// The score of `board` to `depth` plies. Outside `window` it is only a bound.
    #[inline(always)]
    pub(super) fn search<N: NodeType>(
        &mut self,
        board: &Board,
        window: Window,
        depth: Depth,
        cut_node: bool,
    ) -> Score {
        // Check extension: quiescence would try only some of the evasions.
        if depth <= 0 && !(board.in_check() && self.may_extend()) {
            return self.quiescence::<N>(board, window);
        }
        let Window { alpha, beta } = window;
        self.cpu.run(
            #[inline(always)]
            move || {
                // Taken in this order, the bounds lie apart, and so are not read as one word. That
                // would have to wait for both to be written.
                let (alpha, depth) = (alpha, depth.clamp(1, MAX_PLY as Depth));
                let node = &mut Node::new(board, Window { alpha, beta }, depth, cut_node);
                let (Break(score) | Continue(score)) = self.search_node::<N>(node);
                score
            },
        )
    }

    #[inline(always)]
    fn search_node<N: NodeType>(&mut self, node: &mut Node) -> Step<Score> {
        // Is the answer already known?
        self.prepare_frames(node);
        self.enter::<N>(node)?;
        self.upcoming_repetition(node)?;
        self.mate_distance_pruning(node)?;
        self.probe_transposition_table::<N>(node)?;
        self.probe_tablebases(node)?;
        self.prefetch_first_children(node);

        // Is it clear without trying every move?
        self.static_eval(node);
        self.store_eval(node);
        self.compare_with_earlier_plies(node);
        self.update_history_from_eval(node);
        if !N::IS_PV && self.may_prune(node) {
            self.razoring(node)?;
            self.reverse_futility_pruning(node)?;
            self.null_move_pruning(node)?;
            self.probcut(node)?;
        }
        if !N::IS_PV {
            Self::probcut_from_table(node)?;
        }
        Self::internal_iterative_reduction::<N>(node);

        // If not, search the moves, and remember what they show.
        let mut best = self.search_moves::<N>(node)?;
        if best.bound == Bound::Lower {
            best.score = best.score.discounted_towards(node.window.beta, node.depth);
        }
        self.update_correction_history(node, best);
        if node.excluded.is_none() {
            self.store(node, node.depth, best);
        }
        Continue(best.score)
    }

    /// The steps before the root's moves, which the caller chooses and searches.
    pub fn open_root<'b>(
        &mut self,
        board: &'b Board,
        window: Window,
        depth: Depth,
    ) -> Step<Node<'b>> {
        let mut node = Node::new(board, window, depth, false);
        self.prepare_frames(&mut node);
        self.enter::<Root>(&node)?;
        self.probe_transposition_table::<Root>(&mut node)?;
        self.static_eval(&mut node);
        self.compare_with_earlier_plies(&mut node);
        Continue(node)
    }

    /// The steps after them. A result among only some of the moves is not stored.
    pub fn close_root(&mut self, node: &Node, best: Best, is_of_all_moves: bool) {
        self.update_correction_history(node, best);
        if is_of_all_moves {
            self.store(node, node.depth, best);
        }
    }

    #[inline(always)]
    fn prepare_frames(&mut self, node: &mut Node) {
        node.excluded = self.stack.current().excluded;
        self.stack.descendant_mut(1).killer = None;
        self.stack.descendant_mut(2).cutoffs = 0;
    }

    /// The table's memory is slow, and the steps before the first move hide the wait.
    #[inline(always)]
    fn prefetch_first_children(&self, node: &Node) {
        if node.cut_node && node.depth >= NULL_MOVE_MIN_DEPTH {
            self.table.prefetch(TtKey::likely_after_null_move(node.board));
        }
        if let Some(tt_move) = node.tt_move {
            self.prefetch(node.board, tt_move);
        }
    }

    /// Ends the node if the search is over, the rules make it a draw, or the line is too long.
    #[inline(always)]
    pub(super) fn enter<N: NodeType>(&mut self, node: &Node) -> Step {
        if N::IS_PV {
            self.pv.clear(self.ply());
            self.selective_depth = self.selective_depth.max(self.ply());
        }
        self.monitor.watch();
        if self.is_aborted() || !N::IS_ROOT && self.is_drawn(node.board) {
            return Break(Score::DRAW);
        }
        if self.ply() >= MAX_PLY {
            return Break(self.raw_eval(node.board));
        }
        GO_ON
    }

    #[inline(always)]
    fn is_drawn(&self, board: &Board) -> bool {
        self.repetitions.is_draw(board, self.ply())
            || board.halfmove_clock() >= FIFTY_MOVE_PLIES && !board.is_checkmate()
            || board.has_insufficient_material()
    }

    /// A side that can repeat a position has at least a draw.
    #[inline(always)]
    pub(super) fn upcoming_repetition(&self, node: &mut Node) -> Step {
        if node.window.alpha < Score::DRAW
            && node.excluded.is_none()
            && self.repetitions.is_one_move_away(node.board, self.ply())
        {
            node.window.alpha = Score::DRAW;
            if node.window.beta <= Score::DRAW {
                return Break(Score::DRAW);
            }
        }
        GO_ON
    }

    /// No line from here can beat a mate that has been found nearer the root.
    #[inline(always)]
    fn mate_distance_pruning(&self, node: &Node) -> Step {
        let (worst, best) = (-Score::mate_at(self.ply()), Score::mate_at(self.ply() + 1));
        if best <= node.window.alpha {
            return Break(best);
        }
        if worst >= node.window.beta { Break(worst) } else { GO_ON }
    }

    /// Takes a move's score into `best`, and narrows the window to match.
    #[inline(always)]
    pub(super) fn update_best<N: NodeType>(
        &mut self,
        node: &mut Node,
        best: &mut Best,
        chess_move: Move,
        score: Score,
    ) {
        best.score = best.score.max(score);
        if score <= node.window.alpha {
            return;
        }
        best.chess_move = Some(chess_move);
        if N::IS_PV {
            self.pv.update(self.ply(), chess_move);
        }
        if score >= node.window.beta {
            best.bound = Bound::Lower;
        } else {
            best.bound = Bound::Exact;
            node.alpha_raises += 1;
            node.window.alpha = score;
        }
    }
}
