//! Fitting the win/draw/loss model to games, by maximum likelihood.

use std::collections::BTreeMap;

use super::data::GameRecord;
use crate::eval::{WdlModel, game_phase};

/// Beyond this, games are as good as decided and say nothing of the curve.
const MAX_SCORE: i16 = 1000;
const SCORE_BIN: i16 = 10;
const PHASE_BINS: f64 = 78.0;
const FIRST_STEP: i32 = 32;
const LEAST_CHANCE: f64 = 1e-12;

/// How games ended, by the phase and the score of their positions.
#[derive(Default)]
pub struct WdlCounts {
    pub games: u64,
    /// Those among them that ended before their result was certain.
    pub cut_off: u64,
    /// White's wins, draws and losses.
    counts: BTreeMap<(u8, i16), [u64; 3]>,
}

impl WdlCounts {
    /// A fit to fewer is mostly noise, and every shown score is scaled by it.
    pub const LEAST_GAMES: u64 = 100;

    pub fn add(&mut self, record: &GameRecord) {
        self.games += 1;
        self.cut_off += u64::from(!record.has_real_result());
        let result = record.winner.map_or(1, |winner| 2 * winner.index());
        for (board, _, score) in record.plies() {
            if (-MAX_SCORE..=MAX_SCORE).contains(&score) {
                let phase = (game_phase(&board) * PHASE_BINS).round() as u8;
                let score = (score + score.signum() * SCORE_BIN / 2) / SCORE_BIN * SCORE_BIN;
                self.counts.entry((phase, score)).or_default()[result] += 1;
            }
        }
    }

    pub fn positions(&self) -> u64 {
        self.counts.values().flatten().sum()
    }

    /// The mean over the positions.
    pub fn negative_log_likelihood(&self, model: WdlModel) -> f64 {
        self.mean(model, |chances, result| -chances[result].max(LEAST_CHANCE).ln())
    }

    /// The share of the positions that `model` expects to end in a draw, and the share that did.
    pub fn draw_shares(&self, model: WdlModel) -> [f64; 2] {
        [
            self.mean(model, |chances, _| chances[1]),
            self.mean(model, |_, result| f64::from(result == 1)),
        ]
    }

    /// A compass search, which is enough for four smooth parameters.
    pub fn fit(&self) -> WdlModel {
        let (mut best, mut step) = (WdlModel::DEFAULT, FIRST_STEP);
        while step > 0 {
            let neighbours = (0..4).flat_map(|index| [(index, step), (index, -step)]);
            let trials = neighbours.filter_map(|(index, change)| {
                let mut numbers = best.to_numbers();
                numbers[index] = numbers[index].checked_add_signed(change)?;
                WdlModel::from_numbers(numbers)
                    .map(|model| (self.negative_log_likelihood(model), model))
            });
            match trials.min_by(|one, other| one.0.total_cmp(&other.0)) {
                Some((loss, model)) if loss < self.negative_log_likelihood(best) => best = model,
                _ => step /= 2,
            }
        }
        best
    }

    fn mean(&self, model: WdlModel, value: impl Fn([f64; 3], usize) -> f64) -> f64 {
        let mut total = 0.0;
        for (&(phase, score), counts) in &self.counts {
            let chances = model.shares(score.into(), f64::from(phase) / PHASE_BINS);
            for (result, &count) in counts.iter().enumerate() {
                total += count as f64 * value(chances, result);
            }
        }
        total / self.positions() as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_recovers_a_known_model() {
        let mut results = WdlCounts::default();
        for (phase, even, spread) in [(0, 200.0, 40.0), (78, 120.0, 80.0)] {
            for score in (-600..=600).step_by(50) {
                let [won, lost] = [score, -score]
                    .map(|lead| (1e5 / (1.0 + f64::exp((even - f64::from(lead)) / spread))) as u64);
                results.counts.insert((phase, score), [won, 100_000 - won - lost, lost]);
            }
        }
        let model = results.fit();
        assert_eq!(model.to_numbers(), [200, 120, 40, 80]);
        let [predicted, real] = results.draw_shares(model);
        assert!((predicted - real).abs() < 0.001 && real > 0.2);
    }
}
