//! The threads that play and train.

use std::io;

use rayon::ThreadPool;

use crate::{
    arena::FixedNodes,
    eval::EvalConfig,
    io::address_space,
    search::{Searcher, THREAD_BYTES, thread_pool},
};

/// A table that stays in the processor's cache, unless the searches are long.
const NODES_PER_HASH_MEGABYTE: u64 = 2000;
const MAX_HASH_MEGABYTES: u64 = 64;

#[derive(Debug, thiserror::Error)]
pub enum WorkError {
    /// The system has no room for that many threads.
    #[error(transparent)]
    Start(io::Error),
    #[error(transparent)]
    Write(io::Error),
}

/// Fails unless there is room for each thread's search too.
pub fn start_workers(threads: usize) -> io::Result<ThreadPool> {
    address_space::check_room(threads.saturating_mul(THREAD_BYTES))?;
    thread_pool(threads)
}

/// Runs `work` once on each thread, and gives the first failure.
pub(super) fn on_each(
    workers: &ThreadPool,
    work: impl Fn() -> Result<(), WorkError> + Sync,
) -> Result<(), WorkError> {
    workers.broadcast(|_| work()).into_iter().collect()
}

pub(super) fn fixed_nodes(
    evaluation: &EvalConfig,
    soft_nodes: u64,
) -> Result<FixedNodes, WorkError> {
    let megabytes = (soft_nodes / NODES_PER_HASH_MEGABYTE).clamp(1, MAX_HASH_MEGABYTES) as usize;
    let searcher = Searcher::new(megabytes, evaluation.clone()).map_err(WorkError::Start)?;
    Ok(FixedNodes { searcher, soft_nodes })
}
