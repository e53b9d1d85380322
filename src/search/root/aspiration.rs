//! Aspiration windows: searching within a narrow window around the expected score, and widening
//! it until the score falls inside.

use std::ops::ControlFlow::Continue;

use super::RootSearch;
use crate::{
    eval::Cpu,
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
    /// Leaves the best line among the open moves as the candidate.
    pub(super) fn aspiration_search(&mut self) {
        let depth = self.tree.root_depth;
        let expected = self.lines.expected().filter(|_| depth >= MIN_DEPTH);
        let mut aspiration = Aspiration::around(expected.map(|line| line.score));
        self.tree.selective_depth = 0;
        while let Continue(score) =
            self.search_root(aspiration.window, (depth - aspiration.reduction).max(1))
        {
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
                aspiration.fail_high(score);
                self.report_bound(self.lines.candidate.clone());
            } else {
                return;
            }
        }
    }
}
