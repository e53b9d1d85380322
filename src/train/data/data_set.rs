//! Games in memory, as packed as in their files: a billion positions take about 6 GB. Positions come
//! back by replaying a game.

use std::{io, iter::Sum};

use super::record::{GameRecord, PackedGame};
use crate::chess::{Board, Move};

/// One game in this many is held out for validation. Whole games are, since the positions of one
/// game are too alike to test each other.
const VALIDATION_INTERVAL: u32 = 100;
/// No ending's number of pieces is sampled more often than this, beside the average number.
const MAX_ENDING_SHARE: f32 = 1.25;
const MAX_ENDING_PIECES: usize = 12;
const PIECE_COUNTS: usize = 33;

#[derive(Default)]
pub struct DataSet {
    pub training: Split,
    pub validation: Split,
}

/// The games of one purpose, oldest first.
#[derive(Default)]
pub struct Split {
    bytes: Vec<u8>,
    /// Where each game ends in those.
    ends: Vec<usize>,
    pub quiet_positions: PieceCounts,
}

/// A number of positions for each number of pieces.
#[derive(Clone, Copy)]
pub struct PieceCounts([u64; PIECE_COUNTS]);

/// The search evaluates only quiet positions, and the score of any other is about its tactics.
pub(super) fn is_quiet(board: &Board, played: Move) -> bool {
    !board.in_check() && board.is_quiet(played)
}

impl DataSet {
    /// Fails only for want of memory.
    pub fn add(&mut self, record: &GameRecord) -> io::Result<()> {
        let packed = record.to_bytes();
        // Going by its content, a game stays held out in whatever order the files are read.
        let is_held_out = crc32fast::hash(&packed).is_multiple_of(VALIDATION_INTERVAL);
        let split = if is_held_out { &mut self.validation } else { &mut self.training };
        if split.bytes.capacity() - split.bytes.len() < packed.len() {
            // Doubling would ask for far more than the largest data sets need.
            split.bytes.try_reserve_exact(packed.len() + split.bytes.len() / 8)?;
        }
        split.ends.try_reserve(1)?;
        split.bytes.extend(packed);
        split.ends.push(split.bytes.len());
        for (board, played, _) in record.plies() {
            split.quiet_positions.0[board.piece_count()] += u64::from(is_quiet(&board, played));
        }
        Ok(())
    }
}

impl Split {
    pub fn games(&self) -> impl DoubleEndedIterator<Item = PackedGame<'_>> {
        (0..self.ends.len()).map(|index| {
            let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
            PackedGame(&self.bytes[start..self.ends[index]])
        })
    }
}

impl PieceCounts {
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The share to take of the positions with so many `pieces`. Otherwise the endings that drag on
    /// would drown the rest.
    pub fn sampled_share(&self, pieces: usize) -> f32 {
        if pieces > MAX_ENDING_PIECES {
            return 1.0;
        }
        let kinds = self.0.iter().filter(|&&count| count > 0).count();
        let most = MAX_ENDING_SHARE * self.total() as f32 / kinds.max(1) as f32;
        (most / self.0[pieces].max(1) as f32).min(1.0)
    }
}

impl Default for PieceCounts {
    fn default() -> Self {
        Self([0; PIECE_COUNTS])
    }
}

impl Sum for PieceCounts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, counts| {
            Self(std::array::from_fn(|pieces| sum.0[pieces] + counts.0[pieces]))
        })
    }
}
