//! How much search each move deserves: none, less than its share, or more.

use std::{
    ops::ControlFlow::{Break, Continue},
    sync::LazyLock,
};

use super::{
    Bound, Depth, Score,
    history::HISTORY_PER_CENTIPAWN,
    move_loop::Attempt,
    node::{Kind, Node, Scout, Step, Window},
    parameters::{self, PLY},
    worker::Worker,
};
use crate::chess::{Board, Move};

const FUTILITY_MAX_DEPTH: Depth = 8;
const HISTORY_PRUNING_MAX_DEPTH: Depth = 4;
const SINGULAR_MIN_DEPTH: Depth = 6;
/// How much shallower than the node the table's result may be and still suggest a singular move.
const SINGULAR_DEPTH_SLACK: Depth = 3;
/// With more cutoffs than this at the next ply, the moves here tend to be easy to refute.
const MANY_CUTOFFS: u32 = 2;

/// Natural logarithms in 32nds, so that the product of two is in 1024ths.
static LOGARITHMS: LazyLock<[i32; 64]> =
    LazyLock::new(|| std::array::from_fn(|number| ((number.max(1) as f64).ln() * 32.0) as i32));

/// The reduction that a move's lateness alone suggests, in 1024ths of a ply.
fn base_reduction(depth: Depth, number: usize) -> i32 {
    let logarithm = |number: usize| LOGARITHMS[number.min(63)];
    let growth = logarithm(depth as usize) * logarithm(number) * parameters::reduction_growth();
    parameters::reduction_base() + growth / PLY
}

/// What to do with a move.
pub enum Triage {
    Search,
    Skip,
    /// This and all later quiet moves, which are taken to score no more than `best_hope`.
    SkipAllQuiet {
        best_hope: Score,
    },
}

impl Worker<'_> {
    /// Whether a move is too unpromising to search.
    #[inline(always)]
    pub fn triage(&self, node: &Node, attempt: &Attempt) -> Triage {
        if self.is_exhaustive {
            return Triage::Search;
        }
        let (board, depth) = (node.board, node.depth);
        let unless_it_loses = |allowed_loss: i32| {
            if board.see(attempt.chess_move, -allowed_loss.max(0)) {
                Triage::Search
            } else {
                Triage::Skip
            }
        };
        if !attempt.is_quiet {
            let excuse = attempt.history / HISTORY_PER_CENTIPAWN;
            return unless_it_loses(parameters::noisy_exchange_per_depth() * depth + excuse);
        }

        let enough_moves = parameters::late_move_base() + depth * depth;
        if attempt.number as Depth > enough_moves / (2 - Depth::from(node.improving)) {
            return Triage::SkipAllQuiet { best_hope: -Score::INFINITE };
        }
        let reduction = base_reduction(depth, attempt.number) - Self::history_credit(attempt);
        let likely_depth = (depth - reduction / PLY).max(0);
        let best_hope = node.evaluation
            + (parameters::futility_base() + parameters::futility_per_depth() * likely_depth);
        // No evaluation reaches a mate score, but a quiet move may well mate sooner.
        if best_hope <= node.window.alpha
            && likely_depth <= FUTILITY_MAX_DEPTH
            && !node.in_check
            && !node.window.alpha.is_win()
            && !board.checks_soundly(attempt.chess_move)
        {
            return Triage::SkipAllQuiet { best_hope: Score::evaluation(best_hope.0) };
        }
        if depth <= HISTORY_PRUNING_MAX_DEPTH
            && attempt.history < -parameters::history_pruning_per_depth() * depth
        {
            return Triage::Skip;
        }
        unless_it_loses(parameters::quiet_exchange_per_depth_squared() * likely_depth.pow(2))
    }

    #[inline(always)]
    pub fn overlooks(&self, chess_move: Move) -> bool {
        self.handicap.is_some_and(|handicap| handicap.overlooks(chess_move, self.ply))
    }

    fn history_credit(attempt: &Attempt) -> i32 {
        attempt.history * parameters::reduction_per_history() / PLY
    }

    /// Late move reductions: the plies to take off a move that is unlikely to be best. Called with
    /// the move already made.
    #[inline(always)]
    pub fn reduction<K: Kind>(&self, node: &Node, attempt: &Attempt, child: &Board) -> Depth {
        if node.depth < 2 || self.is_exhaustive {
            return 0;
        }
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let hash_move_is_noisy = node.hash_move.is_some_and(|best| !node.board.is_quiet(best));
        let reduction = base_reduction(node.depth, attempt.number)
            + when(node.expects_cutoff, parameters::reduction_cut_node())
            + when(!node.improving, parameters::reduction_not_improving())
            + when(hash_move_is_noisy, parameters::reduction_noisy_hash_move())
            + when(self.frame(0).cutoffs > MANY_CUTOFFS, parameters::reduction_many_cutoffs())
            - when(!attempt.is_quiet, parameters::reduction_noisy())
            - when(node.was_principal, parameters::reduction_was_principal())
            - when(K::IS_PRINCIPAL, parameters::reduction_principal())
            - when(child.in_check(), parameters::reduction_check())
            - node.correction.abs() * parameters::reduction_per_correction()
            - Self::history_credit(attempt);
        reduction / PLY
    }

    /// The plies to add to the hash move if it is singular, that is, far better than all others.
    /// Finding that out may settle the node instead.
    #[inline(always)]
    pub fn try_singular<K: Kind>(&mut self, node: &Node, chess_move: Move) -> Step<Depth> {
        let Some(entry) = node.entry.filter(|entry| {
            !K::IS_ROOT
                && node.depth >= SINGULAR_MIN_DEPTH
                && entry.best_move == Some(chess_move)
                && entry.depth >= node.depth - SINGULAR_DEPTH_SLACK
                && matches!(entry.bound, Bound::Lower | Bound::Exact)
                && !entry.score.is_decisive()
                && node.excluded.is_none()
                && (self.ply as Depth) < 2 * self.root.depth
                && !self.is_exhaustive
        }) else {
            return Continue(0);
        };

        let bar = entry.score - node.depth * parameters::singular_margin_sixteenths() / 16;
        self.frame_mut(0).excluded = Some(chess_move);
        let depth = (node.depth - 1) / 2;
        let others =
            self.search::<Scout>(node.board, Window::reaching(bar), depth, node.expects_cutoff);
        self.frame_mut(0).excluded = None;

        if others < bar {
            let clear_by = |margin| !K::IS_PRINCIPAL && others < bar - margin;
            let double = clear_by(parameters::double_extension_margin());
            let triple =
                clear_by(parameters::triple_extension_margin()) && node.board.is_quiet(chess_move);
            Continue(1 + Depth::from(double) + Depth::from(triple))
        } else if !K::IS_PRINCIPAL && others >= node.window.beta && !others.is_decisive() {
            // Multi-cut: a second move reaches beta too, and one of the two will hold.
            Break(others)
        } else if entry.score >= node.window.beta || node.expects_cutoff {
            Continue(-2)
        } else {
            Continue(0)
        }
    }
}
