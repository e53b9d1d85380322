//! One thread's search: its state, and its way up and down the tree.

use std::sync::atomic::{AtomicBool, AtomicU64};

use super::{
    Handicap, MAX_PLY, Probing, Progress, Request, Signals,
    clock::TimeBudget,
    history::{Arrival, Context, QuietMove},
    memory::{Lessons, Memory},
    node::Frame,
    root::RootState,
    root_moves::RootMove,
    table::Table,
    watch::Watch,
};
use crate::{
    chess::{Board, FIFTY_MOVE_PLIES, Move},
    eval::Evaluator,
};

/// Frames before the root's and after the last, so that looking back or ahead needs no test.
const FRAME_PADDING: usize = 5;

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
    pub watch: Watch,
    /// Once set, every score is meaningless and the tree unwinds.
    pub aborted: bool,
    /// No pass is tried before this ply, while one is being verified.
    pub first_passing_ply: usize,
    pub selective_depth: usize,
    pub root: RootState,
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
            watch: Watch::default(),
            aborted: false,
            first_passing_ply: 0,
            selective_depth: 0,
            root: RootState::new(shared.root_moves.len()),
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
        self.context_at(0)
    }

    /// The context of the node `offset` plies below this one.
    pub fn context_at(&self, offset: isize) -> Context {
        [1, 2, 4].map(|plies_earlier| self.frame(offset - plies_earlier).arrival)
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
        frame.quiet = board.is_quiet(chess_move).then(|| QuietMove::of(board, chess_move));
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
        let child = board.after_null_move();
        self.table.prefetch(child.key());
        let frame = self.frame_mut(0);
        (frame.played, frame.arrival, frame.quiet) = (None, Arrival::default(), None);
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

    pub fn clear_variation(&mut self) {
        self.variations[self.ply].clear();
    }

    /// Makes this ply's variation `best_move` followed by the next ply's.
    pub fn extend_variation(&mut self, best_move: Move) {
        if let [own, rest, ..] = &mut self.variations[self.ply..] {
            own.clear();
            own.push(best_move);
            own.extend_from_slice(rest);
        }
    }
}
