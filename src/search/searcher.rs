//! The search as a whole: a hash table, and threads that share it (Lazy SMP).

use std::{
    io,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
};

use super::{
    Handicap, Limits, Line, Probing, Progress, Report, Score, Signals,
    clock::TimeBudget,
    memory::Memory,
    root_moves::{RootMove, probing_below_root},
    table::Table,
    worker::{Listener, Shared, Worker},
};
use crate::{
    chess::{Game, Move},
    eval::{Evaluation, Evaluator},
    io::address_space,
};

/// The stack for any thread that searches: several times what the longest line needs.
pub const THREAD_STACK_BYTES: usize = 16 << 20;
/// The stack, and more than enough for the thread's [`Memory`].
pub const THREAD_BYTES: usize = 2 * THREAD_STACK_BYTES;

/// What to search, and for how long.
pub struct Request<'a> {
    pub game: &'a Game,
    pub limits: Limits,
    /// Legal moves to choose among; if empty, all of them.
    pub search_moves: &'a [Move],
    /// How many of the best moves get a line of their own.
    pub line_count: usize,
    pub probing: Option<Probing<'a>>,
    pub handicap: Option<Handicap>,
}

impl<'a> Request<'a> {
    /// The best of all moves.
    pub fn new(game: &'a Game, limits: Limits) -> Self {
        Self { game, limits, search_moves: &[], line_count: 1, probing: None, handicap: None }
    }
}

pub struct Searcher {
    table: Table,
    evaluation: Evaluation,
    /// One for each thread, the calling one first.
    memories: Vec<Memory>,
}

impl Searcher {
    /// A searcher with one thread.
    pub fn new(hash_megabytes: usize, evaluation: Evaluation) -> io::Result<Self> {
        let memory = Memory::new(&evaluation).ok_or(io::ErrorKind::OutOfMemory)?;
        Ok(Self { table: Table::new(hash_megabytes)?, evaluation, memories: vec![memory] })
    }

    /// On failure the old table stays.
    pub fn set_hash(&mut self, megabytes: usize) -> io::Result<()> {
        if megabytes > self.table.megabytes() {
            let stacks = (self.memories.len() - 1).saturating_mul(THREAD_STACK_BYTES);
            address_space::check_room(megabytes.saturating_mul(1 << 20).saturating_add(stacks))?;
        }
        self.table.resize(megabytes)
    }

    /// On failure the old number stays.
    pub fn set_threads(&mut self, count: usize) -> io::Result<()> {
        let count = count.max(1);
        if count > self.memories.len() {
            address_space::check_room((count - 1).saturating_mul(THREAD_BYTES))?;
        }
        let added: Option<Vec<_>> =
            (self.memories.len()..count).map(|_| Memory::new(&self.evaluation)).collect();
        let added = added.ok_or(io::ErrorKind::OutOfMemory)?;
        try_threads(count - 1)?;
        self.memories.extend(added);
        self.memories.truncate(count);
        Ok(())
    }

    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        for memory in &mut self.memories {
            memory.evaluator = Evaluator::new(&evaluation);
        }
        self.evaluation = evaluation;
        self.forget();
    }

    /// Forgets all earlier searches, so that the next one is repeatable.
    pub fn forget(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(Memory::forget);
    }

    /// Searches on the calling thread, which needs [`THREAD_STACK_BYTES`], and on the helpers.
    pub fn search(
        &mut self,
        request: &Request,
        signals: &Signals,
        mut listener: impl FnMut(Progress),
    ) -> Report {
        self.run(request, signals, Some(&mut listener), Report::of)
    }

    /// The best line alone, which saves the cost of reporting when searches are tiny.
    pub fn best_line(&mut self, request: &Request) -> Line {
        self.run(request, &Signals::start(), None, |_, mut lines| lines.swap_remove(0))
    }

    fn run<T>(
        &mut self,
        request: &Request,
        signals: &Signals,
        listener: Option<Listener>,
        conclude: impl FnOnce(&Shared, Vec<Line>) -> T,
    ) -> T {
        self.table.grow_older();
        let budget = TimeBudget::new(&request.limits);
        let root_moves = RootMove::all(request, || signals.is_stopped() || budget.is_over(signals));
        let root_hits = root_moves.iter().filter(|root| root.known.is_some()).count();
        let shared = &Shared {
            request,
            probing: probing_below_root(request, &root_moves),
            root_moves,
            table: &self.table,
            signals,
            budget,
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(root_hits as u64),
            finished: AtomicBool::new(false),
        };
        let mut lines = Vec::new();
        if !shared.root_moves.is_empty() {
            // Helpers would make a handicapped level depend on the machine.
            let threads = if request.handicap.is_some() { 1 } else { self.memories.len() };
            lines = search_in_parallel(shared, &mut self.memories[..threads], listener);
            if request.limits.mate.is_some() {
                solve_for_mate(shared, &mut self.memories[0], &mut lines);
            }
        }
        if lines.is_empty() {
            lines.push(unsearched_line(shared, &self.evaluation));
        }
        conclude(shared, lines)
    }
}

