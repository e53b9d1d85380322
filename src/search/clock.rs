//! How long to think about a move.

use std::time::Duration;

use super::{Clock, Limits, parameters};

/// The most of the remaining time that one move may take.
const HARD_SHARE: f64 = 0.6;
/// How far one move may run past its usual time.
const HARD_FACTOR: f64 = 5.0;
/// This many times the move overhead is not planned with, so that a long game does not end up
/// one hiccup of the machine away from the flag.
const RESERVE_OVERHEADS: u32 = 7;
/// Scales the usual time by how many iterations in a row have chosen the same move.
const STABILITY_FACTORS: [f64; 6] = [1.7, 1.3, 1.1, 0.95, 0.87, 0.8];

/// How sure the search is of its best move after an iteration.
#[derive(Clone, Copy)]
pub struct Confidence {
    pub stable_iterations: usize,
    /// The share of all nodes that went into the best move.
    pub node_share: f64,
    /// Centipawns by which the score has fallen below its recent average.
    pub score_drop: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct TimeBudget {
    /// The usual time after which no new iteration starts.
    soft: Option<Duration>,
    /// The time at which the search stops, wherever it is.
    pub hard: Option<Duration>,
}

impl TimeBudget {
    pub fn new(limits: &Limits) -> Self {
        // Match runners count a move that takes a millisecond over `movetime` as lost, but a
        // short one must still leave time to think.
        let fixed =
            limits.move_time.map(|time| time.saturating_sub(limits.move_overhead).max(time / 2));
        let Some(clock) = limits.clock else { return Self { soft: None, hard: fixed } };
        let (soft, hard) = share_out(clock, limits.move_overhead);
        Self { soft: Some(soft), hard: Some(fixed.map_or(hard, |fixed| fixed.min(hard))) }
    }

    /// Whether another iteration is no longer worth its time.
    pub fn is_spent(&self, elapsed: Duration, confidence: Confidence) -> bool {
        let stability =
            STABILITY_FACTORS[confidence.stable_iterations.min(STABILITY_FACTORS.len() - 1)];
        let contest = 2.2 - 1.6 * confidence.node_share;
        let trouble = (1.0 + f64::from(confidence.score_drop) / 80.0).clamp(0.9, 1.5);
        self.soft.is_some_and(|soft| elapsed >= soft.mul_f64(stability * contest * trouble))
    }
}

/// The soft and hard limits for one move.
fn share_out(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let usable = clock.remaining.saturating_sub(overhead);
    let sudden_death_share = f64::from(parameters::time_share_permille()) / 1000.0;
    let share = match clock.moves_to_go {
        Some(moves) => (0.8 / f64::from(moves.max(1))).max(sudden_death_share / 2.0),
        // With no increment to fall back on, the time has to last a long game.
        None if clock.increment.is_zero() => sudden_death_share * 0.7,
        None => sudden_death_share,
    };
    let increment_share = f64::from(parameters::increment_share_percent()) / 100.0;
    let planned = clock.remaining.saturating_sub(RESERVE_OVERHEADS * overhead).max(usable / 4);
    let usual = planned.mul_f64(share) + clock.increment.mul_f64(increment_share);
    let hard = usable.mul_f64(HARD_SHARE).min(usual.mul_f64(HARD_FACTOR));
    (usual.min(hard), hard)
}
