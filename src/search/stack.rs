//! The search stack: a frame and a principal variation for each ply of the line being searched.

use super::{
    Depth, MAX_PLY, Score,
    history_keys::{PieceTo, QuietMove, RecentMoves},
};
use crate::chess::Move;

/// Frames are found by a byte that wraps, so looking back from the root or ahead from the last ply
/// finds unused ones and needs no test.
const FRAMES: usize = 1 << u8::BITS;
const _: () = assert!(MAX_PLY + 16 <= FRAMES);

/// What a node leaves for the nodes above and below it.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// The moves that have led to this node.
    pub recent_moves: RecentMoves,
    /// None in check.
    pub static_eval: Option<Score>,
    /// The move being searched; none for a null move.
    pub played: Option<Move>,
    /// The same move, if it is quiet.
    pub quiet: Option<QuietMove>,
    /// Its place in the move loop's order, from one; zero for a move from outside that loop.
    pub move_count: u8,
    /// Plies by which that move's search is reduced.
    pub reduction: Depth,
    /// Set while a singular search runs at this ply.
    pub excluded: Option<Move>,
    /// The killer move: the quiet move that last refuted a sibling of this node.
    pub killer: Option<Move>,
    /// Cutoffs at this ply under the current grandparent.
    pub cutoffs: u32,
}

pub struct Stack {
    frames: [Frame; FRAMES],
    ply: u8,
}

impl Stack {
    pub fn new() -> Self {
        Self { frames: [Frame::default(); FRAMES], ply: 0 }
    }

    /// The distance from the root.
    pub fn ply(&self) -> usize {
        self.ply.into()
    }

    #[inline(always)]
    pub fn descend(&mut self, piece_to: PieceTo) {
        debug_assert!(self.ply() < MAX_PLY);
        self.descendant_mut(1).recent_moves = self.recent_moves().after(piece_to);
        self.ply += 1;
    }

    pub fn ascend(&mut self) {
        self.ply -= 1;
    }

    pub fn current(&self) -> &Frame {
        self.ancestor(0)
    }

    pub fn current_mut(&mut self) -> &mut Frame {
        self.descendant_mut(0)
    }

    /// The frame so many plies nearer the root.
    pub fn ancestor(&self, plies: u8) -> &Frame {
        &self.frames[usize::from(self.ply.wrapping_sub(plies))]
    }

    pub fn parent_mut(&mut self) -> &mut Frame {
        &mut self.frames[usize::from(self.ply.wrapping_sub(1))]
    }

    pub fn descendant_mut(&mut self, plies: u8) -> &mut Frame {
        &mut self.frames[usize::from(self.ply.wrapping_add(plies))]
    }

    #[inline(always)]
    pub fn recent_moves(&self) -> RecentMoves {
        self.current().recent_moves
    }
}

/// The principal variation (PV): the best line found from each ply.
pub struct PvTable(Vec<Vec<Move>>);

impl Default for PvTable {
    fn default() -> Self {
        Self(vec![Vec::new(); MAX_PLY + 2])
    }
}

impl PvTable {
    pub fn root_line(&self) -> &[Move] {
        &self.0[0]
    }

    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    /// Makes a ply's line `best_move` followed by the next ply's.
    pub fn update(&mut self, ply: usize, best_move: Move) {
        if let [own, rest, ..] = &mut self.0[ply..] {
            own.clear();
            own.push(best_move);
            own.extend_from_slice(rest);
        }
    }
}