/// Calls the helpers back when the main thread leaves its search, even by a panic.
struct Recall<'a>(&'a AtomicBool);

impl Drop for Recall<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

fn search_in_parallel(
    shared: &Shared,
    memories: &mut [Memory],
    listener: Option<Listener>,
) -> Vec<Line> {
    fn work<'a>(
        shared: &'a Shared,
        memory: &'a mut Memory,
        listener: Option<Listener<'a>>,
        is_main: bool,
    ) -> Vec<Line> {
        let mut worker = Worker::new(shared, memory, listener);
        worker.deepen(is_main);
        worker.share_nodes();
        worker.root.lines
    }
    let Some((main, helpers)) = memories.split_first_mut() else { return Vec::new() };
    thread::scope(|scope| {
        let recall = Recall(&shared.finished);
        let helpers: Vec<_> = helpers
            .iter_mut()
            .map_while(|memory| {
                let spawned = helper().spawn_scoped(scope, || work(shared, memory, None, false));
                spawned
                    .inspect_err(|error| log::warn!("searching with fewer threads: {error}"))
                    .ok()
            })
            .collect();
        let lines = work(shared, main, listener.map(|listener| listener as Listener), true);
        drop(recall);
        // A helper that panicked has logged why, and the others' results stand without it.
        helpers.into_iter().filter_map(|helper| helper.join().ok()).fold(lines, better_result)
    })
}

/// If the ordinary search has not found the wanted mate, looks for it exhaustively.
fn solve_for_mate(shared: &Shared, memory: &mut Memory, lines: &mut Vec<Line>) {
    if shared.signals.is_stopped()
        || lines.first().is_none_or(|line| shared.request.limits.is_wanted_mate(line.score))
    {
        return;
    }
    shared.finished.store(false, Relaxed);
    let mut worker = Worker::new(shared, memory, None);
    if let Some(mate) = worker.prove_mate() {
        let count = lines.len();
        lines.retain(|line| line.moves[0] != mate.moves[0]);
        lines.insert(0, mate);
        lines.truncate(count);
    }
    worker.share_nodes();
}

/// Prefers a helper's single line if it is both deeper and better.
fn better_result(main: Vec<Line>, helper: Vec<Line>) -> Vec<Line> {
    match (main.as_slice(), helper.as_slice()) {
        ([ours], [theirs]) if theirs.depth > ours.depth && theirs.score > ours.score => helper,
        _ => main,
    }
}

/// The answer when there is no move, or no time to search even one.
fn unsearched_line(shared: &Shared, evaluation: &Evaluation) -> Line {
    let board = shared.request.game.board();
    let first = shared.root_moves.first().map(|root| root.chess_move);
    let score = if first.is_some() {
        let (material, positional) = evaluation.terms(board);
        Score::evaluation(board.turn().sign() * (material + positional))
    } else if board.in_check() {
        -Score::mate_at(0)
    } else {
        Score::DRAW
    };
    Line::unsearched(first, score)
}

fn helper() -> thread::Builder {
    thread::Builder::new().name("helper".to_owned()).stack_size(THREAD_STACK_BYTES)
}

/// Shows that the system lets `count` helpers run at once.
fn try_threads(count: usize) -> io::Result<()> {
    let (release, wait) = crossbeam_channel::bounded::<()>(0);
    thread::scope(|scope| {
        let spawned =
            (0..count).try_for_each(|_| helper().spawn_scoped(scope, || wait.recv()).map(drop));
        drop(release);
        spawned
    })
}
