//! Lazy SMP: threads that search the same tree, and share only the transposition table.

use std::{
    io,
    panic::{self, AssertUnwindSafe},
};

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

use super::{
    Line,
    limits::Control,
    mate,
    root::{Job, Listener, RootSearch},
    tree::Memory,
};
use crate::{
    eval::{Cpu, CpuTask, Evaluation, VectorPath},
    io::address_space,
};

/// The stack for any thread that searches: several times what the longest line needs.
pub const THREAD_STACK_BYTES: usize = 16 << 20;
/// The stack, and more than enough for the thread's [`Memory`].
pub const THREAD_BYTES: usize = 2 * THREAD_STACK_BYTES;

/// The calling thread and its helpers, which sleep between searches.
pub struct Threads {
    /// One for each thread, the calling one first.
    pub memories: Vec<Memory>,
    pool: Option<ThreadPool>,
}

impl Threads {
    pub fn single(evaluation: &Evaluation) -> io::Result<Self> {
        let memory = Memory::new(evaluation).ok_or(io::ErrorKind::OutOfMemory)?;
        Ok(Self { memories: vec![memory], pool: None })
    }

    /// On failure the old number stays.
    pub fn resize(&mut self, count: usize, evaluation: &Evaluation) -> io::Result<()> {
        let helpers = count.max(1) - 1;
        if helpers > 0 {
            address_space::check_room(helpers.saturating_mul(THREAD_BYTES))?;
        }
        let added: Option<Vec<_>> =
            (self.memories.len()..=helpers).map(|_| Memory::new(evaluation)).collect();
        let added = added.ok_or(io::ErrorKind::OutOfMemory)?;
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
        helpers.into_iter().map(|(_, lines)| lines).fold(lines, better_result)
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
            None => while search.deepen() && !search.has_searched_enough() {},
        }
        search.finish()
    }
}

/// Prefers a helper's single line if it is both deeper and better.
fn better_result(main: Vec<Line>, helper: Vec<Line>) -> Vec<Line> {
    match (main.as_slice(), helper.as_slice()) {
        ([ours], [theirs]) if theirs.depth > ours.depth && theirs.score > ours.score => helper,
        _ => main,
    }
}
