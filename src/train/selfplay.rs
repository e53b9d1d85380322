//! The engine against itself.

use std::{
    io,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use fastrand::Rng;

use super::data::{GameWriter, Totals, record::Record};
use crate::{
    arena::{self, Adjudication, FixedNodes, OpeningKind, random_ending, random_opening},
    chess::{Board, Game},
    eval::Evaluation,
    io::address_space,
    search::{Searcher, THREAD_BYTES, THREAD_STACK_BYTES},
};

/// A table that stays in the processor's cache, unless the searches are long.
const NODES_PER_HASH_MEGABYTE: u64 = 2000;
const MAX_HASH_MEGABYTES: u64 = 64;

/// Of this many games, one starts from a random ending and two from Chess960 arrays.
const GAME_MIX: u32 = 16;

pub enum SelfPlayError {
    /// The system has no room for that many threads.
    Start(io::Error),
    Write(io::Error),
    /// A search panicked, and has said why.
    Search,
}

pub struct SelfPlay {
    pub evaluation: Evaluation,
    pub soft_nodes: u64,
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
    ) -> Result<Totals, SelfPlayError> {
        let megabytes =
            (self.soft_nodes / NODES_PER_HASH_MEGABYTE).clamp(1, MAX_HASH_MEGABYTES) as usize;
        address_space::check_room(self.threads.saturating_mul(THREAD_BYTES + (megabytes << 20)))
            .map_err(SelfPlayError::Start)?;

        // Threads finish out of order, so after a kill the number of games does not tell which
        // seeds are spent. The file's length starts a series that no earlier run had.
        let series =
            Rng::with_seed(self.seed).u64(..) ^ Rng::with_seed(!writer.totals.bytes).u64(..);
        let next_game = AtomicU64::new(0);
        let writer = Mutex::new(writer);
        let lock = || writer.lock().unwrap_or_else(PoisonError::into_inner);
        let play_games = || {
            let searcher =
                Searcher::new(megabytes, self.evaluation.clone()).map_err(SelfPlayError::Start)?;
            let mut player = FixedNodes { searcher, soft_nodes: self.soft_nodes };
            while lock().totals.positions < self.target_positions {
                let seed = series.wrapping_add(next_game.fetch_add(1, Relaxed));
                let record = play_game(&mut player, &mut Rng::with_seed(seed));
                let mut writer = lock();
                writer.append(&record).map_err(SelfPlayError::Write)?;
                progress(writer.totals);
            }
            Ok(())
        };
        thread::scope(|scope| {
            let spawn = |_| {
                thread::Builder::new()
                    .stack_size(THREAD_STACK_BYTES)
                    .spawn_scoped(scope, play_games)
            };
            let players: Vec<_> = (0..self.threads).map(spawn).collect();
            players.into_iter().try_for_each(|player| {
                player.map_err(SelfPlayError::Start)?.join().unwrap_or(Err(SelfPlayError::Search))
            })
        })?;
        Ok(lock().totals)
    }
}

fn play_game(player: &mut FixedNodes, random: &mut Rng) -> Record {
    player.searcher.forget();
    let standard = Board::start();
    let kind = match random.u32(..GAME_MIX) {
        0 => None,
        1 | 2 => Some(OpeningKind::Chess960),
        _ => Some(OpeningKind::From(&standard)),
    };
    let (start, adjudication) = match kind {
        Some(kind) => (
            random_opening(kind, random, &mut player.searcher).unwrap_or(standard),
            Adjudication::WinsAndDraws,
        ),
        None => (random_ending(random), Adjudication::Draws),
    };
    let mut game = Game::new(&start);
    let Ok(played) = arena::play(&mut game, player, adjudication);
    let scores = played.scores.iter().map(|&score| score as i16);
    let moves = game.moves().iter().copied().zip(scores).collect();
    Record { start, moves, winner: played.ending.winner() }
}
