//! Judging a node before any move is searched.

use super::{Bound, Depth, Score, node::Node, parameters, table::Entry, worker::Worker};
use crate::chess::FIFTY_MOVE_PLIES;

/// The half-move clock at which an advantage would have faded to nothing.
const FADE_PLIES: i32 = 220;
/// A reduction so large that it is partly undone if the move turns out to have been good.
const HEAVY_REDUCTION: Depth = 3;

impl Worker<'_> {
    /// Fills in the static evaluation, which means nothing in check.
    #[inline(always)]
    pub fn evaluate(&mut self, node: &mut Node) {
        if node.in_check {
            return;
        }
        if let Some(entry) = node.entry {
            node.raw_evaluation = Score::evaluation(entry.evaluation.0);
        } else {
            node.raw_evaluation = Score::evaluation(self.evaluator.score(node.board));
            self.store(node, 0, Score::DRAW, Bound::None, None);
        }
        // An advantage fades as the fifty-move rule nears, so the side ahead makes progress.
        let clock = node.board.halfmove_clock().min(FIFTY_MOVE_PLIES) as i32;
        let faded = node.raw_evaluation.0 * (FADE_PLIES - clock) / FADE_PLIES;
        node.correction = self.lessons.corrections.get(node.board, self.context());
        let misjudgement = self.handicap.map_or(0, |handicap| handicap.misjudgement(node.board));
        node.evaluation = Score::evaluation(faded + node.correction + misjudgement);
        node.estimate = match node.entry {
            Some(Entry { score, bound, .. })
                if score.is_estimate() && bound.settles(score, node.evaluation) =>
            {
                score
            }
            _ => node.evaluation,
        };
    }

    /// Notes whether the mover is improving, and with that hindsight revises the reduction that
    /// the last move was given.
    #[inline(always)]
    pub fn compare_with_earlier_plies(&mut self, node: &mut Node) {
        self.frame_mut(0).evaluation = (!node.in_check).then_some(node.evaluation);
        if node.in_check {
            return;
        }
        let last_turn = self.frame(-2).evaluation.or(self.frame(-4).evaluation);
        node.improving = last_turn.is_none_or(|earlier| node.evaluation > earlier);

        let parent = self.frame(-1);
        if let (Some(before), None) = (parent.evaluation, node.excluded) {
            let gain = node.evaluation - -before;
            if parent.reduction >= HEAVY_REDUCTION && gain < 0 {
                node.depth += 1;
            } else if parent.reduction > 0
                && node.depth >= 2
                && gain > parameters::hindsight_margin()
            {
                node.depth -= 1;
            }
        }
    }
}
