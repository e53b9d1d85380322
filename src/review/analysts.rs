//! Searching many positions side by side, one to a thread.

use std::{
    io,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use rayon::{ThreadPool, prelude::*};

use super::assessment::{Assessment, Standing};
use crate::{
    chess::{Game, Move, Outcome},
    engine::{Engine, Settings},
    search::{Limits, Request, Signals, thread_pool},
};

/// A position to assess.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    game: &'a Game,
    excluded: Option<Move>,
    is_material_only: bool,
}

impl<'a> Question<'a> {
    pub fn best(game: &'a Game) -> Self {
        Self { game, excluded: None, is_material_only: false }
    }

    /// For the best of the other moves, of which there must be one.
    pub fn without(game: &'a Game, excluded: Move) -> Self {
        Self { excluded: Some(excluded), ..Self::best(game) }
    }

    /// For the best play of two sides that count only 1/3/3/5/9 and mate.
    pub(super) fn of_material(game: &'a Game) -> Self {
        Self { is_material_only: true, ..Self::best(game) }
    }
}

/// Ends all searches from another thread. What the analysts say after that is of no worth.
#[derive(Default)]
pub struct Interrupt(Mutex<Searches>);

#[derive(Default)]
struct Searches {
    running: Vec<Arc<Signals>>,
    are_stopped: bool,
}

impl Interrupt {
    pub fn raise(&self) {
        let mut searches = self.searches();
        searches.are_stopped = true;
        searches.running.iter().for_each(|signals| signals.stop());
    }

    pub fn is_raised(&self) -> bool {
        self.searches().are_stopped
    }

    /// Whether a search may start. If so, it can be stopped.
    fn admit(&self, signals: &Arc<Signals>) -> bool {
        let mut searches = self.searches();
        searches.running.retain(|signals| Arc::strong_count(signals) > 1);
        searches.running.push(Arc::clone(signals));
        !searches.are_stopped
    }

    fn searches(&self) -> MutexGuard<'_, Searches> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Analysts {
    pub interrupt: Arc<Interrupt>,
    pool: ThreadPool,
    /// One for each thread of the pool, which alone locks it.
    engines: Vec<Mutex<Engine>>,
    /// The same, for questions of material.
    counters: Vec<Mutex<Engine>>,
}

impl Analysts {
    /// They divide a large hash table among themselves, but each gets a default one whole.
    pub fn new(settings: &Settings, count: usize) -> io::Result<Self> {
        let least_hash = settings.hash_mb.min(Settings::default().hash_mb);
        let hash_mb = (settings.hash_mb / count as u32).max(least_hash);
        let each =
            Settings { hash_mb, threads: 1, multi_pv: 1, move_overhead_ms: 0, ..settings.clone() };
        let counter = Settings { hash_mb: 1, positional: false, ..Settings::default() };
        let [engines, counters] = [each, counter].map(|settings| {
            (0..count).map(|_| Engine::new(&settings).map(Mutex::new)).collect::<io::Result<_>>()
        });
        let (interrupt, pool) = (Arc::default(), thread_pool(count)?);
        Ok(Self { interrupt, pool, engines: engines?, counters: counters? })
    }

    /// What the user should be told, each thing once.
    pub fn take_notices(&mut self) -> Vec<String> {
        let engines = self.engines.iter_mut().flat_map(Mutex::get_mut);
        let mut notices: Vec<_> = engines.flat_map(Engine::take_notices).collect();
        notices.sort();
        notices.dedup();
        notices
    }

    /// Answers each question, and calls `tick` after each.
    pub fn assess(
        &mut self,
        questions: &[Question],
        limits: &Limits,
        tick: &(impl Fn() + Sync),
    ) -> Vec<Assessment> {
        self.each(questions, |&question, analysts| {
            let assessment = analysts.answer(question, limits);
            tick();
            assessment
        })
    }

    /// Does `work` on the items side by side. It may ask its own questions, one after another.
    pub(super) fn each<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        work: impl Fn(&T, &Self) -> R + Sync,
    ) -> Vec<R> {
        self.pool.install(|| items.par_iter().with_max_len(1).map(|it| work(it, self)).collect())
    }

    /// To be called from the work of [`Self::each`], whose threads have the stack for a search.
    pub(super) fn answer(&self, question: Question, limits: &Limits) -> Assessment {
        let Question { game, excluded, is_material_only } = question;
        // The search plays on past a draw that can be claimed.
        if let Some(outcome) = game.outcome().filter(|&it| it != Outcome::InsufficientMaterial) {
            let mate = |winner| Standing::Mate { winner, moves: 0 };
            return Assessment::without_line(outcome.winner().map_or(Standing::LEVEL, mate));
        }
        let engines = if is_material_only { &self.counters } else { &self.engines };
        let engine = &engines[rayon::current_thread_index().unwrap_or_default()];
        let mut engine = engine.lock().expect("a search catches its panics");
        if !self.interrupt.is_raised() {
            // A clean start makes the result the same whichever thread gets the position.
            engine.clear();
        }
        let mut request = Request::new(game, limits.clone());
        if let Some(excluded) = excluded {
            let moves = game.board().legal_moves();
            request.search_moves.extend(moves.iter().filter(|&&each| each != excluded));
        }
        if !self.interrupt.admit(&request.signals) {
            return Assessment::without_line(Standing::LEVEL);
        }
        let report = engine.search(request, drop);
        let best = report.best();
        Assessment { standing: Standing::of(best, game.board()), moves: best.moves.clone() }
    }
}
