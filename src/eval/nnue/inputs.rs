//! The network's inputs: each piece on each square, as one side sees it.
//!
//! This is the only list of them. The trainer and a fresh accumulator ask [`View::active`], and an
//! accumulator that follows a move asks [`View::changed`].

use arrayvec::ArrayVec;

use crate::chess::{Board, Change, Colour, Piece, Placement, Square};

/// Twelve pieces on 64 squares.
pub const FEATURES_PER_BUCKET: usize = Piece::COUNT * 64;

/// The numbers of king buckets that a network may have.
pub const KING_BUCKET_COUNTS: [usize; 2] = [1, 4];

/// The bucket for a king on files a to d, by rank from its own side: corner, centre, one rank
/// up, and out in the open.
#[rustfmt::skip]
const FOUR_BUCKETS: [[u8; 4]; 8] = [
    [0, 0, 1, 1],
    [2, 2, 2, 2],
    [3; 4], [3; 4], [3; 4], [3; 4], [3; 4], [3; 4],
];

/// The inputs that a move switches on and off.
pub struct Switched {
    pub on: ArrayVec<usize, 2>,
    pub off: ArrayVec<usize, 2>,
}

/// How one side sees the board: its own pieces at the bottom, its king on the left half, and a
/// separate set of weights for each region its king can be in.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct View {
    /// Flips ranks, files and colours of a feature number.
    flip: u16,
    first_feature: u16,
}

impl View {
    pub fn new(side: Colour, king: Square, king_buckets: usize) -> Self {
        let file_flip = if king.file() < 4 { 0 } else { 7 };
        let (file, rank) = (king.file() ^ file_flip, king.relative_rank(side));
        let bucket = match king_buckets {
            1 => 0,
            _ => FOUR_BUCKETS[usize::from(rank)][usize::from(file % 4)],
        };
        Self {
            flip: 64 * side.index() as u16 + u16::from(8 * side.back_rank() + file_flip),
            first_feature: u16::from(bucket) * FEATURES_PER_BUCKET as u16,
        }
    }

    pub fn bucket(self) -> u8 {
        (self.first_feature / FEATURES_PER_BUCKET as u16) as u8
    }

    /// The inputs that are on in a position.
    #[inline(always)]
    pub fn active(self, board: &Board) -> impl Iterator<Item = usize> {
        board.pieces().map(move |(square, piece)| self.input((piece, square)))
    }

    /// How a move that keeps this view changes [`Self::active`].
    #[inline(always)]
    pub fn changed(self, change: Change) -> Switched {
        let mut switched = Switched { on: ArrayVec::new(), off: ArrayVec::new() };
        let mut relocate = |from, to| {
            switched.off.push(self.input(from));
            switched.on.push(self.input(to));
        };
        match change {
            Change::Step { from, to } => relocate(from, to),
            Change::Capture { from, to, victim } => {
                relocate(from, to);
                switched.off.push(self.input(victim));
            }
            Change::Castling { from, to } => {
                relocate(from[0], to[0]);
                relocate(from[1], to[1]);
            }
        }
        switched
    }

    #[inline(always)]
    fn input(self, (piece, square): Placement) -> usize {
        self.feature_of(piece.index(), square.ordinal())
    }

    /// The same from a [`Piece::index`] and a [`Square::ordinal`].
    pub fn feature_of(self, piece: usize, square: usize) -> usize {
        usize::from(self.first_feature) + ((64 * piece + square) ^ usize::from(self.flip))
    }
}
