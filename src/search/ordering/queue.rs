//! Moves that wait their turn, best first.

use arrayvec::ArrayVec;
use fearless_simd::{Simd, prelude::*, u32x16};

use crate::chess::{MAX_MOVES, Move, SURVEY_LANES};

/// Entries that are compared at once. Few positions have more quiet moves.
const LANES: usize = SURVEY_LANES;

/// Most nodes end after a move or two, so selecting beats sorting. An entry has its order points
/// above the move's bits. None is ever removed: the next is the greatest below the last one.
pub struct Queue {
    /// Unused lanes hold zero, which is below every entry.
    chunks: ArrayVec<[u32; LANES], { MAX_MOVES / LANES }>,
    /// The best entries, as far as [`Self::fill`] has noted them.
    best: ArrayVec<u32, 2>,
    last_given: u32,
    given: usize,
    count: usize,
}

impl Queue {
    #[inline(always)]
    pub fn new() -> Self {
        Self { chunks: ArrayVec::new(), best: ArrayVec::new(), last_given: 0, given: 0, count: 0 }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.chunks.clear();
        self.best.clear();
        (self.last_given, self.given, self.count) = (0, 0, 0);
    }

    /// Adds up to [`LANES`] moves, before any has been taken. `points` is told each one's place.
    #[inline(always)]
    pub fn add_chunk(&mut self, moves: &[Move], points: impl Fn(usize) -> i32) {
        self.chunks.push([0; LANES]);
        let chunk = self.chunks.last_mut().expect("one has been pushed");
        for lane in 0..moves.len().min(LANES) {
            chunk[lane] = entry(moves[lane], points(lane));
        }
        self.count += moves.len();
    }

    /// Fills a new queue from a list that is most likely short. Its two best are noted on the way
    /// in, since vectors would have to wait for entries that have only just been written.
    #[inline(always)]
    pub fn fill(&mut self, moves: &[Move], points: impl Fn(Move) -> i32) {
        while self.chunks.len() * LANES < moves.len() {
            self.chunks.push([0; LANES]);
        }
        let (mut best, mut runner_up) = (0, 0);
        for (place, &chess_move) in self.chunks.as_flattened_mut().iter_mut().zip(moves) {
            *place = entry(chess_move, points(chess_move));
            runner_up = (*place).min(best).max(runner_up);
            best = (*place).max(best);
        }
        (self.best, self.count) = ([best, runner_up].into(), moves.len());
    }

    #[inline(always)]
    pub fn take_best(&mut self, simd: impl Simd) -> Option<Move> {
        if self.given == self.count {
            return None;
        }
        self.last_given = match self.best.get(self.given) {
            Some(&entry) => entry,
            None => self.greatest_below(simd, self.last_given),
        };
        self.given += 1;
        Move::from_bits(self.last_given as u16)
    }

    /// Zero stands for a bound above all entries.
    #[inline(always)]
    fn greatest_below(&self, simd: impl Simd, entry: u32) -> u32 {
        // The entries already selected wrap around, and so seem furthest below.
        let ceiling = u32x16::splat(simd, entry.wrapping_sub(1));
        let mut gaps = ceiling.min(gaps_below(ceiling, &self.chunks[0]));
        for chunk in &self.chunks[1..] {
            gaps = gaps.min(gaps_below(ceiling, chunk));
        }
        entry.wrapping_sub(1) - gaps.reduce_min()
    }
}

/// A quarter of any sum of points fits in sixteen bits.
#[inline(always)]
fn entry(chess_move: Move, points: i32) -> u32 {
    ((points >> 2) << 16 ^ i32::MIN) as u32 | u32::from(chess_move.bits())
}

#[inline(always)]
fn gaps_below<S: Simd>(ceiling: u32x16<S>, chunk: &[u32; LANES]) -> u32x16<S> {
    let (low, high) = chunk.split_at(LANES / 2);
    (ceiling - u32x16::from_slice(ceiling.simd, low))
        .min(ceiling - u32x16::from_slice(ceiling.simd, high))
}
