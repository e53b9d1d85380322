//! Lazy SMP: threads that search the same tree, and share only the transposition table.

use std::{
    io,
    panic::{self, AssertUnwindSafe},
    sync::{Mutex, PoisonError},
};

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

use super::{
    Depth, Line,
    mate::{self, Hunts},
    monitor::SharedLimits,
    root::{ProgressListener, RootSearch},
    shared::SharedSearch,
    skill::SkillPolicy,
    tree::ThreadData,
};
use crate::{
    cpu::{Cpu, CpuTask, VectorPath},
    eval::EvalConfig,
    io::address_space,
};

/// The stack for any thread that searches: several times what the longest line needs.
pub const THREAD_STACK_BYTES: usize = 16 << 20;
/// The stack, and more than enough for the thread's [`ThreadData`].
pub const THREAD_BYTES: usize = 2 * THREAD_STACK_BYTES;

/// What the thread with the worst score still counts for, in centipawns.
const LEAST_VOTE: i32 = 10;

/// A thread further behind the deepest than this has no vote.
const VOTING_DEPTH_SLACK: Depth = 1;

/// The calling thread and its helpers, which sleep between searches.
pub struct Threads {
    /// One for each thread, the calling one first.
    pub data: Vec<ThreadData>,
    pub(super) pool: Option<ThreadPool>,
}

impl Threads {
    pub fn single(evaluation: &EvalConfig) -> io::Result<Self> {
        Ok(Self { data: vec![ThreadData::new(evaluation)?], pool: None })
    }

    /// On failure the old number stays.
    pub fn resize(&mut self, count: usize, evaluation: &EvalConfig) -> io::Result<()> {
        let helpers = count.max(1) - 1;
        if count > self.data.len() {
            address_space::check_room(helpers.saturating_mul(THREAD_BYTES))?;
        }
        let added = (self.data.len()..=helpers).map(|_| ThreadData::new(evaluation));
        let added = added.collect::<io::Result<Vec<_>>>()?;
        self.pool = (helpers > 0).then(|| thread_pool(helpers)).transpose()?;
        self.data.extend(added);
        self.data.truncate(helpers + 1);
        Ok(())
    }

    /// Gives `conclude` the lines that the threads agree on, none if there was no time for any, and
    /// the calling thread's data. That runs before the helpers are joined, since they may have no core just then.
    pub fn search<T>(
        &mut self,
        shared: &SharedSearch,
        path: VectorPath,
        listener: Option<ProgressListener>,
        conclude: impl FnOnce(Vec<Line>, &mut ThreadData) -> T,
    ) -> T {
        let (main, helpers) = self.data.split_first_mut().expect("there is a calling thread");
        let skill = SkillPolicy(shared.request.skill.as_ref());
        let Some(pool) = self.pool.as_ref().filter(|_| skill.is_full_strength()) else {
            return conclude(search_on_main_thread(shared, path, main, listener), main);
        };
        let ballots: Vec<Ballot> = helpers.iter().map(|_| Mutex::default()).collect();
        let mut helpers: Vec<_> = helpers.iter_mut().zip(&ballots).collect();
        pool.in_place_scope(|scope| {
            let stop_helpers = StopHelpers(&shared.shared_limits);
            wake(scope, shared, path, &mut helpers);
            let lines = search_on_main_thread(shared, path, main, listener);
            drop(stop_helpers);
            let others = ballots.iter().filter_map(|ballot| Some(ballot.try_lock().ok()?.clone()));
            conclude(vote(std::iter::once(lines).chain(others).collect()), main)
        })
    }
}

/// A helper's lines from its last whole iteration.
type Ballot = Mutex<Vec<Line>>;

/// The main thread's part in a search, which is all of it if no helper is awake.
pub fn search_on_main_thread(
    shared: &SharedSearch,
    path: VectorPath,
    data: &mut ThreadData,
    listener: Option<ProgressListener>,
) -> Vec<Line> {
    let listener = listener.map(|listener| listener as ProgressListener);
    ThreadTask { shared, data, ballot: None, listener }.run(path)
}

/// Threads with enough stack to search on. All of them have started when this returns, which keeps
/// their start off the game clock.
pub fn thread_pool(threads: usize) -> io::Result<ThreadPool> {
    address_space::check_room(threads.saturating_mul(THREAD_STACK_BYTES))?;
    let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(THREAD_STACK_BYTES);
    let pool = builder.thread_name(|_| "worker".to_owned()).build().map_err(io::Error::other)?;
    pool.broadcast(|_| ());
    Ok(pool)
}

/// Wakes one helper, which wakes two more, and so on. With more threads than cores, those that get
/// no turn before the search is over are then never woken, nor waited for.
fn wake<'a>(
    scope: &Scope<'a>,
    shared: &'a SharedSearch,
    path: VectorPath,
    helpers: &'a mut [(&mut ThreadData, &Ballot)],
) {
    let Some(((data, ballot), others)) = helpers.split_first_mut() else { return };
    scope.spawn(move |scope| {
        if shared.shared_limits.must_stop() {
            return;
        }
        let (left, right) = others.split_at_mut(others.len() / 2);
        wake(scope, shared, path, left);
        wake(scope, shared, path, right);
        let task = ThreadTask { shared, data, ballot: Some(ballot), listener: None };
        // A helper that panics has logged why, and the others' results stand without it.
        panic::catch_unwind(AssertUnwindSafe(|| task.run(path))).ok();
    });
}

/// Stops the helpers when the main thread leaves its search, even by a panic.
struct StopHelpers<'a>(&'a SharedLimits<'a>);

impl Drop for StopHelpers<'_> {
    fn drop(&mut self) {
        self.0.stop_helpers();
    }
}

/// One thread's part in a search, before the instruction set is chosen.
struct ThreadTask<'a> {
    shared: &'a SharedSearch<'a>,
    data: &'a mut ThreadData,
    /// None for the main thread.
    ballot: Option<&'a Ballot>,
    listener: Option<ProgressListener<'a>>,
}

impl ThreadTask<'_> {
    #[cfg(not(test))]
    fn run(self, path: VectorPath) -> Vec<Line> {
        path.run(self)
    }

    /// A copy of the search for each instruction set takes long to build, so unit tests get just
    /// one. `tests/binary` checks that the others search the same tree.
    #[cfg(test)]
    fn run(self, _: VectorPath) -> Vec<Line> {
        self.run_on(super::tests::Baseline)
    }
}

impl CpuTask for ThreadTask<'_> {
    type Output = Vec<Line>;

    /// Only the main thread decides between iterations; a helper goes on until it is stopped.
    fn run_on(self, cpu: impl Cpu) -> Vec<Line> {
        let is_main = self.ballot.is_none();
        let mut search = RootSearch::new(cpu, self.shared, self.data, is_main, self.listener);
        match (self.ballot, self.shared.request.limits.mate) {
            (Some(ballot), _) => {
                while search.deepen() {
                    let lines = search.lines.merged(None);
                    *ballot.lock().unwrap_or_else(PoisonError::into_inner) = lines;
                }
            }
            (None, Some(moves)) => mate::solve(&mut search, moves),
            (None, None) => iterate(&mut search),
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
/// Only a move of the deepest threads can win, since they may have refuted the others' moves.
/// A proven result needs no vote. With several lines wanted, the main thread's stand.
pub(super) fn vote(mut results: Vec<Vec<Line>>) -> Vec<Line> {
    if results[0].len() != 1 {
        return results.swap_remove(0);
    }
    let mut lines: Vec<_> = results.into_iter().flatten().collect();
    // A thread that has had little of the processor's time tends to overrate its line.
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
