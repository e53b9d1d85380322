//! The search stack: a frame for each ply of the line being searched.

use crate::{
    chess::Move,
    search::{
        Depth, MAX_PLY, Score,
        ordering::{Arrival, Context, QuietMove},
    },
};

/// Frames are found by a byte that wraps, so looking back from the root or ahead from the last ply
/// finds unused ones and needs no test.
const FRAMES: usize = 1 << u8::BITS;
const _: () = assert!(MAX_PLY + 16 <= FRAMES);

/// What a node leaves for the nodes above and below it.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// The moves that have led to this node.
    pub context: Context,
    /// None in check.
    pub static_eval: Option<Score>,
    /// The move being searched; none for a null move.
    pub played: Option<Move>,
    /// The same move, if it is quiet.
    pub quiet: Option<QuietMove>,
    /// Its place in the order, from one.
    pub move_number: u8,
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
    pub fn descend(&mut self, arrival: Arrival) {
        self.descendant_mut(1).context = self.context().after(arrival);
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
    pub fn context(&self) -> Context {
        self.current().context
    }
}
