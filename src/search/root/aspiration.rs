//! Aspiration windows: searching within a narrow window around the expected score, and widening
//! it until the score falls inside.

use std::ops::ControlFlow::Continue;

use super::{RootSearch, mate_line};
use crate::{
    cpu::Cpu,
    search::{Bound, Depth, Line, Score, parameters, tree::Window},
};

const MIN_DEPTH: Depth = 4;
/// The most plies that are taken off a re-search after a move has beaten the window.
const MAX_FAIL_HIGH_REDUCTION: Depth = 3;

struct Aspiration {
    window: Window,
    margin: i32,
    reduction: Depth,
}

impl Aspiration {
    fn around(expected: Option<Score>) -> Self {
        let centre = expected.unwrap_or(Score::DRAW);
        let margin = expected.map_or(Score::INFINITE.0, |score| {
            parameters::aspiration_window() + score.0.abs() / parameters::aspiration_score_divisor()
        });
        let window = Window { alpha: below(centre, margin), beta: -below(-centre, margin) };
        Self { window, margin, reduction: 0 }
    }

    fn fail_low(&mut self, score: Score) {
        let beta = self.window.beta.softened_towards(self.window.alpha);
        self.window = Window { alpha: below(score, self.margin), beta };
        self.reduction = 0;
        self.widen();
    }

    fn fail_high(&mut self, score: Score) {
        self.window.beta = -below(-score, self.margin);
        self.reduction =
            if score.is_decisive() { 0 } else { MAX_FAIL_HIGH_REDUCTION.min(self.reduction + 1) };
        self.widen();
    }

    fn widen(&mut self) {
        self.margin = (self.margin + self.margin / 2).min(2 * Score::INFINITE.0);
    }
}

fn below(score: Score, margin: i32) -> Score {
    (score - margin).max(-Score::INFINITE)
}

impl<C: Cpu> RootSearch<'_, C> {
    /// A mate outside the window is proved already, though the re-search for its exact length may
    /// take long. Its line has to be read from the table now, before that search writes over it.
    fn keep_mate(&mut self, score: Score, window: Window) {
        let is_proved = if score.is_win() { score >= window.beta } else { score <= window.alpha };
        if let Some(plies) = score.mate_plies().filter(|_| is_proved && self.lines.are_all_open())
            && let Some(moves) = mate_line::find(self.tree.table, self.job.request.game, plies)
        {
            self.lines.prove(moves);
        }
    }

    /// Leaves the best line among the open moves as the candidate.
    pub(super) fn aspiration_search(&mut self) {
        let depth = self.tree.root_depth;
        let expected = self.lines.expected().filter(|_| depth >= MIN_DEPTH);
        // The best line's score swings from one iteration to the next, and its average less.
        let average = self.average_score.filter(|_| self.lines.new.is_empty());
        let mut aspiration = Aspiration::around(expected.map(|line| average.unwrap_or(line.score)));
        self.tree.selective_depth = 0;
        while let Continue(score) =
            self.search_root(aspiration.window, (depth - aspiration.reduction).max(1))
        {
            self.keep_mate(score, aspiration.window);
            if score <= aspiration.window.alpha {
                aspiration.fail_low(score);
                self.lines.candidate = None;
                let sinking = self.lines.expected().cloned();
                self.report_bound(sinking.map(|line| Line {
                    score,
                    bound: Bound::Upper,
                    depth,
                    ..line
                }));
            } else if score >= aspiration.window.beta {
                // A mate is claimed only with its whole line, which a fail-high does not give.
                if let Some(line) = self.lines.candidate.as_mut().filter(|_| !score.is_estimate()) {
                    line.score = aspiration.window.beta;
                }
                aspiration.fail_high(score);
                self.report_bound(self.lines.candidate.clone());
            } else {
                return;
            }
        }
    }
}
