//! All that the prospect of a mate changes in the alpha-beta search.

use crate::chess::{Board, Move};

/// With no more legal moves than this, zugzwang is near.
const CRAMPED_MOVES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MatePolicy {
    Normal,
    /// It pays to prune less of what mates are made of: checks, and positions in which a side has
    /// few moves. Set by `go mate`, and by the hunt while a mate looks likely.
    MateInSight,
}

impl MatePolicy {
    /// Whether pruning one quiet move may drop all later ones, among which there may be a check.
    #[inline(always)]
    pub fn may_skip_quiet_moves(self) -> bool {
        self == Self::Normal
    }

    /// Whether a quiet check or evasion is pruned only if it loses material, as a capture is.
    #[inline(always)]
    pub fn keeps_forcing_move(self, board: &Board, quiet: Move) -> bool {
        self == Self::MateInSight && (board.in_check() || board.may_check(quiet))
    }

    /// Whether no quiet move is pruned, because the mover has only its king and pawns.
    #[inline(always)]
    pub fn keeps_every_move(self, board: &Board) -> bool {
        self == Self::MateInSight && !board.has_non_pawn_material(board.turn())
    }

    /// Whether the mover has so few moves that the node is not pruned, and is reduced less.
    #[inline(always)]
    pub fn fears_zugzwang(self, board: &Board) -> bool {
        self == Self::MateInSight && !board.in_check() && board.count_legal_moves() <= CRAMPED_MOVES
    }

    /// Whether there is only one legal move, and that is to cost no depth.
    #[inline(always)]
    pub fn extends_only_move(self, board: &Board) -> bool {
        self == Self::MateInSight && board.count_legal_moves() == 1
    }

    /// A mate in one for the quiescence search, which would not otherwise try a quiet check.
    #[inline(always)]
    pub fn mate_at_horizon(self, board: &Board) -> Option<Move> {
        if self == Self::MateInSight { board.mate_in_one() } else { None }
    }
}
