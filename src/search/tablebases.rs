//! The search's use of the tablebases: probes in the tree, and the ranking of the root's moves.

use std::{ops::ControlFlow::Break, sync::atomic::Ordering::Relaxed};

use super::{
    Bound, Depth, Line, MAX_PLY, Probing, Request, Score,
    node::{Best, CONTINUE, Node, StepResult},
    tree::Tree,
};
use crate::{
    chess::{Move, Verdict},
    cpu::Cpu,
    lookup::{RootRanking, RootVerdict},
};

/// A verdict is worth more than a search of the node's own depth.
const VERDICT_DEPTH_BONUS: Depth = 6;

fn score_of(verdict: Verdict, ply: usize) -> Score {
    match verdict {
        Verdict::Win => Score::tablebase_win_at(ply),
        Verdict::Draw => Score::DRAW,
        Verdict::Loss => -Score::tablebase_win_at(ply),
    }
}

impl<C: Cpu> Tree<'_, C> {
    /// The tables assume a fresh fifty-move count, so only such positions are looked up.
    #[inline(always)]
    pub fn probe_tablebases(&mut self, node: &mut Node) -> StepResult {
        match self.probing {
            Some(probing) if node.board.halfmove_clock() == 0 && node.excluded.is_none() => {
                self.look_up(node, &probing)
            }
            _ => CONTINUE,
        }
    }

    #[inline(never)]
    fn look_up(&mut self, node: &mut Node, probing: &Probing) -> StepResult {
        let pieces = node.board.piece_count();
        let is_due = probing.covers(node.board, pieces)
            && (pieces < probing.max_pieces || node.depth >= probing.min_depth);
        let verdict = is_due.then(|| probing.tablebases.probe(node.board, probing.fifty_move_rule));
        let Some(verdict) = verdict.flatten() else { return CONTINUE };
        self.monitor.shared_limits.tablebase_hits.fetch_add(1, Relaxed);

        // A win may be a mate, and so is only a bound where the window asks about mates.
        let score = score_of(verdict, self.ply());
        let bound = match verdict {
            Verdict::Win if node.window.alpha >= score => return CONTINUE,
            Verdict::Loss if node.window.beta <= score => return CONTINUE,
            Verdict::Win => Bound::Lower,
            Verdict::Draw => Bound::Exact,
            Verdict::Loss => Bound::Upper,
        };
        self.static_eval(node);
        let depth = (node.depth + VERDICT_DEPTH_BONUS).min(MAX_PLY as Depth);
        self.store(node, depth, Best { score, bound, chess_move: None });
        Break(score)
    }
}

/// A move that the search may choose, and what the tablebases know of it.
#[derive(Clone, Copy)]
pub struct RootMove {
    pub chess_move: Move,
    pub known: Option<RootVerdict>,
}

impl RootMove {
    /// The moves that a request allows, highest rank first.
    pub fn all(request: &Request, is_out_of_time: impl Fn() -> bool) -> Vec<Self> {
        let board = request.game.board();
        let mut moves = board.legal_moves().to_vec();
        if moves.iter().any(|chess_move| request.search_moves.contains(chess_move)) {
            moves.retain(|chess_move| request.search_moves.contains(chess_move));
        }
        let probing =
            probing_of(request).filter(|probing| probing.covers(board, board.piece_count()));
        let verdicts = probing.and_then(|probing| {
            RootRanking::new(probing.tablebases, &request.game, probing.fifty_move_rule)
                .judge(&moves, is_out_of_time)
        });
        let mut verdicts = verdicts.into_iter().flatten();
        let mut moves: Vec<_> = moves
            .into_iter()
            .map(|chess_move| Self { chess_move, known: verdicts.next() })
            .collect();
        moves.sort_by_key(|root| -root.rank());
        moves
    }

    pub fn rank(self) -> i32 {
        self.known.map_or(0, |known| known.rank)
    }

    /// Gives this move's line the tables' verdict, unless the search has found the mate itself.
    pub fn apply_verdict(self, line: &mut Line) {
        let verdict = self.known.and_then(|known| known.verdict);
        if let Some(verdict) = verdict.filter(|_| line.score.mate_plies().is_none()) {
            line.score = score_of(verdict, 0);
            line.is_known_draw = verdict == Verdict::Draw;
            line.is_from_tablebases = true;
        }
    }
}

/// The tables lead to the next capture or pawn move, which need not be the way to the fastest mate.
fn probing_of<'a>(request: &Request<'a>) -> Option<Probing<'a>> {
    request.probing.filter(|_| request.limits.mate.is_none())
}

/// Once the root is ranked by distance and its results are sure, probes would only hide the mate
/// from the search.
pub fn probing_below_root<'a>(
    request: &Request<'a>,
    root_moves: &[RootMove],
) -> Option<Probing<'a>> {
    let is_ranked = |root: &RootMove| {
        root.known.is_some_and(|known| known.knows_distance && known.verdict.is_some())
    };
    probing_of(request).filter(|_| !root_moves.iter().all(is_ranked))
}
