//! Watching the limits while the tree is searched.

use std::sync::atomic::Ordering::Relaxed;

use super::worker::{Shared, Worker};

/// Nodes between looks at the clock and the signals: well under a millisecond.
const POLL_INTERVAL: u64 = 512;
/// The first iteration may use this many nodes whatever the limits, to have a sane move to play.
const GRACE_NODES: u64 = 2048;

/// A thread's place in its round of counting and looking.
#[derive(Default)]
pub struct Watch {
    nodes_shared: u64,
    next_poll: u64,
    /// Set when the time would be up, were the search not pondering.
    pub stop_at_ponder_hit: bool,
}

impl Worker<'_> {
    /// The nodes of all threads so far.
    pub fn share_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.watch.nodes_shared, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    /// Sets `aborted` if a limit has been reached.
    #[inline]
    pub fn watch_limits(&mut self) {
        if self.nodes >= self.watch.next_poll {
            self.poll();
        }
    }

    #[cold]
    fn poll(&mut self) {
        let Shared { request, signals, budget, finished, .. } = self.shared;
        let nodes_left =
            request.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.share_nodes());
        self.watch.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        let in_grace =
            self.root.lines.is_empty() && !self.is_exhaustive && self.nodes < GRACE_NODES;
        let must_stop = nodes_left == 0
            || signals.is_stopped()
            || budget.is_over(signals)
            || self.watch.stop_at_ponder_hit && !budget.is_pondering(signals);
        self.aborted |= finished.load(Relaxed) || must_stop && !in_grace;
    }
}
