//! The root: iterative deepening, aspiration windows, the root's move loop, and reports.

use std::{
    ops::ControlFlow::{self, Continue},
    time::Duration,
};

use super::{
    Bound, Depth, Line, Progress, Score,
    mate::line_from_table,
    monitor::Monitor,
    multi_pv::MultiPv,
    node::{Best, Root, Window},
    parameters,
    shared::SharedSearch,
    time::Confidence,
    tree::{ThreadData, Tree},
};
use crate::{chess::Move, cpu::Cpu};

/// After this long, a user also wants to see what happens within an iteration.
const LONG_SEARCH: Duration = Duration::from_secs(3);

/// Where the main thread sends its progress.
pub type ProgressListener<'a> = &'a mut dyn FnMut(Progress);

/// One thread's search from the root.
pub struct RootSearch<'a, C> {
    pub shared: &'a SharedSearch<'a>,
    pub tree: Tree<'a, C>,
    pub lines: MultiPv<'a>,
    confidence: Confidence,
    /// The best score, averaged over the last few iterations.
    average_score: Option<Score>,
    /// Nodes spent under each root move.
    root_move_nodes: Vec<u64>,
    listener: Option<ProgressListener<'a>>,
}

impl<'a, C: Cpu> RootSearch<'a, C> {
    pub fn new(
        cpu: C,
        shared: &'a SharedSearch,
        data: &'a mut ThreadData,
        is_main: bool,
        listener: Option<ProgressListener<'a>>,
    ) -> Self {
        let monitor = Monitor::new(&shared.shared_limits, is_main);
        Self {
            shared,
            tree: Tree::new(cpu, shared.request, shared.table, data, monitor, shared.probing),
            lines: MultiPv::new(shared),
            confidence: Confidence::default(),
            average_score: None,
            root_move_nodes: vec![0; shared.root_moves.len()],
            listener,
        }
    }

    /// The lines, best first; none if there was no time for any.
    pub fn finish(mut self) -> Vec<Line> {
        debug_assert_eq!(self.tree.ply(), 0);
        self.tree.monitor.publish_nodes();
        if self.shared.request.limits.clock.is_some() {
            *self.tree.last_move_score = self.lines.best_score();
        }
        self.lines.merged(None)
    }
}

/// On the clock, a forced move is searched only this deep, for the sake of a score.
const FORCED_MOVE_DEPTH: Depth = 6;
/// On the clock, a mate is trusted once the search is this many plies deeper than it is long.
const MATE_CONFIRMATION_PLIES: Depth = 12;

/// Iterative deepening.
impl<C: Cpu> RootSearch<'_, C> {
    /// Searches one ply deeper. False if that was not allowed, or was cut short.
    pub fn deepen(&mut self) -> bool {
        if self.tree.root_depth >= self.shared.request.limits.last_depth() {
            return false;
        }
        self.tree.root_depth += 1;
        let previous_move = self.lines.settled.first().map(|line| line.moves[0]);
        self.confidence.best_move_changes /= 2.0;
        self.find_lines();
        if self.tree.is_aborted() {
            return false;
        }
        self.tree.monitor.end_grace();
        self.report(None);
        self.update_confidence(previous_move);
        true
    }

    /// Finds each wanted line at the root depth. If cut short, keeps what it can trust.
    fn find_lines(&mut self) {
        while self.lines.wants_more() && !self.tree.is_aborted() {
            self.aspiration_search();
            // While moves remain unsearched, a loss is not proven.
            let is_trusted = |line: &Line| !(self.tree.is_aborted() && line.score.is_loss());
            self.lines.new.extend(self.lines.candidate.take().filter(is_trusted));
        }
        self.lines.settle();
    }

    fn update_confidence(&mut self, previous_move: Option<Move>) {
        let (best_move, score) = (self.lines.settled[0].moves[0], self.lines.settled[0].score);
        let average = self.average_score.unwrap_or(score);
        self.average_score = Some(score.halfway_to(average));
        let is_stable = previous_move == Some(best_move);
        let drop_since_last_move = self.tree.last_move_score.map_or(0, |last| last - score);
        self.confidence = Confidence {
            stable_iterations: if is_stable { self.confidence.stable_iterations + 1 } else { 0 },
            node_share: self.node_share(best_move),
            score_drop: average - score + drop_since_last_move / 2,
            ..self.confidence
        };
    }

    /// The main thread's decision between two iterations.
    pub fn has_searched_enough(&mut self) -> bool {
        let (limits, shared_limits) = (&self.shared.request.limits, &self.shared.shared_limits);
        if limits.soft_nodes.is_some_and(|limit| self.tree.monitor.nodes() >= limit) {
            return true;
        }
        if limits.clock.is_none() {
            return false;
        }
        let is_time = self.is_obvious()
            || shared_limits
                .time
                .soft_limit_reached(shared_limits.signals.elapsed(), self.confidence);
        self.tree.monitor.stop_at_ponder_hit(is_time);
        is_time && !shared_limits.time.is_pondering(shared_limits.signals)
    }

    fn is_obvious(&self) -> bool {
        let (depth, mate_plies) =
            (self.tree.root_depth, self.lines.best_score().and_then(Score::mate_plies));
        self.shared.root_moves.len() == 1 && depth >= FORCED_MOVE_DEPTH
            || mate_plies.is_some_and(|plies| depth > plies as Depth + MATE_CONFIRMATION_PLIES)
    }
}

