//! Searching many positions side by side, one to a thread.

use std::{io, sync::Mutex};

use rayon::{ThreadPool, prelude::*};

use super::assessment::{Assessment, Standing};
use crate::{
    chess::Game,
    engine::{Engine, Settings},
    search::{Limits, Request, thread_pool},
};

pub struct Analysts {
    pool: ThreadPool,
    /// One for each thread of the pool, which alone locks it.
    engines: Vec<Mutex<Engine>>,
}

impl Analysts {
    /// They divide a large hash table among themselves, but each gets a default one whole.
    pub fn new(settings: &Settings, count: usize) -> io::Result<Self> {
        let least_hash = settings.hash_mb.min(Settings::default().hash_mb);
        let hash_mb = (settings.hash_mb / count as u32).max(least_hash);
        let each =
            Settings { hash_mb, threads: 1, multi_pv: 1, move_overhead_ms: 0, ..settings.clone() };
        let engines = (0..count).map(|_| Engine::new(&each).map(Mutex::new));
        Ok(Self { engines: engines.collect::<io::Result<_>>()?, pool: thread_pool(count)? })
    }

    /// What the user should be told, each thing once.
    pub fn take_notices(&mut self) -> Vec<String> {
        let engines = self.engines.iter_mut().flat_map(Mutex::get_mut);
        let mut notices: Vec<_> = engines.flat_map(Engine::take_notices).collect();
        notices.sort();
        notices.dedup();
        notices
    }

    /// Assesses the position of each game, and calls `tick` after each.
    pub fn assess(
        &mut self,
        games: &[Game],
        limits: &Limits,
        tick: &(impl Fn() + Sync),
    ) -> Vec<Assessment> {
        let work = |game| {
            let engine = &self.engines[rayon::current_thread_index().unwrap_or_default()];
            let assessment =
                assess(&mut engine.lock().expect("a search catches its panics"), game, limits);
            tick();
            assessment
        };
        self.pool.install(|| games.par_iter().with_max_len(1).map(work).collect())
    }
}

fn assess(engine: &mut Engine, game: &Game, limits: &Limits) -> Assessment {
    // A clean start makes the result the same whichever thread gets the position.
    engine.forget();
    let report = engine.search(Request::new(game, limits.clone()), drop);
    let best = report.best();
    Assessment { standing: Standing::of(best, game.board()), moves: best.moves.clone() }
}
