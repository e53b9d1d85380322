//! One thread's search: its state, its way up and down the tree, and its watch on the limits.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use bytemuck::{Zeroable, allocation};

use super::{
    Depth, Handicap, Line, MAX_PLY, Probing, Progress, Request, Signals,
    clock::TimeBudget,
    correction::Corrections,
    endgame::RootMove,
    history::{Arrival, Context, History},
    node::Frame,
    table::Table,
};
use crate::{
    chess::{Board, FIFTY_MOVE_PLIES, Move},
    eval::{Evaluation, Evaluator},
};

/// Nodes between looks at the clock and the signals: well under a millisecond.
const POLL_INTERVAL: u64 = 512;
/// The first iteration may use this many nodes whatever the limits, to have a sane move to play.
const GRACE_NODES: u64 = 2048;
/// Frames before the root's and after the last, so that looking back or ahead needs no test.
const FRAME_PADDING: usize = 4;

#[derive(Zeroable)]
pub struct Lessons {
    pub history: History,
    pub corrections: Corrections,
}

/// What a thread keeps from one search to the next. Parts of it change at every node, so no two
/// threads' may share a cache line.
#[repr(align(128))]
pub struct Memory {
    pub lessons: Box<Lessons>,
    pub evaluator: Evaluator,
    /// The best line found from each ply.
    variations: Vec<Vec<Move>>,
}

impl Memory {
    /// None if the system has no memory to give.
    pub fn new(evaluation: &Evaluation) -> Option<Self> {
        Some(Self {
            lessons: allocation::try_zeroed_box().ok()?,
            evaluator: Evaluator::new(evaluation),
            variations: vec![Vec::new(); MAX_PLY + 2],
        })
    }

    pub fn forget(&mut self) {
        bytemuck::write_zeroes(&mut *self.lessons);
    }
}

/// What all threads of one search have in common.
pub struct Shared<'a> {
    pub request: &'a Request<'a>,
    pub root_moves: Vec<RootMove>,
    pub probing: Option<Probing<'a>>,
    pub table: &'a Table,
    pub signals: &'a Signals,
    pub budget: TimeBudget,
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
    /// Set when the main thread is done, to call the helpers back.
    pub finished: AtomicBool,
}

/// Where the main thread sends its progress.
pub type Listener<'a> = &'a mut dyn FnMut(Progress);

