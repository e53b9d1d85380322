//! The engine against itself.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use fastrand::Rng;

use super::{
    data::{GameWriter, Record, Totals},
    workers::{WorkError, on_threads},
};
use crate::{
    arena::{
        self, Adjudication, FixedNodes, OpeningKind, random_ending, random_fork, random_opening,
    },
    chess::{Board, Game},
    eval::Evaluation,
    search::Searcher,
};

/// Short searches soon blunder, and a lopsided position teaches little. So this many games in a
/// hundred are followed by a fork: a new game from near one of their level positions, which ends
/// as soon as it is lopsided itself.
const FORK_PERCENT: u32 = 85;
/// The most centipawns of such a position.
const LEVEL_SCORE: i16 = 150;
/// Smaller endings come up often enough.
const LEAST_FORK_PIECES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Openings {
    /// Chess960, endings and forks too, and some wins are played out: all that a network must know.
    Varied,
    /// As in a match.
    Standard,
}

pub struct SelfPlay {
    pub evaluation: Evaluation,
    pub soft_nodes: u64,
    pub openings: Openings,
    pub seed: u64,
    pub threads: usize,
    /// Play stops once the file holds this many positions.
    pub target_positions: u64,
}

impl SelfPlay {
    /// Appends games until the target is met, calling `progress` after each.
    pub fn run(
        &self,
        writer: GameWriter,
        progress: impl Fn(Totals) + Sync,
    ) -> Result<Totals, WorkError> {
        // Threads finish out of order, so after a kill the number of games does not tell which
        // seeds are spent. The file's length starts a series that no earlier run had.
        let series =
            Rng::with_seed(self.seed).u64(..) ^ Rng::with_seed(!writer.totals.bytes).u64(..);
        let next_game = AtomicU64::new(0);
        let writer = Mutex::new(writer);
        let lock = || writer.lock().unwrap_or_else(PoisonError::into_inner);
        on_threads(self.threads, [&self.evaluation], self.soft_nodes, |[mut player]| {
            let mut fork = None;
            while lock().totals.positions < self.target_positions {
                let random =
                    &mut Rng::with_seed(series.wrapping_add(next_game.fetch_add(1, Relaxed)));
                // Forks are many and short, so they keep the tables and save clearing them.
                let (start, adjudication) = if let Some(fork) = fork {
                    (fork, Adjudication::EarlyWinsAndDraws)
                } else {
                    player.searcher.forget();
                    self.opening(&mut player.searcher, random)
                };
                let record = play_game(&mut player, &start, adjudication);
                fork = self.fork(&record, &mut player.searcher, random);
                let mut writer = lock();
                writer.append(&record).map_err(WorkError::Write)?;
                progress(writer.totals);
            }
            Ok(())
        })?;
        Ok(lock().totals)
    }

    fn opening(&self, searcher: &mut Searcher, random: &mut Rng) -> (Board, Adjudication) {
        let standard = Board::start();
        let in_sixteen = (self.openings == Openings::Varied).then(|| random.u32(..16));
        let (kind, adjudication) = match in_sixteen {
            Some(0..3) => return (random_ending(random), Adjudication::Draws),
            Some(3..5) => (OpeningKind::Chess960, Adjudication::WinsAndDraws),
            Some(5..8) => (OpeningKind::From(&standard), Adjudication::Draws),
            _ => (OpeningKind::From(&standard), Adjudication::WinsAndDraws),
        };
        (random_opening(kind, random, searcher).unwrap_or(standard), adjudication)
    }

    /// Where the game after `record` starts, unless from an opening.
    fn fork(&self, record: &Record, searcher: &mut Searcher, random: &mut Rng) -> Option<Board> {
        if self.openings != Openings::Varied || random.u32(..100) >= FORK_PERCENT {
            return None;
        }
        let is_level = |(board, _, score): &(Board, _, i16)| {
            score.abs() <= LEVEL_SCORE && board.piece_count() >= LEAST_FORK_PIECES
        };
        let level: Vec<_> = record.plies().filter(is_level).collect();
        random_fork(&random.choice(&level)?.0, random, searcher)
    }
}

fn play_game(player: &mut FixedNodes, start: &Board, adjudication: Adjudication) -> Record {
    let mut game = Game::new(start);
    let Ok(finished) = arena::play(&mut game, player, adjudication);
    let scores = finished.scores.iter().map(|&score| score as i16);
    let moves = game.moves().iter().copied().zip(scores).collect();
    Record { start: *start, moves, winner: finished.ending.winner() }
}
