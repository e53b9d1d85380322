//! The search as a whole: a transposition table, and the threads that share it.

use std::io;

use super::{
    Line, Progress, Report, Request, Score, root::ProgressListener, shared::SharedSearch,
    threads::Threads, transposition_table::TranspositionTable, tree::ThreadData,
};
use crate::{eval::Evaluation, io::address_space};

pub struct Searcher {
    pub(super) table: TranspositionTable,
    evaluation: Evaluation,
    pub(super) threads: Threads,
}

impl Searcher {
    /// A searcher with one thread.
    pub fn new(hash_megabytes: usize, evaluation: Evaluation) -> io::Result<Self> {
        let threads = Threads::single(&evaluation)?;
        Ok(Self { table: TranspositionTable::new(hash_megabytes)?, evaluation, threads })
    }

    /// On failure the old table stays.
    pub fn set_hash(&mut self, megabytes: usize) -> io::Result<()> {
        if megabytes > self.table.megabytes() {
            address_space::check_room(megabytes.saturating_mul(1 << 20))?;
        }
        self.table.resize(megabytes)
    }

    /// On failure the old number stays.
    pub fn set_threads(&mut self, count: usize) -> io::Result<()> {
        self.threads.resize(count, &self.evaluation)
    }

    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        for data in &mut self.threads.data {
            data.set_evaluation(&evaluation);
        }
        self.evaluation = evaluation;
        self.forget();
    }

    /// Forgets all earlier searches, so that the next one is repeatable.
    pub fn forget(&mut self) {
        self.table.clear();
        self.threads.data.iter_mut().for_each(ThreadData::forget);
    }

    /// Searches on the calling thread, which needs [`super::THREAD_STACK_BYTES`], and on the helpers.
    pub fn search(&mut self, request: &Request, mut listener: impl FnMut(Progress)) -> Report {
        let (shared, lines) = self.run(request, Some(&mut listener));
        shared.report(lines)
    }

    /// The best line alone, which saves the cost of reporting when searches are tiny.
    pub fn best_line(&mut self, request: &Request) -> Line {
        self.run(request, None).1.swap_remove(0)
    }

    fn run<'a>(
        &'a mut self,
        request: &'a Request,
        listener: Option<ProgressListener>,
    ) -> (SharedSearch<'a>, Vec<Line>) {
        self.table.new_search();
        let chance_model = self.evaluation.network.as_ref().map(|network| network.chances());
        let shared = SharedSearch::new(request, &self.table, chance_model);
        let mut lines = Vec::new();
        if !shared.root_moves.is_empty() {
            lines = self.threads.search(&shared, self.evaluation.vector_path, listener);
        }
        if lines.is_empty() {
            lines.push(unsearched_line(&shared, &self.evaluation));
        }
        (shared, lines)
    }
}

/// The answer when there is no move, or no time to search even one.
fn unsearched_line(shared: &SharedSearch, evaluation: &Evaluation) -> Line {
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
