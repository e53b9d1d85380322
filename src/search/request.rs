//! What a caller asks of the search: the position, the limits, and `stop` and `ponderhit`.

use std::{
    borrow::Cow,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use super::{Depth, MAX_PLY, Skill};
use crate::{
    chess::{Board, Game, Move},
    lookup::Tablebases,
};

/// What to search, and for how long.
#[derive(Clone)]
pub struct Request<'a> {
    pub game: Cow<'a, Game>,
    pub limits: Limits,
    pub signals: Arc<Signals>,
    /// Legal moves to choose among; if empty, all of them.
    pub search_moves: Vec<Move>,
    /// `MultiPV`: how many of the best moves get a line of their own.
    pub line_count: usize,
    pub probing: Option<Probing<'a>>,
    pub skill: Option<Skill>,
}

impl<'a> Request<'a> {
    /// The best of all moves, at full strength. The search's time starts now.
    pub fn new(game: &'a Game, limits: Limits) -> Self {
        Self::of(Cow::Borrowed(game), limits)
    }

    /// The same with a copy of the game, so that it can be sent to another thread.
    pub fn owned(game: &Game, limits: Limits) -> Request<'static> {
        Request::of(Cow::Owned(game.clone()), limits)
    }

    fn of(game: Cow<'a, Game>, limits: Limits) -> Self {
        let signals = Arc::new(Signals::start());
        Self {
            game,
            limits,
            signals,
            search_moves: Vec::new(),
            line_count: 1,
            probing: None,
            skill: None,
        }
    }
}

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

    /// One part in `divisor` of the nodes and the time.
    #[must_use]
    pub fn divided(&self, divisor: u32) -> Self {
        let nodes = self.nodes.map(|nodes| nodes.div_ceil(divisor.into()));
        Self { nodes, move_time: self.move_time.map(|time| time / divisor), ..self.clone() }
    }

    /// `factor` times the nodes and the time.
    #[must_use]
    pub fn multiplied(&self, factor: u32) -> Self {
        let nodes = self.nodes.map(|nodes| nodes.saturating_mul(factor.into()));
        let move_time = self.move_time.map(|time| time.saturating_mul(factor));
        Self { nodes, move_time, ..self.clone() }
    }

    /// Starts no iteration after `nodes`, and cuts short one that runs far past them.
    #[must_use]
    pub fn with_soft_nodes(self, nodes: u64) -> Self {
        let hard = nodes.saturating_mul(HARD_NODE_FACTOR).min(self.nodes.unwrap_or(u64::MAX));
        Self { soft_nodes: Some(nodes), nodes: Some(hard), ..self }
    }
}

/// Tablebases, and when to ask them.
#[derive(Clone, Copy)]
pub struct Probing<'a> {
    pub tablebases: &'a Tablebases,
    pub max_pieces: usize,
    /// Positions of exactly `max_pieces` are probed only with this much depth left.
    pub min_depth: Depth,
    pub fifty_move_rule: bool,
}

impl Probing<'_> {
    pub(super) fn covers(&self, board: &Board, piece_count: usize) -> bool {
        piece_count <= self.max_pieces && !board.has_castling_rights()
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
