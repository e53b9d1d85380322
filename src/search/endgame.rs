//! How the search uses tablebases: to rank the moves at the root, and to end lines below it.

use std::{ops::ControlFlow::Break, sync::atomic::Ordering::Relaxed};

use super::{
    Bound, Depth, Line, MAX_PLY, Request, Score,
    node::{GO_ON, Node, Step},
    worker::Worker,
};
use crate::{
    chess::{Board, Move},
    lookup::{RootVerdict, Tablebases, Verdict},
};

/// A verdict is worth more than a search of the node's own depth.
const VERDICT_DEPTH_BONUS: Depth = 6;

/// Tablebases, and when to ask them.
#[derive(Clone, Copy)]
pub struct Probing<'a> {
    pub tablebases: &'a Tablebases,
    pub max_pieces: usize,
    /// Positions of exactly `max_pieces` are probed only with this much depth left.
    pub min_depth: Depth,
    pub fifty_move_rule: bool,
}

impl Probing<'_> {
    fn covers(&self, board: &Board, piece_count: usize) -> bool {
        piece_count <= self.max_pieces && !board.has_castling_rights()
    }
}

/// A move that the search may choose.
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
        let probing = request.probing.filter(|probing| probing.covers(board, board.piece_count()));
        let verdicts = probing.and_then(|probing| {
            probing.tablebases.judge_root(
                request.game,
                &moves,
                probing.fifty_move_rule,
                is_out_of_time,
            )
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
        if let Some(known) = self.known.filter(|_| line.score.mate_plies().is_none()) {
            line.score = score_of(known.verdict, 0);
            line.is_known_draw = known.verdict == Verdict::Draw;
        }
    }
}

/// Once the root is ranked by distance, probes would only hide the mate from the search.
pub fn probing_below_root<'a>(
    request: &Request<'a>,
    root_moves: &[RootMove],
) -> Option<Probing<'a>> {
    let is_ranked = |root: &RootMove| root.known.is_some_and(|known| known.knows_distance);
    request.probing.filter(|_| !root_moves.iter().all(is_ranked))
}

fn score_of(verdict: Verdict, ply: usize) -> Score {
    match verdict {
        Verdict::Win => Score::tablebase_win_at(ply),
        Verdict::Draw => Score::DRAW,
        Verdict::Loss => -Score::tablebase_win_at(ply),
    }
}

impl Worker<'_> {
    /// The tables assume a fresh fifty-move count, so only such positions are looked up.
    #[inline(always)]
    pub fn probe_tablebases(&mut self, node: &mut Node) -> Step {
        match &self.shared.probing {
            Some(probing) if node.board.halfmove_clock() == 0 && node.excluded.is_none() => {
                self.look_up(node, probing)
            }
            _ => GO_ON,
        }
    }

    #[inline(never)]
    fn look_up(&mut self, node: &mut Node, probing: &Probing) -> Step {
        let pieces = self.evaluator.piece_count();
        let is_due = probing.covers(node.board, pieces)
            && (pieces < probing.max_pieces || node.depth >= probing.min_depth);
        let verdict = is_due.then(|| probing.tablebases.probe(node.board, probing.fifty_move_rule));
        let Some(verdict) = verdict.flatten() else { return GO_ON };
        self.shared.tablebase_hits.fetch_add(1, Relaxed);

        // A win may be a mate, and so is only a bound where the window asks about mates.
        let score = score_of(verdict, self.ply);
        let bound = match verdict {
            Verdict::Win if node.window.alpha >= score => return GO_ON,
            Verdict::Loss if node.window.beta <= score => return GO_ON,
            Verdict::Win => Bound::Lower,
            Verdict::Draw => Bound::Exact,
            Verdict::Loss => Bound::Upper,
        };
        self.evaluate(node);
        let depth = (node.depth + VERDICT_DEPTH_BONUS).min(MAX_PLY as Depth);
        self.store(node, depth, score, bound, None);
        Break(score)
    }
}
