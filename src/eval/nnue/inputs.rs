//! The network's main inputs: each piece on each square, as one side sees it. The accumulator and the
//! trainer both keep their sum by following each move's changes.

use crate::chess::{Colour, Piece, Placement, Square};

/// Twelve pieces on 64 squares.
pub const PIECE_INPUTS: usize = Piece::COUNT * 64;

/// The numbers of king buckets that a network may have.
pub const KING_BUCKET_COUNTS: [usize; 2] = [1, 4];

/// Either side, with its king on either half of the board.
pub const VIEWS_PER_BUCKET: usize = 4;

/// The bucket for a king on files a to d, by rank from its own side: corner, centre, one rank
/// up, and out in the open.
#[rustfmt::skip]
const FOUR_BUCKETS: [[u8; 4]; 8] = [
    [0, 0, 1, 1],
    [2, 2, 2, 2],
    [3; 4], [3; 4], [3; 4], [3; 4], [3; 4], [3; 4],
];

/// How one side sees the board: its own pieces at the bottom, its king on the left half, and a
/// separate set of weights for each region its king can be in.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[repr(align(4))]
pub struct View {
    /// Flips ranks, files and colours of a feature number.
    flip: u8,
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
            flip: 64 * side.index() as u8 + 8 * side.back_rank() + file_flip,
            first_feature: u16::from(bucket) * PIECE_INPUTS as u16,
        }
    }

    pub fn king_bucket(self) -> usize {
        usize::from(self.first_feature) / PIECE_INPUTS
    }

    /// A number below [`VIEWS_PER_BUCKET`] times the king buckets.
    #[inline(always)]
    pub fn index(self) -> usize {
        let (side, is_mirrored) = (usize::from(self.flip / 64), usize::from(self.flip % 2));
        self.king_bucket() * VIEWS_PER_BUCKET + 2 * side + is_mirrored
    }

    #[inline(always)]
    pub fn input(self, (piece, square): Placement) -> usize {
        let input = (64 * piece.index() + square.ordinal()) ^ usize::from(self.flip);
        usize::from(self.first_feature) + input
    }
}