const ASPIRATION_MIN_DEPTH: Depth = 4;
/// The most plies that are taken off a re-search after a move has beaten the window.
const MAX_FAIL_HIGH_REDUCTION: Depth = 3;

struct Aspiration {
    window: Window,
    margin: i32,
    reduction: Depth,
}

impl Aspiration {
    fn around(expected: Option<Score>) -> Self {
        let centre = expected.unwrap_or(Score::DRAW);
        let margin = expected.map_or(Score::INFINITE.0, |score| {
            parameters::aspiration_window() + score.0.abs() / parameters::aspiration_score_divisor()
        });
        let window = Window { alpha: below(centre, margin), beta: -below(-centre, margin) };
        Self { window, margin, reduction: 0 }
    }

    fn fail_low(&mut self, score: Score) {
        let beta = self.window.beta.halfway_to(self.window.alpha);
        self.window = Window { alpha: below(score, self.margin), beta };
        self.reduction = 0;
        self.widen(self.margin / 2);
    }

    fn fail_high(&mut self, score: Score) {
        self.window.beta = -below(-score, self.margin);
        self.reduction =
            if score.is_decisive() { 0 } else { MAX_FAIL_HIGH_REDUCTION.min(self.reduction + 1) };
        // A win that has come into view can be worth far more, and each step costs a search.
        self.widen(self.margin);
    }

    fn widen(&mut self, step: i32) {
        self.margin = (self.margin + step).min(2 * Score::INFINITE.0);
    }
}

fn below(score: Score, margin: i32) -> Score {
    (score - margin).max(-Score::INFINITE)
}

/// Aspiration windows.
impl<C: Cpu> RootSearch<'_, C> {
    /// A mate outside the window is proved already, though the re-search for its exact length may
    /// take long. Its line has to be read from the table now, before that search writes over it.
    fn keep_mate(&mut self, score: Score, window: Window) {
        let is_proved = if score.is_win() { score >= window.beta } else { score <= window.alpha };
        if let Some(plies) =
            score.mate_plies().filter(|_| is_proved && self.lines.are_all_searchable())
            && let Some(moves) = line_from_table(self.tree.table, &self.shared.request.game, plies)
        {
            self.lines.prove(moves);
        }
    }

    /// Searches within a narrow window around the expected score, and widens it until the score
    /// falls inside. Leaves the best line among the searchable moves as the candidate.
    fn aspiration_search(&mut self) {
        let depth = self.tree.root_depth;
        let expected = self.lines.expected().filter(|_| depth >= ASPIRATION_MIN_DEPTH);
        // The best line's score swings from one iteration to the next, and its average less.
        let average = self.average_score.filter(|_| self.lines.new.is_empty());
        let mut aspiration = Aspiration::around(expected.map(|line| average.unwrap_or(line.score)));
        self.tree.selective_depth = 0;
        while let Continue(score) =
            self.search_root(aspiration.window, (depth - aspiration.reduction).max(1))
        {
            self.keep_mate(score, aspiration.window);
            if score <= aspiration.window.alpha {
                aspiration.fail_low(score);
                self.lines.candidate = None;
                let failing = self.lines.expected().cloned();
                self.report_bound(failing.map(|line| Line {
                    score,
                    bound: Bound::Upper,
                    depth,
                    ..line
                }));
            } else if score >= aspiration.window.beta {
                // A mate is claimed only with its whole line, which a fail-high does not give.
                if let Some(line) = self.lines.candidate.as_mut().filter(|_| !score.is_estimate()) {
                    line.score = aspiration.window.beta;
                }
                aspiration.fail_high(score);
                self.report_bound(self.lines.candidate.clone());
            } else {
                return;
            }
        }
    }
}

