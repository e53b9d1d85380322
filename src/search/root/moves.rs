//! The moves that the search may choose, ranked by the tablebases if they know the position.

use crate::{
    chess::Move,
    lookup::{RootRanking, RootVerdict, Verdict},
    search::{Line, Probing, Request, tree::score_of},
};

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
            RootRanking::new(probing.tablebases, request.game, probing.fifty_move_rule)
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

/// Once the root is ranked by distance and its results are sure, probes would only hide the mate from the search.
pub fn probing_below_root<'a>(
    request: &Request<'a>,
    root_moves: &[RootMove],
) -> Option<Probing<'a>> {
    let is_ranked = |root: &RootMove| {
        root.known.is_some_and(|known| known.knows_distance && known.verdict.is_some())
    };
    probing_of(request).filter(|_| !root_moves.iter().all(is_ranked))
}
