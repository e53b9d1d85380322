//! What ends a search: its limits, and signals from outside.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use super::Depth;

/// An iteration is cut short at this many times the soft node limit.
const HARD_NODE_FACTOR: u64 = 8;

/// The mover's side of the chess clock.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// Moves until more time is added; none in sudden death.
    pub moves_to_go: Option<u32>,
}

/// The search ends at the first of these that it meets.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Limits {
    pub depth: Option<Depth>,
    pub nodes: Option<u64>,
    /// Checked only between iterations, so that no work is thrown away.
    pub soft_nodes: Option<u64>,
    /// Stop on finding a mate in this many moves.
    pub mate: Option<u32>,
    pub move_time: Option<Duration>,
    pub clock: Option<Clock>,
    /// Time that passes outside the engine on each move.
    pub move_overhead: Duration,
    /// Time does not run until [`Signals::ponder_hit`].
    pub ponder: bool,
}

impl Limits {
    /// Starts no iteration after `nodes`, and cuts short one that runs far past them.
    #[must_use]
    pub fn with_soft_nodes(self, nodes: u64) -> Self {
        let hard = nodes.saturating_mul(HARD_NODE_FACTOR).min(self.nodes.unwrap_or(u64::MAX));
        Self { soft_nodes: Some(nodes), nodes: Some(hard), ..self }
    }
}

/// One search's link to the thread that controls it.
#[derive(Debug)]
pub struct Signals {
    started: Instant,
    stop: AtomicBool,
    ponder_hit: OnceLock<Instant>,
}

impl Signals {
    /// Starts the search's clock.
    pub fn start() -> Self {
        Self::started_at(Instant::now())
    }

    pub fn started_at(started: Instant) -> Self {
        Self { started, stop: AtomicBool::new(false), ponder_hit: OnceLock::new() }
    }

    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// The opponent played the expected move, and our time runs from now.
    pub fn ponder_hit(&self) {
        self.ponder_hit.get_or_init(Instant::now);
    }

    pub fn since_ponder_hit(&self) -> Option<Duration> {
        self.ponder_hit.get().map(Instant::elapsed)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}
