//! A list of moves on the stack.

use std::{mem::MaybeUninit, ops::Deref};

use super::Move;

/// More than any position has: fifteen queens of 27 moves and a king of ten make 415.
pub const MAX_MOVES: usize = 512;
/// Room past the end for [`MoveList::push_wanted`], which then needs no bounds check.
const MAX_BATCH: usize = 8;

/// Unlike a library's list, this one can add a move conditionally without a branch, and the
/// generator's conditions are ones that a processor cannot predict.
#[repr(C)] // With `len` first, the compiler sees that writing a move cannot change it.
pub struct MoveList {
    len: usize,
    moves: [MaybeUninit<Move>; MAX_MOVES + MAX_BATCH],
}

impl MoveList {
    #[inline(always)]
    pub fn new() -> Self {
        Self { moves: [const { MaybeUninit::uninit() }; _], len: 0 }
    }

    pub fn push(&mut self, chess_move: Move) {
        self.push_if(true, chess_move);
    }

    pub fn push_if(&mut self, wanted: bool, chess_move: Move) {
        self.moves[self.len % MAX_MOVES].write(chess_move);
        self.len += usize::from(wanted);
    }

    /// [`Self::push_if`] for each of a few moves at once.
    #[inline(always)]
    pub fn push_wanted<const COUNT: usize>(&mut self, candidates: [(bool, Move); COUNT]) {
        let room = &mut self.moves[self.len % MAX_MOVES..][..COUNT];
        let mut added = 0;
        for (wanted, chess_move) in candidates {
            room[added].write(chess_move);
            added += usize::from(wanted);
        }
        self.len += added;
    }
}

impl Deref for MoveList {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        assert!(self.len <= MAX_MOVES);
        // SAFETY: While `len` is at most `MAX_MOVES`, it has grown only past written entries.
        unsafe { self.moves[..self.len].assume_init_ref() }
    }
}
