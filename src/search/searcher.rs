//! The search as a whole: a transposition table, and the threads that share it.

use std::{cell::RefCell, io, ops::RangeInclusive};

use super::{
    Depth, Limits, Line, Progress, Report, Request, Score,
    root::ProgressListener,
    shared::SharedSearch,
    threads::{Threads, search_on_main_thread},
    transposition_table::TranspositionTable,
    tree::ThreadData,
};
use crate::{cpu::VectorPath, eval::EvalConfig, io::address_space};

/// A final line is as long as its search was deep, within these limits, unless the game ends first.
const MIN_PV_PLIES: RangeInclusive<usize> = 4..=8;
/// The soft limit of a search that lengthens one, shared among the lines: well under a millisecond.
const PV_EXTENSION_NODES: u64 = 300;

pub struct Searcher {
    pub(super) table: TranspositionTable,
    evaluation: EvalConfig,
    pub(super) threads: Threads,
}

impl Searcher {
    /// A searcher with one thread.
    pub fn new(hash_megabytes: usize, evaluation: EvalConfig) -> io::Result<Self> {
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

    pub fn evaluation(&self) -> &EvalConfig {
        &self.evaluation
    }

    pub fn set_evaluation(&mut self, evaluation: EvalConfig) {
        for data in &mut self.threads.data {
            data.set_evaluation(&evaluation);
        }
        self.evaluation = evaluation;
        self.clear();
    }

    /// Forgets all earlier searches, so that the next one is repeatable.
    pub fn clear(&mut self) {
        self.table.clear();
        self.threads.data.iter_mut().for_each(ThreadData::clear);
    }

    /// Searches on the calling thread, which needs [`super::THREAD_STACK_BYTES`], and on the
    /// helpers.
    pub fn search(&mut self, request: &Request, listener: impl FnMut(Progress)) -> Report {
        let (listener, has_helpers) = (RefCell::new(listener), self.threads.data.len() > 1);
        let mut tell = |progress| listener.borrow_mut()(progress);
        let path = self.evaluation.vector_path;
        self.run(request, Some(&mut tell), |shared, mut lines, data| {
            let nodes = PV_EXTENSION_NODES / lines.len() as u64;
            for line in &mut lines {
                extend_pv(line, shared, nodes, path, data);
            }
            let report = shared.report(lines);
            if has_helpers {
                listener.borrow_mut()(Progress::Finished(report.clone()));
            }
            report
        })
    }

    /// The best line alone, and only as far as the search has it. That is quicker when searches are
    /// tiny.
    pub fn best_line(&mut self, request: &Request) -> Line {
        self.run(request, None, |_, mut lines, _| lines.swap_remove(0))
    }

    /// `conclude` gets at least one line.
    fn run<T>(
        &mut self,
        request: &Request,
        listener: Option<ProgressListener>,
        conclude: impl FnOnce(&SharedSearch, Vec<Line>, &mut ThreadData) -> T,
    ) -> T {
        self.table.new_search();
        let Self { table, evaluation, threads } = self;
        let wdl_model = evaluation.network.as_ref().map(|network| network.chances());
        let shared = SharedSearch::new(request, table, wdl_model);
        let conclude = |mut lines: Vec<Line>, data: &mut ThreadData| {
            if lines.is_empty() {
                lines.push(unsearched_line(&shared, evaluation));
            }
            conclude(&shared, lines, data)
        };
        if shared.root_moves.is_empty() {
            return conclude(Vec::new(), &mut threads.data[0]);
        }
        threads.search(&shared, evaluation.vector_path, listener, conclude)
    }
}

/// A fail high leaves a line of one move, and a tiny search or a repetition one of few. Small searches
/// from its end lengthen it. The table has most of what they need, and their nodes are not counted.
fn extend_pv(
    line: &mut Line,
    shared: &SharedSearch,
    soft_nodes: u64,
    path: VectorPath,
    data: &mut ThreadData,
) {
    let wanted = (line.depth as usize).clamp(*MIN_PV_PLIES.start(), *MIN_PV_PLIES.end());
    while (1..wanted).contains(&line.moves.len()) {
        let mut game = shared.request.game.recent();
        line.moves.iter().for_each(|&chess_move| game.play(chess_move));
        if game.outcome().is_some() {
            return;
        }
        let depth = Some((wanted - line.moves.len()) as Depth);
        let limits = Limits { depth, ..Limits::default() }.with_soft_nodes(soft_nodes);
        let Request { probing, skill, .. } = *shared.request;
        // Tables may have to be read from a slow disk.
        let probing = probing.filter(|_| !shared.shared_limits.is_out_of_time());
        let request = Request { probing, skill, ..Request::new(&game, limits) };
        let rest = SharedSearch::new(&request, shared.table, None);
        let Some(rest) = search_on_main_thread(&rest, path, data, None).pop() else { return };
        line.moves.extend(rest.moves);
    }
}

/// The answer when there is no move, or no time to search even one.
fn unsearched_line(shared: &SharedSearch, evaluation: &EvalConfig) -> Line {
    let board = shared.request.game.board();
    let first = shared.root_moves.first().map(|root| root.chess_move);
    let score = if first.is_some() {
        let (material, positional) = evaluation.terms(board);
        Score::clamped_eval(board.turn().sign() * (material + positional))
    } else if board.in_check() {
        -Score::mate_at(0)
    } else {
        Score::DRAW
    };
    Line::unsearched(first, score)
}