/// The root's move loop, and reports.
impl<C: Cpu> RootSearch<'_, C> {
    /// The best score among the searchable moves. A move that beats alpha becomes the candidate.
    fn search_root(&mut self, window: Window, depth: Depth) -> ControlFlow<Score, Score> {
        self.tree.cpu.run(
            #[inline(always)]
            || {
                let node =
                    &mut self.tree.open_root(self.shared.request.game.board(), window, depth)?;
                node.tt_move = self.lines.expected_move().or(node.tt_move);
                let mut moves = self.tree.start_moves(node);
                while let Some(chess_move) = self.tree.next_move(&mut moves) {
                    if self.lines.is_searchable(chess_move) {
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
                self.tree.close_root(node, best, self.lines.are_all_searchable());
                Continue(best.score)
            },
        )
    }

    fn record(&mut self, chess_move: Move, best: Best, nodes: u64) {
        if let Some(index) = self.shared.index_of(chess_move) {
            self.root_move_nodes[index] += nodes;
        }
        if best.chess_move == Some(chess_move) {
            // A fail high ends after the move, but an earlier search of it went further.
            let found = self.tree.pv.root_line();
            let earlier = self.lines.candidate.as_ref().or(self.lines.expected());
            if self.lines.new.is_empty() && earlier.is_some_and(|line| line.moves[0] != chess_move)
            {
                self.confidence.best_move_changes += 1.0;
            }
            let longer = earlier.map(|line| &line.moves[..]).filter(|moves| {
                best.bound == Bound::Lower && best.score.is_estimate() && moves.starts_with(found)
            });
            self.lines.candidate = Some(Line {
                bound: best.bound,
                depth: self.tree.root_depth,
                selective_depth: self.tree.selective_depth,
                ..Line::new(longer.unwrap_or(found).to_vec(), best.score)
            });
        }
    }

    /// The share of this thread's nodes that went into a move.
    fn node_share(&self, chess_move: Move) -> f64 {
        let nodes = self.shared.index_of(chess_move).map_or(0, |index| self.root_move_nodes[index]);
        nodes as f64 / self.tree.monitor.nodes().max(1) as f64
    }

    fn reports_within_iterations(&self) -> bool {
        self.listener.is_some() && self.shared.shared_limits.signals.elapsed() >= LONG_SEARCH
    }

    fn announce(&mut self, chess_move: Move, number: usize) {
        if self.reports_within_iterations() {
            let (depth, number) = (self.tree.root_depth, self.lines.new.len() + number);
            self.tell(Progress::RootMove { depth, chess_move, number });
        }
    }

    /// Reports a line whose score has fallen outside the aspiration window.
    fn report_bound(&mut self, line: Option<Line>) {
        if self.reports_within_iterations() && self.shared.request.line_count == 1 {
            self.report(line);
        }
    }

    pub fn report(&mut self, extra: Option<Line>) {
        if self.listener.is_some() {
            self.tree.monitor.publish_nodes();
            self.tell(Progress::Report(self.shared.report(self.lines.merged(extra))));
        }
    }

    pub fn tell(&mut self, progress: Progress) {
        if let Some(listener) = &mut self.listener {
            listener(progress);
        }
    }
}
