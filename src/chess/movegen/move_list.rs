//! A list of moves on the stack, and a counter that can stand in for it.

use std::{mem::MaybeUninit, ops::Deref};

use super::offset_table::{Offsets, ROW_WIDTH};
use crate::chess::{FEATURE_LANES, types::Move};

/// More than any position has: fifteen queens of 27 moves and a king of ten make 415.
pub const MAX_MOVES: usize = 512;

/// Where the generator puts its moves.
pub trait MoveSink {
    fn push_if(&mut self, wanted: bool, chess_move: Move);

    /// Adds `base` changed by each of the first so many offsets.
    fn push_offsets(&mut self, base: Move, offsets: (&Offsets, usize));

    #[inline(always)]
    fn push(&mut self, chess_move: Move) {
        self.push_if(true, chess_move);
    }
}

/// Counts moves without keeping them.
pub struct MoveCount(pub usize);

impl MoveSink for MoveCount {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, _: Move) {
        self.0 += usize::from(wanted);
    }

    #[inline(always)]
    fn push_offsets(&mut self, _: Move, (_, count): (&Offsets, usize)) {
        self.0 += count;
    }
}

/// Unlike a library's list, this one adds moves conditionally without a branch, and the generator's
/// conditions are ones that a processor cannot predict.
#[repr(C)] // With `len` first, the compiler sees that writing a move cannot change it.
pub struct MoveList {
    len: usize,
    moves: [MaybeUninit<Move>; MAX_MOVES + FEATURE_LANES],
}

impl MoveList {
    #[inline(always)]
    pub fn new() -> Self {
        Self { moves: [const { MaybeUninit::uninit() }; _], len: 0 }
    }

    /// Repeats the first move until the list is of whole surveys, which are quicker to load.
    #[inline(always)]
    pub fn pad(&mut self) {
        let first = self.moves[0];
        self.moves[self.len % MAX_MOVES..][..FEATURE_LANES].fill(first);
        self.len = self.len.next_multiple_of(FEATURE_LANES);
    }
}

impl MoveSink for MoveList {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, chess_move: Move) {
        self.moves[self.len % MAX_MOVES].write(chess_move);
        self.len += usize::from(wanted);
    }

    /// All eight are written, since that is a single store.
    #[inline(always)]
    fn push_offsets(&mut self, base: Move, (offsets, count): (&Offsets, usize)) {
        let moves = offsets.0.map(|offset| MaybeUninit::new(base.offset_by(offset)));
        self.moves[self.len % MAX_MOVES..][..ROW_WIDTH].copy_from_slice(&moves);
        debug_assert!(count <= ROW_WIDTH, "a row of offsets is no wider, and no ray is longer");
        self.len += count;
    }
}

impl Deref for MoveList {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        assert!(self.len <= MAX_MOVES);
        // SAFETY: While `len` is at most `MAX_MOVES`, it has grown only past written entries:
        // by one after a single write, or by at most a row of offsets or a vector after a whole one was written.
        // An empty list stays empty when it is padded.
        unsafe { self.moves[..self.len].assume_init_ref() }
    }
}
