//! The limits that a search is given.

use std::time::Duration;

use crate::search::{Depth, MAX_PLY};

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
    /// The depth of the last iteration that may start.
    pub fn last_depth(&self) -> Depth {
        self.depth.unwrap_or(Depth::MAX).clamp(1, MAX_PLY as Depth - 1)
    }

    /// Starts no iteration after `nodes`, and cuts short one that runs far past them.
    #[must_use]
    pub fn with_soft_nodes(self, nodes: u64) -> Self {
        let hard = nodes.saturating_mul(HARD_NODE_FACTOR).min(self.nodes.unwrap_or(u64::MAX));
        Self { soft_nodes: Some(nodes), nodes: Some(hard), ..self }
    }
}
