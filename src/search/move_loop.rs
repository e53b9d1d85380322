//! Searching a node's moves, one after another.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::{
    Bound, Depth, Score,
    node::{Kind, Node, Principal, Scout, Step, Window},
    parameters,
    picker::MovePicker,
    selectivity::Triage,
    worker::Worker,
};
use crate::chess::{Board, Move};

/// How many of the moves that failed before the best one are blamed for it.
const MAX_BLAMED: usize = 32;

/// A move about to be searched.
pub struct Attempt {
    pub chess_move: Move,
    /// Its place in the order, from one.
    pub number: usize,
    pub is_quiet: bool,
    pub history: i32,
}

/// The result of a node's moves.
pub struct Best {
    pub score: Score,
    pub bound: Bound,
    /// None unless a move beat alpha.
    pub chess_move: Option<Move>,
}

impl Best {
    pub fn nothing_above(score: Score) -> Self {
        Self { score, bound: Bound::Upper, chess_move: None }
    }
}

impl Worker<'_> {
    #[inline(always)]
    pub fn search_moves<K: Kind>(&mut self, node: &mut Node) -> Step<Best> {
        let mut picker = MovePicker::new(node.board, self.context(), node.hash_move);
        picker.favour(self.frame(0).killer);
        let mut best = Best::nothing_above(-Score::INFINITE);
        let mut failed = ArrayVec::<Move, MAX_BLAMED>::new();
        let (mut number, mut has_overlooked) = (0, false);

        while let Some(chess_move) = picker.next(&self.lessons.history) {
            if Some(chess_move) == node.excluded
                || K::IS_ROOT && !self.is_open_root_move(chess_move)
            {
                continue;
            }
            if !K::IS_ROOT && !node.in_check && self.overlooks(chess_move) {
                has_overlooked = true;
                continue;
            }
            number += 1;
            let attempt = self.attempt(node.board, chess_move, number);
            // Until some move avoids a loss, skipping one could turn it into a false mate.
            if !K::IS_ROOT && !best.score.is_loss() {
                match self.triage(node, &attempt) {
                    Triage::Search => {}
                    Triage::Skip => continue,
                    Triage::SkipAllQuiet { best_hope } => {
                        best.score = best.score.max(best_hope);
                        picker.skip_quiet();
                        continue;
                    }
                }
            }
            let depth = node.depth - 1 + self.try_singular::<K>(node, chess_move)?;

            let nodes_before = self.nodes;
            if K::IS_ROOT {
                self.announce_root_move(&attempt);
            }
            let score = self.after_move(node.board, chess_move, |worker, child| {
                worker.search_child::<K>(node, &attempt, child, depth, best.score)
            });
            if self.aborted {
                return Break(Score::DRAW);
            }

            self.weigh::<K>(node, &mut best, chess_move, score);
            if K::IS_ROOT {
                self.record_root_move(chess_move, &best, self.nodes - nodes_before);
            }
            if best.bound == Bound::Lower {
                self.frame_mut(0).cutoffs += 1;
                break;
            }
            if best.chess_move != Some(chess_move) && !failed.is_full() {
                failed.push(chess_move);
            }
        }

        // Having missed some moves, a handicapped search cannot say that all of them lose.
        if has_overlooked && best.score.is_loss() {
            return Break(node.estimate);
        }
        if number == 0 {
            return Break(self.score_without_moves(node));
        }
        self.learn_ordering(node, &best, &failed);
        Continue(best)
    }

    #[inline(always)]
    fn attempt(&self, board: &Board, chess_move: Move, number: usize) -> Attempt {
        let is_quiet = board.is_quiet(chess_move);
        let history = if is_quiet {
            self.lessons.history.quiet(board, self.context()).of(chess_move)
        } else {
            self.lessons.history.noisy(board, chess_move)
        };
        Attempt { chess_move, number, is_quiet, history }
    }

    /// Principal variation search. Only the first move gets the whole window. The others are asked
    /// whether they beat alpha, at first in a reduced search, and get more only if they do.
    #[inline(always)]
    fn search_child<K: Kind>(
        &mut self,
        node: &Node,
        attempt: &Attempt,
        child: &Board,
        mut depth: Depth,
        best_score: Score,
    ) -> Score {
        let Window { alpha, .. } = node.window;
        if attempt.number == 1 {
            let expects_cutoff = !K::IS_PRINCIPAL && !node.expects_cutoff;
            return -self.search::<K::FirstChild>(
                child,
                node.window.flipped(),
                depth,
                expects_cutoff,
            );
        }

        let scout = Window::reaching(alpha + 1).flipped();
        let reduction = self.reduction::<K>(node, attempt, child).min(depth - 1).max(0);
        self.frame_mut(-1).reduction = reduction;
        let expects_cutoff = reduction > 0 || !node.expects_cutoff;
        let mut score = -self.search::<Scout>(child, scout, depth - reduction, expects_cutoff);
        self.frame_mut(-1).reduction = 0;

        if score > alpha && reduction > 0 {
            let reduced_depth = depth - reduction;
            depth += Depth::from(score > best_score + parameters::deeper_margin() + 2 * depth);
            depth -= Depth::from(score < best_score + parameters::shallower_margin());
            if depth > reduced_depth {
                score = -self.search::<Scout>(child, scout, depth, !node.expects_cutoff);
            }
        }
        if K::IS_PRINCIPAL && score > alpha {
            score = -self.search::<Principal>(child, node.window.flipped(), depth, false);
        }
        score
    }

    /// Takes a move's score into `best`, and narrows the window to match.
    #[inline(always)]
    pub fn weigh<K: Kind>(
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
        if K::IS_PRINCIPAL {
            self.extend_variation(chess_move);
        }
        if score >= node.window.beta {
            best.bound = Bound::Lower;
        } else {
            best.bound = Bound::Exact;
            node.window.alpha = score;
        }
    }

    fn score_without_moves(&self, node: &Node) -> Score {
        if node.excluded.is_some() {
            node.window.alpha
        } else if node.in_check {
            -Score::mate_at(self.ply)
        } else {
            Score::DRAW
        }
    }
}
