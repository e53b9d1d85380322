//! Iterative deepening: the root searched again and again, one ply deeper each time.

use std::cmp::Reverse;

use super::{
    Bound, Depth, Line, MAX_PLY, Score,
    clock::Confidence,
    node::{Root, Window},
    parameters,
    root_moves::RootMove,
    worker::{Shared, Worker},
};

const ASPIRATION_MIN_DEPTH: Depth = 4;
/// The most plies that are taken off a re-search after a move has beaten the window.
const MAX_FAIL_HIGH_REDUCTION: Depth = 3;
/// On the clock, a forced move is searched only this deep, for the sake of a score.
const FORCED_MOVE_DEPTH: Depth = 6;
/// On the clock, a mate is trusted once the search is this many plies deeper than it is long.
const MATE_CONFIRMATION_PLIES: Depth = 12;

impl Worker<'_> {
    /// Searches until a limit is met, and leaves the result in `lines`. Only the main thread
    /// decides between iterations; a helper goes on until it is called back.
    pub fn deepen(&mut self, is_main: bool) {
        let mut confidence = Confidence { stable_iterations: 0, node_share: 0.0, score_drop: 0 };
        let mut average_score = None;
        for depth in 1..=self.depth_limit() {
            self.root.depth = depth;
            let previous_move = self.root.lines.first().map(|line| line.moves[0]);
            self.iterate();
            if self.aborted {
                return;
            }
            self.report_lines(None);

            let (best_move, score) = (self.root.lines[0].moves[0], self.root.lines[0].score);
            let average = average_score.unwrap_or(score);
            average_score = Some(score.softened_towards(average));
            confidence = Confidence {
                stable_iterations: if previous_move == Some(best_move) {
                    confidence.stable_iterations + 1
                } else {
                    0
                },
                node_share: self.node_share(best_move),
                score_drop: average - score,
            };
            if is_main && self.has_searched_enough(confidence) {
                return;
            }
        }
    }

    fn depth_limit(&self) -> Depth {
        let limits = &self.shared.request.limits;
        let depths = [limits.depth, limits.selective_mate_depth()].into_iter().flatten();
        depths.fold(MAX_PLY as Depth - 1, Depth::min).max(1)
    }

    fn has_searched_enough(&mut self, confidence: Confidence) -> bool {
        let Shared { request, signals, budget, root_moves, .. } = self.shared;
        let (limits, score) = (&request.limits, self.root.lines[0].score);
        if limits.is_wanted_mate(score)
            || limits.soft_nodes.is_some_and(|limit| self.nodes >= limit)
        {
            return true;
        }
        if limits.clock.is_none() {
            return false;
        }
        let is_obvious = root_moves.len() == 1 && self.root.depth >= FORCED_MOVE_DEPTH
            || score
                .mate_plies()
                .is_some_and(|plies| self.root.depth > plies as Depth + MATE_CONFIRMATION_PLIES);
        let is_time = is_obvious || budget.is_spent(signals.elapsed(), confidence);
        self.watch.stop_at_ponder_hit = is_time;
        is_time && !budget.is_pondering(signals)
    }

    /// Finds each wanted line at the root depth. If cut short, keeps what it can trust.
    fn iterate(&mut self) {
        let wanted = self.shared.request.line_count.clamp(1, self.shared.root_moves.len());
        while self.root.new_lines.len() < wanted && !self.aborted {
            self.search_next_line();
            // While moves remain unsearched, a loss is not proven.
            let line =
                self.root.candidate.take().filter(|line| !(self.aborted && line.score.is_loss()));
            self.root.new_lines.extend(line);
        }
        let shared = self.shared;
        self.root
            .new_lines
            .sort_by_key(|line| Reverse((shared.root_move(line).map(RootMove::rank), line.score)));
        self.root.lines = self.merged_lines(None);
        self.root.new_lines.clear();
    }

    /// Searches within a narrow window around the expected score, widening it until the score
    /// falls inside.
    fn search_next_line(&mut self) {
        let board = self.shared.request.game.board();
        let expected = self.expected_line().filter(|_| self.root.depth >= ASPIRATION_MIN_DEPTH);
        let expected = expected.map(|line| line.score);
        let centre = expected.unwrap_or(Score::DRAW);
        let mut margin = match expected {
            Some(score) => {
                parameters::aspiration_window()
                    + score.0.abs() / parameters::aspiration_score_divisor()
            }
            None => Score::INFINITE.0,
        };
        let below = |score: Score, margin: i32| (score - margin).max(-Score::INFINITE);
        let mut window = Window { alpha: below(centre, margin), beta: -below(-centre, margin) };
        let mut reduction = 0;
        self.selective_depth = 0;
        loop {
            let score =
                self.search::<Root>(board, window, (self.root.depth - reduction).max(1), false);
            if self.aborted || window.alpha < score && score < window.beta {
                return;
            }
            if score <= window.alpha {
                window = Window {
                    alpha: below(score, margin),
                    beta: window.beta.softened_towards(window.alpha),
                };
                reduction = 0;
                self.root.candidate = None;
                let sinking = self.expected_line().cloned();
                self.report_bound(sinking.map(|line| Line {
                    score,
                    bound: Bound::Upper,
                    depth: self.root.depth,
                    ..line
                }));
            } else {
                window.beta = -below(-score, margin);
                reduction = if score.is_decisive() {
                    0
                } else {
                    MAX_FAIL_HIGH_REDUCTION.min(reduction + 1)
                };
                self.report_bound(self.root.candidate.clone());
            }
            margin = (margin + margin / 2).min(2 * Score::INFINITE.0);
        }
    }
}
