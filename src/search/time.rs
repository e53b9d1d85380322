//! The time manager: how long to think about a move.

use std::time::Duration;

use super::{Clock, Limits, Signals, parameters};

/// The most of the remaining time that one move may take.
const HARD_SHARE: f64 = 0.7;
/// How far one move may run past its usual time.
const HARD_FACTOR: f64 = 7.0;
/// This many times the move overhead is not planned with, so that a long game does not end up
/// so short of time that one delay of the machine loses it.
const RESERVE_OVERHEADS: u32 = 6;
/// Scales the usual time by how many iterations in a row have chosen the same move.
const STABILITY_FACTORS: [f64; 6] = [1.45, 1.2, 1.07, 0.95, 0.87, 0.8];
/// Scales it by one and this for each recent change of the best move, up to the second.
const BEST_MOVE_CHANGE_FACTORS: (f64, f64) = (0.12, 1.6);
/// Scales it by the best move's share of the nodes: from this at none to that at all.
const NODE_SHARE_FACTORS: (f64, f64) = (2.0, 0.65);
/// Scales it by `1 + drop / this` when the score falls, clamped to the next two.
const SCORE_DROP_CENTIPAWNS: f64 = 80.0;
const SCORE_DROP_FACTORS: (f64, f64) = (0.9, 1.5);
/// The share of the time until the next control that is planned with, since moves run over.
const CONTROL_SHARE: f64 = 0.8;
/// The share of the clock for one move grows until this move.
const LATE_MOVE_NUMBER: u32 = 50;
/// The increment is counted on for at most one part in so many of the clock, so that a clock that
/// has run low fills up again.
const MAX_INCREMENT_DIVISOR: u32 = 8;

/// How sure the search is of its best move after an iteration.
#[derive(Clone, Copy, Default)]
pub struct Confidence {
    pub stable_iterations: usize,
    /// How often a new move has taken the lead within an iteration. Earlier ones count for less.
    pub best_move_changes: f64,
    /// The share of all nodes that went into the best move.
    pub node_share: f64,
    /// Centipawns by which the score has fallen below its recent average, and by half as much
    /// below that of the last move.
    pub score_drop: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct TimeManager {
    /// The usual time after which no new iteration starts.
    soft: Option<Duration>,
    /// The time at which the search stops, wherever it is.
    pub hard: Option<Duration>,
    starts_at_ponder_hit: bool,
}

impl TimeManager {
    pub fn new(limits: &Limits, move_number: u32) -> Self {
        // Match runners count a move that takes a millisecond over `movetime` as lost, but a
        // short one must still leave time to think.
        let fixed =
            limits.move_time.map(|time| time.saturating_sub(limits.move_overhead).max(time / 2));
        let (soft, hard) = limits
            .clock
            .map(|clock| soft_and_hard_limits(clock, limits.move_overhead, move_number))
            .unzip();
        let hard = [hard, fixed].into_iter().flatten().min();
        Self { soft, hard, starts_at_ponder_hit: limits.ponder }
    }

    /// Whether it is still the opponent's clock that runs.
    pub fn is_pondering(&self, signals: &Signals) -> bool {
        self.starts_at_ponder_hit && signals.since_ponder_hit().is_none()
    }

    /// Whether the search has to stop at once.
    pub fn hard_limit_reached(&self, signals: &Signals) -> bool {
        self.hard.is_some_and(|hard| {
            if self.starts_at_ponder_hit {
                signals.since_ponder_hit().is_some_and(|used| used >= hard)
            } else {
                signals.elapsed() >= hard
            }
        })
    }

    /// Whether another iteration is no longer worth its time.
    pub fn soft_limit_reached(&self, elapsed: Duration, confidence: Confidence) -> bool {
        let stability =
            STABILITY_FACTORS[confidence.stable_iterations.min(STABILITY_FACTORS.len() - 1)];
        let node_share = NODE_SHARE_FACTORS.0
            + (NODE_SHARE_FACTORS.1 - NODE_SHARE_FACTORS.0) * confidence.node_share;
        let score_drop = (1.0 + f64::from(confidence.score_drop) / SCORE_DROP_CENTIPAWNS)
            .clamp(SCORE_DROP_FACTORS.0, SCORE_DROP_FACTORS.1);
        let changes = (1.0 + BEST_MOVE_CHANGE_FACTORS.0 * confidence.best_move_changes)
            .min(BEST_MOVE_CHANGE_FACTORS.1);
        let factor = stability * changes * node_share * score_drop;
        self.soft.is_some_and(|soft| elapsed >= soft.mul_f64(factor))
    }
}

/// For one move.
fn soft_and_hard_limits(
    clock: Clock,
    overhead: Duration,
    move_number: u32,
) -> (Duration, Duration) {
    let usable = clock.remaining.saturating_sub(overhead);
    // The longer a game has lasted, the fewer moves are left to save for.
    let progress = f64::from(move_number.min(LATE_MOVE_NUMBER)) / f64::from(LATE_MOVE_NUMBER);
    let growth = if clock.increment.is_zero() {
        0.0
    } else {
        progress * f64::from(parameters::time_share_growth_permille())
    };
    let sudden_death_share = (f64::from(parameters::time_share_permille()) + growth) / 1000.0;
    let share = match clock.moves_to_go {
        Some(moves) => (CONTROL_SHARE / f64::from(moves.max(1))).max(sudden_death_share / 2.0),
        None => sudden_death_share,
    };
    let increment_share = f64::from(parameters::increment_share_percent()) / 100.0;
    let planned = clock.remaining.saturating_sub(RESERVE_OVERHEADS * overhead).max(usable / 5);
    let usual = planned.mul_f64(share)
        + clock.increment.mul_f64(increment_share).min(planned / MAX_INCREMENT_DIVISOR);
    let hard = usable.mul_f64(HARD_SHARE).min(usual.mul_f64(HARD_FACTOR));
    (usual.min(hard), hard)
}
