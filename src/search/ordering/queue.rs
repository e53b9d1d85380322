//! Moves that wait their turn, best first.

use arrayvec::ArrayVec;
use fearless_simd::{Simd, prelude::*, u32x16};

use crate::chess::{MAX_MOVES, Move};

/// Entries that are compared in one vector operation.
const LANES: usize = 16;

/// Most nodes end after a move or two, so selecting beats sorting. An entry has its order points
/// above the move's bits. None is ever removed: the next is the greatest below the last one.
pub struct Queue {
    /// Unused lanes hold zero, which is below every entry.
    chunks: ArrayVec<[u32; LANES], { MAX_MOVES / LANES }>,
    /// The best entry that has not been given; zero if none is left.
    selected: u32,
}

impl Queue {
    #[inline(always)]
    pub fn new() -> Self {
        Self { chunks: ArrayVec::new(), selected: 0 }
    }

    /// Replaces the waiting moves. A quarter of any sum of points fits in sixteen bits.
    #[inline(always)]
    pub fn fill(&mut self, simd: impl Simd, moves: &[Move], points: impl Fn(Move) -> i32) {
        self.chunks.clear();
        for (index, moves) in moves.chunks(LANES).enumerate() {
            self.chunks.push([0; LANES]);
            for (entry, &chess_move) in self.chunks[index].iter_mut().zip(moves) {
                *entry = ((points(chess_move) >> 2) << 16 ^ i32::MIN) as u32
                    | u32::from(chess_move.bits());
            }
        }
        self.selected = 0;
        self.select(simd);
    }

    #[inline(always)]
    pub fn take_best(&mut self, simd: impl Simd) -> Option<Move> {
        let best = self.upcoming()?;
        self.select(simd);
        Some(best)
    }

    /// The move that [`Self::take_best`] will give next, if any is left.
    #[inline(always)]
    pub fn upcoming(&self) -> Option<Move> {
        Move::from_bits(self.selected as u16)
    }

    #[inline(always)]
    fn select(&mut self, simd: impl Simd) {
        // The entries already selected wrap around, and so seem furthest below.
        let ceiling = self.selected.wrapping_sub(1);
        let mut gaps = u32x16::splat(simd, ceiling);
        for chunk in &self.chunks {
            gaps = gaps.min(u32x16::splat(simd, ceiling) - u32x16::from_slice(simd, chunk));
        }
        self.selected = ceiling - gaps.reduce_min();
    }
}
