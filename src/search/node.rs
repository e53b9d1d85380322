//! What the search knows about the position it stands on.

use std::ops::ControlFlow;

use super::{
    Depth, Score,
    history::{Arrival, QuietMove},
    table::Entry,
};
use crate::chess::{Board, Move};

/// A step of the search either settles the node with a score or lets the next step go on.
pub type Step<T = ()> = ControlFlow<Score, T>;

pub const GO_ON: Step = ControlFlow::Continue(());

/// The kinds of node, as types, so that each is compiled without the others' code.
pub trait Kind {
    const IS_ROOT: bool = false;
    const IS_PRINCIPAL: bool = true;
    /// The kind of the first move's node.
    type FirstChild: Kind;
}

pub struct Root;
/// A node whose exact score is wanted.
pub struct Principal;
/// A node that only has to show on which side of a bound its score lies.
pub struct Scout;

impl Kind for Root {
    const IS_ROOT: bool = true;
    type FirstChild = Principal;
}

impl Kind for Principal {
    type FirstChild = Self;
}

impl Kind for Scout {
    const IS_PRINCIPAL: bool = false;
    type FirstChild = Self;
}

/// The scores that matter: above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// The window that only asks whether a score reaches `threshold`.
    pub fn reaching(threshold: Score) -> Self {
        Self { alpha: threshold - 1, beta: threshold }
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
    pub expects_cutoff: bool,
    pub in_check: bool,
    /// The move that a singular search leaves out.
    pub excluded: Option<Move>,
    pub entry: Option<Entry>,
    pub hash_move: Option<Move>,
    pub was_principal: bool,
    /// The static evaluation as the table stores it.
    pub raw_evaluation: Score,
    /// The static evaluation with its correction; minus infinity in check.
    pub evaluation: Score,
    pub correction: i32,
    /// The best guess short of searching: the evaluation, or the table's score if that is better.
    pub estimate: Score,
    /// Whether the mover stands better than on its last turn.
    pub improving: bool,
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, window: Window, depth: Depth, expects_cutoff: bool) -> Self {
        Self {
            board,
            window,
            depth,
            expects_cutoff,
            in_check: board.in_check(),
            excluded: None,
            entry: None,
            hash_move: None,
            was_principal: false,
            raw_evaluation: -Score::INFINITE,
            evaluation: -Score::INFINITE,
            correction: 0,
            estimate: -Score::INFINITE,
            improving: false,
        }
    }
}

/// What a node leaves for the nodes above and below it.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// None in check.
    pub evaluation: Option<Score>,
    /// The move being searched; none for a pass.
    pub played: Option<Move>,
    pub arrival: Arrival,
    /// The same move, if it is quiet.
    pub quiet: Option<QuietMove>,
    /// Plies by which that move's search is reduced.
    pub reduction: Depth,
    /// Set while a singular search runs at this ply.
    pub excluded: Option<Move>,
    /// The quiet move that last refuted a sibling of this node.
    pub killer: Option<Move>,
    /// Cutoffs at this ply under the current grandparent.
    pub cutoffs: u32,
}
