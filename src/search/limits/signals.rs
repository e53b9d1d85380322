//! `stop` and `ponderhit`, on their way to a running search.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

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
