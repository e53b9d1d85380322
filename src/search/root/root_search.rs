//! One thread's search of the root's moves, and its reports.

use std::{
    ops::ControlFlow::{self, Continue},
    time::Duration,
};

use super::{Job, lines::Lines};
use crate::{
    chess::Move,
    cpu::Cpu,
    search::{
        Depth, Line, Progress, Score,
        limits::{Confidence, Monitor},
        tree::{Best, Memory, Root, Tree, Window},
    },
};

/// After this long, a user also wants to see what happens within an iteration.
const LONG_SEARCH: Duration = Duration::from_secs(3);

/// Where the main thread sends its progress.
pub type Listener<'a> = &'a mut dyn FnMut(Progress);

pub struct RootSearch<'a, C> {
    pub job: &'a Job<'a>,
    pub tree: Tree<'a, C>,
    pub lines: Lines<'a>,
    pub(super) confidence: Confidence,
    /// The best score, averaged over the last few iterations.
    pub(super) average_score: Option<Score>,
    /// Nodes spent under each of the job's root moves.
    efforts: Vec<u64>,
    listener: Option<Listener<'a>>,
}

impl<'a, C: Cpu> RootSearch<'a, C> {
    pub fn new(
        cpu: C,
        job: &'a Job,
        memory: &'a mut Memory,
        is_main: bool,
        listener: Option<Listener<'a>>,
    ) -> Self {
        let monitor = Monitor::new(&job.control, is_main);
        Self {
            job,
            tree: Tree::new(cpu, job.request, job.table, memory, monitor, job.probing),
            lines: Lines::new(job),
            confidence: Confidence::default(),
            average_score: None,
            efforts: vec![0; job.root_moves.len()],
            listener,
        }
    }

    /// The lines, best first; none if there was no time for any.
    pub fn finish(mut self) -> Vec<Line> {
        self.tree.monitor.publish_nodes();
        self.lines.merged(None)
    }

    /// The best score among the open moves. A move that beats alpha becomes the candidate.
    pub(super) fn search_root(
        &mut self,
        window: Window,
        depth: Depth,
    ) -> ControlFlow<Score, Score> {
        self.tree.cpu.run(
            #[inline(always)]
            || {
                let node =
                    &mut self.tree.open_root(self.job.request.game.board(), window, depth)?;
                node.tt_move = self.lines.expected_move().or(node.tt_move);
                let mut moves = self.tree.start_moves(node);
                while let Some(chess_move) = self.tree.next_move(&mut moves) {
                    if self.lines.is_open(chess_move) {
                        self.announce(chess_move, moves.count + 1);
                        let nodes_before = self.tree.monitor.nodes();
                        self.tree.try_move::<Root>(node, &mut moves, chess_move)?;
                        self.record(
                            chess_move,
                            moves.best,
                            self.tree.monitor.nodes() - nodes_before,
                        );
                    }
                }
                let best = self.tree.finish_moves(node, &moves)?;
                self.tree.close_root(node, best, self.lines.are_all_open());
                Continue(best.score)
            },
        )
    }

    fn record(&mut self, chess_move: Move, best: Best, nodes: u64) {
        if let Some(index) = self.job.index_of(chess_move) {
            self.efforts[index] += nodes;
        }
        if best.chess_move == Some(chess_move) {
            self.lines.candidate = Some(Line {
                bound: best.bound,
                depth: self.tree.root_depth,
                selective_depth: self.tree.selective_depth,
                ..Line::new(self.tree.pv.root_line().to_vec(), best.score)
            });
        }
    }

    /// The share of this thread's nodes that went into a move.
    pub(super) fn node_share(&self, chess_move: Move) -> f64 {
        let effort = self.job.index_of(chess_move).map_or(0, |index| self.efforts[index]);
        effort as f64 / self.tree.monitor.nodes().max(1) as f64
    }

    fn is_watched_closely(&self) -> bool {
        self.listener.is_some() && self.job.control.signals.elapsed() >= LONG_SEARCH
    }

    fn announce(&mut self, chess_move: Move, number: usize) {
        if self.is_watched_closely() {
            let (depth, number) = (self.tree.root_depth, self.lines.new.len() + number);
            self.tell(Progress::RootMove { depth, chess_move, number });
        }
    }

    /// Reports a line whose score has fallen outside the aspiration window.
    pub(super) fn report_bound(&mut self, line: Option<Line>) {
        if self.is_watched_closely() && self.job.request.line_count == 1 {
            self.report(line);
        }
    }

    pub fn report(&mut self, extra: Option<Line>) {
        if self.listener.is_some() {
            self.tree.monitor.publish_nodes();
            self.tell(Progress::Report(self.job.report(self.lines.merged(extra))));
        }
    }

    pub fn tell(&mut self, progress: Progress) {
        if let Some(listener) = &mut self.listener {
            listener(progress);
        }
    }
}
