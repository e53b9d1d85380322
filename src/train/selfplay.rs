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

use super::{
    GameWriter, OpeningKind, Totals,
    data::record::Record,
    openings::{random_ending, random_opening},
};
use crate::{
    chess::{Board, Colour, Game},
    eval::Evaluation,
    io::address_space,
    search::{Limits, Request, Searcher, THREAD_BYTES, THREAD_STACK_BYTES},
};

/// A table that stays in the processor's cache, unless the searches are long.
const NODES_PER_HASH_MEGABYTE: u64 = 2000;
const MAX_HASH_MEGABYTES: u64 = 64;

/// Of this many games, one starts from a random ending and two from Chess960 arrays.
const GAME_MIX: u32 = 16;

/// A game is won after this many plies in a row with so many centipawns for one side.
const WIN_PLIES: usize = 4;
const WIN_SCORE: i32 = 1500;
/// A game is drawn, late enough, after this many plies in a row so close to level.
const DRAW_PLIES: usize = 12;
const DRAW_SCORE: i32 = 8;
const DRAW_MIN_PLY: usize = 80;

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
            let mut searcher =
                Searcher::new(megabytes, self.evaluation.clone()).map_err(SelfPlayError::Start)?;
            while lock().totals.positions < self.target_positions {
                let seed = series.wrapping_add(next_game.fetch_add(1, Relaxed));
                let record = self.play_game(&mut searcher, &mut Rng::with_seed(seed));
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

    pub(in crate::train) fn play_game(&self, searcher: &mut Searcher, random: &mut Rng) -> Record {
        searcher.forget();
        let standard = Board::start();
        let kind = match random.u32(..GAME_MIX) {
            0 => None,
            1 | 2 => Some(OpeningKind::Chess960),
            _ => Some(OpeningKind::From(&standard)),
        };
        let start = match kind {
            Some(kind) => random_opening(kind, random, searcher).unwrap_or(standard),
            None => random_ending(random),
        };
        let limits = Limits::default().with_soft_nodes(self.soft_nodes);

        let mut game = Game::new(&start);
        let mut moves = Vec::new();
        let winner = loop {
            if let Some(outcome) = game.outcome() {
                break outcome.winner();
            }
            if let Some(winner) = clear_winner(&moves).filter(|_| kind.is_some()) {
                break Some(winner);
            }
            if is_dead_level(&moves) {
                break None;
            }
            let line = searcher.best_line(&Request::new(&game, limits.clone()));
            moves.push((line.moves[0], (game.board().turn().sign() * line.score.0) as i16));
            game.play(line.moves[0]);
        };
        Record { start, moves, winner }
    }
}

fn last_scores_all<T>(moves: &[(T, i16)], count: usize, test: impl Fn(i32) -> bool) -> bool {
    moves.len() >= count && moves.iter().rev().take(count).all(|&(_, score)| test(score.into()))
}

fn clear_winner<T>(moves: &[(T, i16)]) -> Option<Colour> {
    let leads =
        |side: &Colour| last_scores_all(moves, WIN_PLIES, |score| side.sign() * score >= WIN_SCORE);
    Colour::ALL.into_iter().find(leads)
}

fn is_dead_level<T>(moves: &[(T, i16)]) -> bool {
    moves.len() >= DRAW_MIN_PLY
        && last_scores_all(moves, DRAW_PLIES, |score| score.abs() <= DRAW_SCORE)
}
