//! Searching a node's moves, one after another.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::{
    Tree,
    late_move_reductions::usual_reduction,
    node::{Attempt, Best, GO_ON, Node, NodeType, NonPv, Pv, Step, Window},
    pruning::{Verdict, is_late},
};
use crate::{
    chess::{Board, Move},
    cpu::Cpu,
    search::{
        Bound, Depth, Score,
        ordering::{MovePicker, QuietMove},
        parameters,
    },
};

/// How many of the moves that failed before the best one are blamed for it.
const MAX_BLAMED: usize = 32;

/// How far a node has come with its moves.
pub struct MoveLoop<'a> {
    pub picker: MovePicker<'a>,
    pub best: Best,
    /// The moves that have been searched or pruned.
    pub count: usize,
    failed: ArrayVec<Move, MAX_BLAMED>,
}

impl<C: Cpu> Tree<'_, C> {
    #[inline(always)]
    pub(super) fn search_moves<N: NodeType>(&mut self, node: &mut Node) -> Step<Best> {
        let mut moves = self.start_moves(node);
        let mut has_overlooked = false;
        while let Some(chess_move) = self.next_move(&mut moves) {
            if Some(chess_move) == node.excluded {
                continue;
            }
            if !node.in_check && self.overlooks(chess_move) {
                has_overlooked = true;
                continue;
            }
            self.try_move::<N>(node, &mut moves, chess_move)?;
            // What late move pruning would say of the next quiet move is known before it is picked.
            if is_late(node, moves.count + 1) && !moves.best.score.is_loss() && !self.mate_in_sight
            {
                moves.picker.skip_quiet();
            }
        }
        // Having missed some moves, a limited skill level cannot say that all of them lose.
        if has_overlooked && moves.best.score.is_loss() {
            return Break(node.estimate);
        }
        self.finish_moves(node, &moves)
    }

    #[inline(always)]
    pub fn start_moves<'b>(&self, node: &Node<'b>) -> MoveLoop<'b> {
        let killer = self.stack.current().killer;
        MoveLoop {
            picker: MovePicker::new(node.board, self.stack.context(), node.tt_move, killer),
            best: Best::nothing_above(-Score::INFINITE),
            count: 0,
            failed: ArrayVec::new(),
        }
    }

    /// None after the last move, or after a beta cutoff.
    #[inline(always)]
    pub fn next_move(&self, moves: &mut MoveLoop) -> Option<Move> {
        if moves.best.bound == Bound::Lower {
            return None;
        }
        moves.picker.next(self.cpu, self.history)
    }

    /// Prunes, extends or reduces one move, searches it, and takes its score into the best.
    #[inline(always)]
    pub fn try_move<N: NodeType>(
        &mut self,
        node: &mut Node,
        moves: &mut MoveLoop,
        chess_move: Move,
    ) -> Step {
        moves.count += 1;
        self.prefetch(node.board, chess_move);
        let attempt = self.attempt(node, chess_move, moves);
        // Until some move avoids a loss, skipping one could turn it into a false mate.
        if !N::IS_ROOT && !moves.best.score.is_loss() {
            match self.prune_move(node, &attempt) {
                Verdict::Search => {}
                Verdict::Skip => return GO_ON,
                Verdict::SkipAllQuiet { best_hope } => {
                    moves.best.score = moves.best.score.max(best_hope);
                    // With a mate in sight, a check among the later moves is still wanted.
                    if !self.mate_in_sight {
                        moves.picker.skip_quiet();
                    }
                    return GO_ON;
                }
            }
        }
        let extension = self.singular_extension::<N>(node, chess_move)?;
        let depth = node.depth - 1
            + if moves.count == 1 && self.is_only_reply(node) {
                extension.max(1)
            } else {
                extension
            };

        self.stack.current_mut().move_number = moves.count.min(u8::MAX.into()) as u8;
        let child = self.make_move(node.board, chess_move, attempt.quiet);
        let score =
            self.principal_variation_search::<N>(node, &attempt, &child, depth, moves.best.score);
        self.unmake_move(child);
        if self.is_aborted() {
            return Break(Score::DRAW);
        }

        self.update_best::<N>(node, &mut moves.best, chess_move, score);
        if moves.best.bound == Bound::Lower {
            self.stack.current_mut().cutoffs += 1;
        } else if moves.best.chess_move != Some(chess_move) && !moves.failed.is_full() {
            moves.failed.push(chess_move);
        }
        GO_ON
    }

    #[inline(always)]
    pub fn finish_moves(&mut self, node: &Node, moves: &MoveLoop) -> Step<Best> {
        if moves.count == 0 {
            return Break(self.score_without_moves(node));
        }
        self.update_histories(node, moves.best, &moves.failed);
        Continue(moves.best)
    }

    #[inline(always)]
    fn attempt(&self, node: &Node, chess_move: Move, moves: &MoveLoop) -> Attempt {
        let (quiet, history) = if node.board.is_quiet(chess_move) {
            let quiet = QuietMove::of(node.board, chess_move);
            (Some(quiet), self.history.quiet(self.stack.context()).of(quiet))
        } else {
            (None, self.history.noisy(node.board, chess_move))
        };
        let (number, is_bad_noisy) = (moves.count, moves.picker.is_at_bad_noisy());
        let usual_reduction = usual_reduction(node.depth, number, history);
        Attempt { chess_move, number, quiet, is_bad_noisy, history, usual_reduction }
    }

    /// Only the first move gets the whole window. The others are asked
    /// whether they beat alpha, at first in a reduced search, and get more only if they do.
    #[inline(always)]
    fn principal_variation_search<N: NodeType>(
        &mut self,
        node: &Node,
        attempt: &Attempt,
        child: &Board,
        mut depth: Depth,
        best_score: Score,
    ) -> Score {
        let Window { alpha, .. } = node.window;
        if attempt.number == 1 {
            let cut_node = !N::IS_PV && !node.cut_node;
            return -self.search::<N::FirstChild>(child, node.window.flipped(), depth, cut_node);
        }

        let null_window = Window::reaching(alpha + 1).flipped();
        let most_extension = Depth::from(N::IS_PV && self.may_extend());
        let reduction =
            self.late_move_reduction::<N>(node, attempt, child).min(depth - 1).max(-most_extension);
        self.stack.parent_mut().reduction = reduction;
        let cut_node = reduction > 0 || !node.cut_node;
        let mut score = -self.search::<NonPv>(child, null_window, depth - reduction, cut_node);
        self.stack.parent_mut().reduction = 0;

        if score > alpha && reduction > 0 {
            let reduced_depth = depth - reduction;
            depth += Depth::from(score > best_score + parameters::deeper_margin() + 2 * depth);
            depth -= Depth::from(score < best_score + parameters::shallower_margin());
            if depth > reduced_depth {
                score = -self.search::<NonPv>(child, null_window, depth, !node.cut_node);
                self.update_history_after_re_search(node, score);
            }
        }
        if N::IS_PV && score > alpha {
            score = -self.search::<Pv>(child, node.window.flipped(), depth, false);
        }
        score
    }

    fn score_without_moves(&self, node: &Node) -> Score {
        if node.excluded.is_some() {
            node.window.alpha
        } else if node.in_check {
            -Score::mate_at(self.ply())
        } else {
            Score::DRAW
        }
    }
}
