//! What a caller asks of the search.

use super::{Depth, Limits, Skill};
use crate::{
    chess::{Board, Game, Move},
    lookup::Tablebases,
};

/// What to search, and for how long.
pub struct Request<'a> {
    pub game: &'a Game,
    pub limits: Limits,
    /// Legal moves to choose among; if empty, all of them.
    pub search_moves: &'a [Move],
    /// `MultiPV`: how many of the best moves get a line of their own.
    pub line_count: usize,
    pub probing: Option<Probing<'a>>,
    pub skill: Option<Skill>,
}

impl<'a> Request<'a> {
    /// The best of all moves.
    pub fn new(game: &'a Game, limits: Limits) -> Self {
        Self { game, limits, search_moves: &[], line_count: 1, probing: None, skill: None }
    }
}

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
    pub(super) fn covers(&self, board: &Board, piece_count: usize) -> bool {
        piece_count <= self.max_pieces && !board.has_castling_rights()
    }
}
