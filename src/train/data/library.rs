//! All the games that are trained on, kept as packed as in their files: a billion positions take
//! under 5 GB. Positions come back by replaying a game.

use std::io;

use super::record::Record;
use crate::chess::{Board, Move};

/// One game in this many is held out for validation. Whole games are, since the positions of one
/// game are too alike to test each other.
const VALIDATION_INTERVAL: u32 = 100;
/// No number of pieces is sampled more often than this, beside the average one.
const MAX_PIECE_COUNT_SHARE: f32 = 1.25;
const PIECE_COUNTS: usize = 33;

/// Where a game starts in the library.
#[derive(Clone, Copy)]
pub struct GameId(usize);

/// The games of one purpose, oldest first.
pub struct Shelf {
    pub games: Vec<GameId>,
    /// By number of pieces.
    quiet_positions: [u64; PIECE_COUNTS],
}

#[derive(Default)]
pub struct Library {
    bytes: Vec<u8>,
    pub training: Shelf,
    pub validation: Shelf,
    /// Quiet or not.
    pub positions: u64,
}

/// The search evaluates only quiet positions, and the score of any other is about its tactics.
pub(super) fn is_quiet(board: &Board, played: Move) -> bool {
    !board.in_check() && board.is_quiet(played)
}

impl Library {
    /// Fails only for want of memory.
    pub fn add(&mut self, record: &Record) -> io::Result<()> {
        let packed = record.to_bytes();
        if self.bytes.capacity() - self.bytes.len() < packed.len() {
            // Doubling would ask for far more than the largest libraries need.
            self.bytes.try_reserve_exact(packed.len() + self.bytes.len() / 8)?;
        }
        // Going by its content, a game stays held out in whatever order the files are read.
        let is_held_out = crc32fast::hash(&packed).is_multiple_of(VALIDATION_INTERVAL);
        let chosen = if is_held_out { &mut self.validation } else { &mut self.training };
        chosen.games.push(GameId(self.bytes.len()));
        for (board, played, _) in record.plies() {
            chosen.quiet_positions[board.piece_count()] += u64::from(is_quiet(&board, played));
        }
        self.bytes.extend(packed);
        self.positions += record.moves.len() as u64;
        Ok(())
    }

    pub fn game(&self, id: GameId) -> Record {
        Record::unpack(&self.bytes[id.0..])
    }
}

impl Shelf {
    pub fn quiet_positions(&self) -> u64 {
        self.quiet_positions.iter().sum()
    }

    /// For each number of pieces, the share of its positions to take so that all numbers are met
    /// about equally often. Otherwise the endings that drag on would drown the rest.
    pub fn even_shares(&self) -> [f32; PIECE_COUNTS] {
        let kinds = self.quiet_positions.iter().filter(|&&count| count > 0).count();
        let most = MAX_PIECE_COUNT_SHARE * self.quiet_positions() as f32 / kinds.max(1) as f32;
        self.quiet_positions.map(|count| (most / count.max(1) as f32).min(1.0))
    }
}

impl Default for Shelf {
    fn default() -> Self {
        Self { games: Vec::new(), quiet_positions: [0; PIECE_COUNTS] }
    }
}
