//! Threads that each play their own games.

use std::{io, thread};

use crate::{
    arena::FixedNodes,
    eval::Evaluation,
    io::address_space,
    search::{Searcher, THREAD_BYTES, THREAD_STACK_BYTES},
};

/// A table that stays in the processor's cache, unless the searches are long.
const NODES_PER_HASH_MEGABYTE: u64 = 2000;
const MAX_HASH_MEGABYTES: u64 = 64;

#[derive(Debug)]
pub enum WorkError {
    /// The system has no room for that many threads.
    Start(io::Error),
    Write(io::Error),
    /// A search panicked, and has said why.
    Search,
}

/// Runs `work` on each of `threads`, with a player for each of `evaluations`.
pub fn on_threads<const PLAYERS: usize>(
    threads: usize,
    evaluations: [&Evaluation; PLAYERS],
    soft_nodes: u64,
    work: impl Fn([FixedNodes; PLAYERS]) -> Result<(), WorkError> + Sync,
) -> Result<(), WorkError> {
    let megabytes = (soft_nodes / NODES_PER_HASH_MEGABYTE).clamp(1, MAX_HASH_MEGABYTES) as usize;
    let thread_bytes = PLAYERS * (THREAD_BYTES + (megabytes << 20));
    address_space::check_room(threads.saturating_mul(thread_bytes)).map_err(WorkError::Start)?;
    let start = || {
        let mut players = arrayvec::ArrayVec::new();
        for evaluation in evaluations {
            let searcher =
                Searcher::new(megabytes, evaluation.clone()).map_err(WorkError::Start)?;
            players.push(FixedNodes { searcher, soft_nodes });
        }
        work(players.into_inner().unwrap_or_else(|_| unreachable!("each has its player")))
    };
    thread::scope(|scope| {
        let spawn =
            |_| thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn_scoped(scope, start);
        let workers: Vec<_> = (0..threads).map(spawn).collect();
        workers.into_iter().try_for_each(|worker| {
            worker.map_err(WorkError::Start)?.join().unwrap_or(Err(WorkError::Search))
        })
    })
}