pub struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub table: &'a Table,
    pub lessons: &'a mut Lessons,
    pub evaluator: &'a mut Evaluator,
    pub listener: Option<Listener<'a>>,
    pub handicap: Option<&'a Handicap>,
    /// Whether all pruning and reducing is off.
    pub is_exhaustive: bool,
    /// Mixed into table keys by a search that must neither trust nor mislead ordinary ones.
    pub key_salt: u64,
    variations: &'a mut [Vec<Move>],
    frames: [Frame; MAX_PLY + 2 * FRAME_PADDING],
    /// The keys of the positions before this one, from the game and then the search.
    keys: Vec<u64>,
    /// No position before this index of `keys` can recur, because a pass came after it.
    repetition_floor: usize,
    pub ply: usize,
    pub nodes: u64,
    nodes_shared: u64,
    next_poll: u64,
    /// Once set, every score is meaningless and the tree unwinds.
    pub aborted: bool,
    /// Set when the time would be up, were the search not pondering.
    pub stop_at_ponder_hit: bool,
    pub root_depth: Depth,
    pub selective_depth: usize,
    /// Nodes spent under each of the shared root moves.
    pub root_efforts: Vec<u64>,
    /// The lines of the last whole iteration, best first.
    pub lines: Vec<Line>,
    /// The lines that this iteration has finished.
    pub new_lines: Vec<Line>,
    /// The best that the running root search has found.
    pub candidate: Option<Line>,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared, memory: &'a mut Memory, listener: Option<Listener<'a>>) -> Self {
        let game = shared.request.game;
        memory.evaluator.reset(game.board());
        let mut keys = Vec::with_capacity(FIFTY_MOVE_PLIES as usize + MAX_PLY);
        keys.extend(game.repeatable_keys());
        Self {
            shared,
            table: shared.table,
            lessons: &mut memory.lessons,
            evaluator: &mut memory.evaluator,
            listener,
            handicap: shared.request.handicap.as_ref(),
            is_exhaustive: false,
            key_salt: shared.request.handicap.map_or(0, |handicap| handicap.seed),
            variations: &mut memory.variations,
            frames: [Frame::default(); _],
            keys,
            repetition_floor: 0,
            ply: 0,
            nodes: 0,
            nodes_shared: 0,
            next_poll: 0,
            aborted: false,
            stop_at_ponder_hit: false,
            root_depth: 0,
            selective_depth: 0,
            root_efforts: vec![0; shared.root_moves.len()],
            lines: Vec::new(),
            new_lines: Vec::new(),
            candidate: None,
        }
    }

    /// The frame `offset` plies below this node; negative offsets look towards the root.
    pub fn frame(&self, offset: isize) -> &Frame {
        &self.frames[(self.ply + FRAME_PADDING).wrapping_add_signed(offset)]
    }

    pub fn frame_mut(&mut self, offset: isize) -> &mut Frame {
        &mut self.frames[(self.ply + FRAME_PADDING).wrapping_add_signed(offset)]
    }

    pub fn context(&self) -> Context {
        [self.frame(-1).arrival, self.frame(-2).arrival, self.frame(-4).arrival]
    }

    /// Makes a move, runs `search` on the position after it, and takes the move back.
    #[inline(always)]
    pub fn after_move<T>(
        &mut self,
        board: &Board,
        chess_move: Move,
        search: impl FnOnce(&mut Self, &Board) -> T,
    ) -> T {
        self.table.prefetch(board.likely_key_after(chess_move));
        let frame = self.frame_mut(0);
        (frame.played, frame.arrival) = (Some(chess_move), Arrival::of(board, chess_move));
        self.evaluator.push(board, chess_move);
        let mut child = *board;
        child.play(chess_move);
        let result = self.one_ply_down(board, &child, search);
        self.evaluator.pop();
        result
    }

    /// The same for passing the turn.
    pub fn after_pass<T>(
        &mut self,
        board: &Board,
        search: impl FnOnce(&mut Self, &Board) -> T,
    ) -> T {
        let child = board.after_pass();
        self.table.prefetch(child.key());
        let frame = self.frame_mut(0);
        (frame.played, frame.arrival) = (None, Arrival::default());
        let floor = std::mem::replace(&mut self.repetition_floor, self.keys.len() + 1);
        let result = self.one_ply_down(board, &child, search);
        self.repetition_floor = floor;
        result
    }

    #[inline(always)]
    fn one_ply_down<T>(
        &mut self,
        parent: &Board,
        child: &Board,
        search: impl FnOnce(&mut Self, &Board) -> T,
    ) -> T {
        // A step may still try one move while the tree unwinds, but that is not searched.
        self.nodes += u64::from(!self.aborted);
        self.keys.push(parent.key());
        self.ply += 1;
        let result = search(self, child);
        self.ply -= 1;
        self.keys.pop();
        result
    }

    /// A position that recurs within the search is a draw, since whoever allowed that can do so
    /// again. One from the game needs its full three occurrences.
    #[inline]
    pub fn is_repetition(&self, board: &Board) -> bool {
        let reach = (board.halfmove_clock() as usize).min(self.keys.len() - self.repetition_floor);
        let mut seen_in_game = false;
        let mut distance = 4;
        while distance <= reach {
            if self.keys[self.keys.len() - distance] == board.key() {
                if distance < self.ply || seen_in_game {
                    return true;
                }
                seen_in_game = true;
            }
            distance += 2;
        }
        false
    }

    pub fn variation(&self) -> &[Move] {
        &self.variations[self.ply]
    }

    pub fn clear_variation(&mut self, offset: usize) {
        self.variations[self.ply + offset].clear();
    }

    /// Makes this ply's variation `best_move` followed by the next ply's.
    pub fn extend_variation(&mut self, best_move: Move) {
        if let [own, rest, ..] = &mut self.variations[self.ply..] {
            own.clear();
            own.push(best_move);
            own.extend_from_slice(rest);
        }
    }

    /// The nodes of all threads so far.
    pub fn share_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    /// Sets `aborted` if a limit has been reached.
    #[inline]
    pub fn watch_limits(&mut self) {
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[cold]
    fn poll(&mut self) {
        let Shared { request, signals, finished, .. } = self.shared;
        let nodes_left =
            request.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.share_nodes());
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        let in_grace = self.lines.is_empty() && self.nodes < GRACE_NODES;
        self.aborted |= finished.load(Relaxed)
            || !in_grace && (nodes_left == 0 || signals.is_stopped() || self.is_out_of_time());
    }

    fn is_out_of_time(&self) -> bool {
        let Shared { request, signals, budget, .. } = self.shared;
        budget.hard.is_some_and(|hard| {
            let on_our_clock = if request.limits.ponder {
                signals.since_ponder_hit()
            } else {
                Some(signals.elapsed())
            };
            on_our_clock.is_some_and(|used| used >= hard || self.stop_at_ponder_hit)
        })
    }
}
