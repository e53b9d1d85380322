//! Counting nodes and watching the limits while the tree is searched.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::{Limits, Signals, time::TimeManager};

/// Nodes between looks at the clock and the signals: well under a millisecond.
const POLL_INTERVAL: u64 = 512;
/// The first iteration may use this many nodes whatever the limits, to have a sane move to play.
const GRACE_NODES: u64 = 2048;

/// The limits and totals that all threads of one search share.
pub struct SharedLimits<'a> {
    pub signals: &'a Signals,
    pub time: TimeManager,
    node_limit: u64,
    nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
    helpers_stopped: AtomicBool,
}

impl<'a> SharedLimits<'a> {
    pub fn new(limits: &Limits, move_number: u32, signals: &'a Signals) -> Self {
        Self {
            signals,
            time: TimeManager::new(limits, move_number),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(0),
            helpers_stopped: AtomicBool::new(false),
        }
    }

    /// The nodes that the threads have published.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn stop_helpers(&self) {
        self.helpers_stopped.store(true, Relaxed);
    }

    /// Whether the search has to stop, wherever it is.
    pub fn must_stop(&self) -> bool {
        self.helpers_stopped.load(Relaxed)
            || self.nodes() >= self.node_limit
            || self.is_out_of_time()
    }

    pub fn is_out_of_time(&self) -> bool {
        self.signals.is_stopped() || self.time.hard_limit_reached(self.signals)
    }
}

/// One thread's node count, and whether it has run into a limit.
pub struct Monitor<'a> {
    pub shared_limits: &'a SharedLimits<'a>,
    nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    /// No limit holds before this many nodes.
    grace_nodes: u64,
    stops_at_ponder_hit: bool,
    aborted: bool,
}

impl<'a> Monitor<'a> {
    pub fn new(shared_limits: &'a SharedLimits, is_main: bool) -> Self {
        Self {
            shared_limits,
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
            grace_nodes: if is_main { GRACE_NODES } else { 0 },
            stops_at_ponder_hit: false,
            aborted: false,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Once true, every score is meaningless and the tree unwinds.
    #[inline(always)]
    pub fn is_aborted(&self) -> bool {
        self.aborted
    }

    /// A step may still try one move while the tree unwinds, but that is not searched.
    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += u64::from(!self.aborted);
    }

    /// To be called once there is a move to play.
    pub fn end_grace(&mut self) {
        self.grace_nodes = 0;
    }

    /// Notes whether the time would be up, were the search not pondering.
    pub fn stop_at_ponder_hit(&mut self, stop: bool) {
        self.stops_at_ponder_hit = stop;
    }

    /// Adds this thread's new nodes to the total.
    pub fn publish_nodes(&mut self) {
        let new = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared_limits.nodes.fetch_add(new, Relaxed);
    }

    /// Aborts the search if a limit has been reached.
    #[inline(always)]
    pub fn check_limits(&mut self) {
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[cold]
    fn poll(&mut self) {
        self.publish_nodes();
        let shared_limits = self.shared_limits;
        let nodes_left = shared_limits.node_limit.saturating_sub(shared_limits.nodes());
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        let is_overdue =
            self.stops_at_ponder_hit && !shared_limits.time.is_pondering(shared_limits.signals);
        self.aborted |= self.nodes >= self.grace_nodes && (is_overdue || shared_limits.must_stop());
    }
}
