//! Lazy SMP: threads that search the same tree, and share only the transposition table.

use std::{
    io,
    panic::{self, AssertUnwindSafe},
};

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

use super::{
    Depth, Line,
    limits::Control,
    mate::{self, Hunts},
    root::{Job, Listener, RootSearch},
    tree::Memory,
};
use crate::{
    cpu::{Cpu, CpuTask, VectorPath},
    eval::Evaluation,
    io::address_space,
};

/// The stack for any thread that searches: several times what the longest line needs.
pub const THREAD_STACK_BYTES: usize = 16 << 20;
/// The stack, and more than enough for the thread's [`Memory`].
pub const THREAD_BYTES: usize = 2 * THREAD_STACK_BYTES;

/// What the thread with the worst score still counts for, in centipawns.
const LEAST_VOTE: i32 = 10;

/// A thread further behind the deepest than this has no vote.
const VOTING_DEPTH_SLACK: Depth = 1;

/// The calling thread and its helpers, which sleep between searches.
pub struct Threads {
    /// One for each thread, the calling one first.
    pub memories: Vec<Memory>,
    pool: Option<ThreadPool>,
}

impl Threads {
    pub fn single(evaluation: &Evaluation) -> io::Result<Self> {
        Ok(Self { memories: vec![Memory::new(evaluation)?], pool: None })
    }

    /// On failure the old number stays.
    pub fn resize(&mut self, count: usize, evaluation: &Evaluation) -> io::Result<()> {
        let helpers = count.max(1) - 1;
        if count > self.memories.len() {
            address_space::check_room(helpers.saturating_mul(THREAD_BYTES))?;
        }
        let added = (self.memories.len()..=helpers).map(|_| Memory::new(evaluation));
        let added = added.collect::<io::Result<Vec<_>>>()?;
        self.pool = (helpers > 0).then(|| start_pool(helpers)).transpose()?;
        self.memories.extend(added);
        self.memories.truncate(helpers + 1);
        Ok(())
    }

    /// The lines that the threads agree on; none if there was no time for any.
    pub fn search(&mut self, job: &Job, path: VectorPath, listener: Option<Listener>) -> Vec<Line> {
        let (main, helpers) = self.memories.split_at_mut(1);
        let listener = listener.map(|listener| listener as Listener);
        let main = Work { job, memory: &mut main[0], is_main: true, listener };
        // Helpers would make a skill level depend on the machine.
        let Some(pool) = self.pool.as_ref().filter(|_| job.request.skill.is_none()) else {
            return path.run(main);
        };
        let mut helpers: Vec<_> = helpers.iter_mut().map(|memory| (memory, Vec::new())).collect();
        let lines = pool.in_place_scope(|scope| {
            let _recall = Recall(&job.control);
            wake(scope, job, path, &mut helpers);
            path.run(main)
        });
        vote(std::iter::once(lines).chain(helpers.into_iter().map(|(_, lines)| lines)).collect())
    }
}

fn start_pool(helpers: usize) -> io::Result<ThreadPool> {
    let builder = ThreadPoolBuilder::new().num_threads(helpers).stack_size(THREAD_STACK_BYTES);
    let pool = builder.thread_name(|_| "helper".to_owned()).build().map_err(io::Error::other)?;
    // Waiting for all of them here keeps their start off the game clock.
    pool.broadcast(|_| ());
    Ok(pool)
}

/// Wakes one helper, which wakes two more, and so on. With more threads than cores, those that get
/// no turn before the search is over are then never woken, nor waited for.
fn wake<'a>(
    scope: &Scope<'a>,
    job: &'a Job,
    path: VectorPath,
    helpers: &'a mut [(&mut Memory, Vec<Line>)],
) {
    let Some(((memory, lines), others)) = helpers.split_first_mut() else { return };
    scope.spawn(move |scope| {
        if job.control.must_stop() {
            return;
        }
        let (left, right) = others.split_at_mut(others.len() / 2);
        wake(scope, job, path, left);
        wake(scope, job, path, right);
        let work = Work { job, memory, is_main: false, listener: None };
        // A helper that panics has logged why, and the others' results stand without it.
        *lines = panic::catch_unwind(AssertUnwindSafe(|| path.run(work))).unwrap_or_default();
    });
}

/// Calls the helpers back when the main thread leaves its search, even by a panic.
struct Recall<'a>(&'a Control<'a>);

impl Drop for Recall<'_> {
    fn drop(&mut self) {
        self.0.recall_helpers();
    }
}

/// One thread's part in a search.
struct Work<'a> {
    job: &'a Job<'a>,
    memory: &'a mut Memory,
    is_main: bool,
    listener: Option<Listener<'a>>,
}

impl CpuTask for Work<'_> {
    type Output = Vec<Line>;

    /// Only the main thread decides between iterations; a helper goes on until it is called back.
    fn run_on(self, cpu: impl Cpu) -> Vec<Line> {
        let mut search = RootSearch::new(cpu, self.job, self.memory, self.is_main, self.listener);
        match self.job.request.limits.mate {
            _ if !self.is_main => while search.deepen() {},
            Some(moves) => mate::solve(&mut search, moves),
            None => iterate(&mut search),
        }
        search.finish()
    }
}

/// The main thread's ordinary search: iterations, with the hunts for a mate between them.
fn iterate<C: Cpu>(search: &mut RootSearch<C>) {
    let mut hunts = Hunts::new();
    while search.deepen() && !search.has_searched_enough() {
        hunts.take_turn(search);
        if search.has_searched_enough() {
            return;
        }
    }
}

/// Thread voting: each thread backs its best move, the more the deeper and better its result is.
/// Only a move of the deepest threads can win, since they may have refuted the others' hopes.
/// A proven result needs no vote. With several lines wanted, the main thread's stand.
pub(super) fn vote(mut results: Vec<Vec<Line>>) -> Vec<Line> {
    if results[0].len() != 1 {
        return results.swap_remove(0);
    }
    let mut lines: Vec<_> = results.into_iter().flatten().collect();
    // A thread that has had little of the processor's time is all too hopeful.
    let deepest = lines.iter().map(|line| line.depth).max().unwrap_or_default();
    lines.retain(|line| line.depth + VOTING_DEPTH_SLACK >= deepest || line.score.is_decisive());
    let worst = lines.iter().map(|line| line.score).min().unwrap_or_default();
    let weight = |line: &Line| i64::from(line.score - worst + LEAST_VOTE) * i64::from(line.depth);
    let standing = |line: &Line| {
        let backers = lines.iter().filter(|other| other.moves[0] == line.moves[0]);
        // The shortest proof comes first, of a loss too: other threads have only not seen it yet.
        let proof = if line.score.is_decisive() { line.score.0.abs() } else { 0 };
        (proof, line.depth, backers.map(weight).sum::<i64>(), weight(line))
    };
    let winner = (0..lines.len()).rev().max_by_key(|&index| standing(&lines[index])).unwrap_or(0);
    vec![lines.swap_remove(winner)]
}
