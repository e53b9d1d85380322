//! What the search knows about the node that it is at.

use std::ops::ControlFlow;

use super::{
    Bound, Depth, Score,
    history_keys::QuietMove,
    transposition_table::{TtEntry, TtKey},
};
use crate::chess::{Board, Move};

/// A step of the search either settles the node with a score or lets the next step go on.
pub type StepResult<T = ()> = ControlFlow<Score, T>;

pub const CONTINUE: StepResult = ControlFlow::Continue(());

/// The kinds of node, as types, so that each is compiled without the others' code.
pub trait NodeType {
    const IS_ROOT: bool = false;
    const IS_PV: bool = true;
    /// The kind of the first move's node.
    type FirstChild: NodeType;
}

pub struct Root;
/// A node on the principal variation, whose exact score is wanted.
pub struct Pv;
/// A node that only has to show on which side of a bound its score lies.
pub struct NonPv;

impl NodeType for Root {
    const IS_ROOT: bool = true;
    type FirstChild = Pv;
}

impl NodeType for Pv {
    type FirstChild = Self;
}

impl NodeType for NonPv {
    const IS_PV: bool = false;
    type FirstChild = Self;
}

/// The scores that matter: above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// The null window, which only asks whether a score reaches `threshold`.
    pub fn null_at(threshold: Score) -> Self {
        Self { alpha: threshold - 1, beta: threshold }
    }

    /// Whether alpha lies below beta, and both within the range of scores.
    pub fn is_valid(self) -> bool {
        -Score::INFINITE <= self.alpha && self.alpha < self.beta && self.beta <= Score::INFINITE
    }

    pub fn is_null(self) -> bool {
        self.beta - self.alpha == 1
    }

    /// The same window for the other side.
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

#[expect(clippy::struct_excessive_bools, reason = "independent facts, not a state")]
pub struct Node<'a> {
    pub board: &'a Board,
    pub window: Window,
    pub depth: Depth,
    /// Whether the parent expects one of this node's moves to reach beta.
    #[expect(clippy::struct_field_names, reason = "the name that engines use")]
    pub cut_node: bool,
    pub in_check: bool,
    /// The move that a singular search leaves out.
    pub excluded: Option<Move>,
    pub tt_key: TtKey,
    pub tt_entry: Option<TtEntry>,
    /// The best move of an earlier search of this position.
    pub tt_move: Option<Move>,
    /// Whether the position is or has been on a principal variation.
    pub tt_pv: bool,
    /// The static evaluation as the table stores it.
    pub raw_eval: Score,
    /// The static evaluation with its correction; minus infinity in check.
    pub static_eval: Score,
    pub correction: i32,
    /// The best guess short of searching: the evaluation, or the table's score if that is better.
    pub estimate: Score,
    /// Centipawns by which the mover stands better than on its last turn.
    pub improvement: i32,
    /// Whether that is above zero, or nothing is known against it.
    pub improving: bool,
    /// Whether the last move has left its maker worse off than it seemed to be.
    pub opponent_worsening: bool,
    /// How many moves have raised alpha so far.
    pub alpha_raises: i32,
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, window: Window, depth: Depth, cut_node: bool) -> Self {
        Self {
            board,
            window,
            depth,
            cut_node,
            in_check: board.in_check(),
            excluded: None,
            tt_key: TtKey::of(board),
            tt_entry: None,
            tt_move: None,
            tt_pv: false,
            raw_eval: -Score::INFINITE,
            static_eval: -Score::INFINITE,
            correction: 0,
            estimate: -Score::INFINITE,
            improvement: 0,
            improving: false,
            opponent_worsening: false,
            alpha_raises: 0,
        }
    }

    #[inline(always)]
    pub fn quiet_tt_move(&self) -> Option<Move> {
        self.tt_move.filter(|&tt_move| self.board.is_quiet(tt_move))
    }
}

/// A move about to be searched.
pub struct MoveInfo {
    pub chess_move: Move,
    /// Its place in the order, from one.
    pub move_count: usize,
    /// None for a capture or promotion.
    pub quiet: Option<QuietMove>,
    /// Whether it is a capture or promotion that the move picker has put last.
    pub is_bad_noisy: bool,
    pub history: i32,
    /// What its lateness and history alone suggest, in 1024ths of a ply.
    pub base_reduction: i32,
}

/// The result of a node's moves.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: Score,
    pub bound: Bound,
    /// None unless a move beat alpha.
    pub chess_move: Option<Move>,
}

impl Best {
    pub fn nothing_above(score: Score) -> Self {
        Self { score, bound: Bound::Upper, chess_move: None }
    }
}
