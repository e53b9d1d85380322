//! Searching many positions side by side, one to a thread.

use std::{
    io, panic,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use super::assessment::{Assessment, Standing};
use crate::{
    chess::Game,
    engine::{Player, Search, Settings},
    search::{Limits, THREAD_STACK_BYTES},
};

pub struct Analysts {
    players: Vec<Player>,
}

impl Analysts {
    /// They divide a large hash table among themselves, but each gets a default one whole.
    pub fn new(settings: &Settings, count: usize) -> io::Result<Self> {
        let least_hash = settings.hash_mb.min(Settings::default().hash_mb);
        let hash_mb = (settings.hash_mb / count as u32).max(least_hash);
        let each =
            Settings { hash_mb, threads: 1, multi_pv: 1, move_overhead_ms: 0, ..settings.clone() };
        Ok(Self { players: (0..count).map(|_| Player::new(&each)).collect::<io::Result<_>>()? })
    }

    /// What the user should be told, each thing once.
    pub fn take_notices(&mut self) -> Vec<String> {
        let mut notices: Vec<_> =
            self.players.iter_mut().flat_map(|player| player.resources.take_notices()).collect();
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
    ) -> io::Result<Vec<Assessment>> {
        let next = AtomicUsize::new(0);
        let work = |player: &mut Player| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let done =
                indices.map_while(|index| Some((index, assess(player, games.get(index)?, limits))));
            done.inspect(|_| tick()).collect::<Vec<_>>()
        };
        let mut done: Vec<_> = thread::scope(|scope| {
            let start = |player| {
                thread::Builder::new()
                    .stack_size(THREAD_STACK_BYTES)
                    .spawn_scoped(scope, || work(player))
            };
            let threads: Vec<_> = self.players.iter_mut().map(start).collect::<io::Result<_>>()?;
            let joined = threads.into_iter().map(thread::ScopedJoinHandle::join);
            io::Result::Ok(
                joined
                    .flat_map(|done| done.unwrap_or_else(|cause| panic::resume_unwind(cause)))
                    .collect(),
            )
        })?;
        done.sort_by_key(|&(index, _)| index);
        Ok(done.into_iter().map(|(_, assessment)| assessment).collect())
    }
}

fn assess(player: &mut Player, game: &Game, limits: &Limits) -> Assessment {
    // A clean start makes the result the same whichever thread gets the position.
    player.resources.searcher.forget();
    let report = player.search(&Search::analysis(game.clone(), limits.clone()), drop);
    let best = report.best();
    Assessment { standing: Standing::of(best, game.board()), moves: best.moves.clone() }
}
