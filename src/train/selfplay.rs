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
    arena::{self, Adjudication, FixedNodes, OpeningKind, random_ending, random_opening},
    chess::{Board, Game},
    eval::Evaluation,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Openings {
    /// Chess960 and endings too, and some wins are played out: all that a network must know.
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
            while lock().totals.positions < self.target_positions {
                let seed = series.wrapping_add(next_game.fetch_add(1, Relaxed));
                let record = self.play_game(&mut player, &mut Rng::with_seed(seed));
                let mut writer = lock();
                writer.append(&record).map_err(WorkError::Write)?;
                progress(writer.totals);
            }
            Ok(())
        })?;
        Ok(lock().totals)
    }

    fn play_game(&self, player: &mut FixedNodes, random: &mut Rng) -> Record {
        player.searcher.forget();
        let standard = Board::start();
        let in_sixteen = (self.openings == Openings::Varied).then(|| random.u32(..16));
        let (kind, adjudication) = match in_sixteen {
            Some(0..3) => (None, Adjudication::Draws),
            Some(3..5) => (Some(OpeningKind::Chess960), Adjudication::WinsAndDraws),
            Some(5..8) => (Some(OpeningKind::From(&standard)), Adjudication::Draws),
            _ => (Some(OpeningKind::From(&standard)), Adjudication::WinsAndDraws),
        };
        let start = match kind {
            Some(kind) => random_opening(kind, random, &mut player.searcher).unwrap_or(standard),
            None => random_ending(random),
        };
        let mut game = Game::new(&start);
        let Ok(finished) = arena::play(&mut game, player, adjudication);
        let scores = finished.scores.iter().map(|&score| score as i16);
        let moves = game.moves().iter().copied().zip(scores).collect();
        Record { start, moves, winner: finished.ending.winner() }
    }
}
