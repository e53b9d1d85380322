//! The search of one node, as a list of steps.

use std::ops::ControlFlow::{Break, Continue};

use super::{
    Bound, Depth, MAX_PLY, Score,
    node::{GO_ON, Kind, Node, Step, Window},
    table::Entry,
    worker::Worker,
};
use crate::chess::{Board, FIFTY_MOVE_PLIES, Move};

/// So near the fifty-move rule, scores stored on other paths no longer hold.
const TABLE_CUTOFF_CLOCK_LIMIT: u32 = 90;

impl Worker<'_> {
    /// The score of `board` to `depth` plies. Outside `window` it is only a bound.
    #[inline]
    pub fn search<K: Kind>(
        &mut self,
        board: &Board,
        window: Window,
        depth: Depth,
        expects_cutoff: bool,
    ) -> Score {
        if depth <= 0 {
            return self.quiesce::<K>(board, window);
        }
        let (Break(score) | Continue(score)) =
            self.search_node::<K>(board, window, depth.min(MAX_PLY as Depth), expects_cutoff);
        score
    }

    #[inline(never)]
    fn search_node<K: Kind>(
        &mut self,
        board: &Board,
        window: Window,
        depth: Depth,
        expects_cutoff: bool,
    ) -> Step<Score> {
        let node = &mut Node::new(board, window, depth, expects_cutoff);
        node.excluded = self.frame(0).excluded;
        self.frame_mut(1).killer = None;
        self.frame_mut(2).cutoffs = 0;

        // Is the answer already known?
        self.enter::<K>(node)?;
        if !K::IS_ROOT {
            self.prune_by_mate_distance(node)?;
        }
        self.probe_table::<K>(node)?;
        if !K::IS_ROOT {
            self.probe_tablebases(node)?;
        }

        // Is it clear without trying every move?
        self.evaluate(node);
        self.compare_with_earlier_plies(node);
        self.learn_from_evaluation(node);
        if !K::IS_PRINCIPAL && self.may_prune(node) {
            self.razor(node)?;
            Self::prune_by_reverse_futility(node)?;
            self.try_passing(node)?;
            self.try_strong_captures(node)?;
        }
        self.reduce_without_hash_move::<K>(node);

        // If not, search the moves, and learn from what they show.
        let best = self.search_moves::<K>(node)?;
        self.learn_correction(node, &best);
        if node.excluded.is_none() && (!K::IS_ROOT || self.speaks_for_all_root_moves()) {
            self.store(node, node.depth, best.score, best.bound, best.chess_move);
        }
        Continue(best.score)
    }

    /// Ends the node if the search is over, the rules make it a draw, or the line is too long.
    #[inline(always)]
    pub fn enter<K: Kind>(&mut self, node: &Node) -> Step {
        if K::IS_PRINCIPAL {
            self.clear_variation();
            self.selective_depth = self.selective_depth.max(self.ply);
        }
        self.watch_limits();
        if self.aborted || !K::IS_ROOT && self.is_drawn(node.board) {
            return Break(Score::DRAW);
        }
        if self.ply >= MAX_PLY {
            return Break(Score::evaluation(self.evaluator.score(node.board)));
        }
        GO_ON
    }

    #[inline(always)]
    fn is_drawn(&self, board: &Board) -> bool {
        self.is_repetition(board)
            || board.halfmove_clock() >= FIFTY_MOVE_PLIES && !board.is_checkmate()
            || board.has_insufficient_material()
    }

    /// No line from here can beat a mate that has been found nearer the root.
    #[inline(always)]
    fn prune_by_mate_distance(&self, node: &Node) -> Step {
        let (worst, best) = (-Score::mate_at(self.ply), Score::mate_at(self.ply + 1));
        if best <= node.window.alpha {
            return Break(best);
        }
        if worst >= node.window.beta { Break(worst) } else { GO_ON }
    }

    /// Reads the hash table. Principal nodes search on regardless, to keep their lines whole.
    #[inline(always)]
    pub fn probe_table<K: Kind>(&mut self, node: &mut Node) -> Step {
        let clock = node.board.halfmove_clock();
        node.entry = self.table.probe(node.board.key() ^ self.key_salt);
        node.was_principal = K::IS_PRINCIPAL || node.entry.is_some_and(|entry| entry.was_principal);
        node.hash_move = node.entry.and_then(|entry| entry.best_move);
        if K::IS_ROOT {
            node.hash_move = self.expected_root_move().or(node.hash_move);
        }
        let Some(entry) = &mut node.entry else { return GO_ON };
        entry.score = entry.score.at_ply(self.ply, FIFTY_MOVE_PLIES.saturating_sub(clock) as usize);
        let settled = !K::IS_PRINCIPAL
            && node.excluded.is_none()
            && entry.depth >= node.depth
            && entry.bound.settles(entry.score, node.window.beta)
            && clock < TABLE_CUTOFF_CLOCK_LIMIT;
        if settled { Break(entry.score) } else { GO_ON }
    }

    #[inline(always)]
    pub fn store(
        &self,
        node: &Node,
        depth: Depth,
        score: Score,
        bound: Bound,
        best_move: Option<Move>,
    ) {
        let entry = Entry {
            best_move,
            score: score.to_table(self.ply),
            evaluation: node.raw_evaluation,
            depth,
            bound,
            was_principal: node.was_principal,
        };
        self.table.store(node.board.key() ^ self.key_salt, entry);
    }
}
