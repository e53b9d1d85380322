//! The network's inputs, as one side sees them: each piece on each square and, for the side to
//! move, what the attack map says.
//!
//! This is the only list of them. The accumulator and the trainer both keep the sum of
//! [`View::placed`] by following each move's changes, and add [`View::transient`] anew for each
//! score. A new kind of input takes the next numbers, and a new entry in [`INPUT_COUNTS`].

use crate::chess::{Board, Colour, Piece, Placement, Role, Square};

/// Twelve pieces on 64 squares.
const PIECE_INPUTS: usize = Piece::COUNT * 64;

/// The kinds of transient input, each with how many there are for one side's pieces. A threat has
/// a victim, a cheapest attacker, and a defender or none.
const THREATS: Kind = Kind { first: 0, count: 6 * 6 * 2 };
/// A knight, bishop, rook or queen, with its mobility.
const MOBILITIES: Kind = THREATS.next(4 * MOBILITY_STEPS);
/// The attackers of a king's ring, whether a queen is among them, and its weak squares.
const KING_ATTACKS: Kind = MOBILITIES.next(RING_STEPS * 2 * RING_STEPS);
/// How many squares a king can flee to.
const KING_FLIGHTS: Kind = KING_ATTACKS.next(9);
const TRANSIENT_PER_SIDE: usize = KING_FLIGHTS.next(0).first;
/// Higher counts are taken as the last step.
const MOBILITY_STEPS: usize = 16;
const RING_STEPS: usize = 5;
/// A threat and a mobility for each piece, and one more for each king.
pub const MAX_TRANSIENT: usize = 2 * 32 + 2;

/// The numbers of inputs that a network may have in each king bucket.
pub const INPUT_COUNTS: [usize; 2] = [PIECE_INPUTS, PIECE_INPUTS + 2 * TRANSIENT_PER_SIDE];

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

/// A run of input numbers.
#[derive(Clone, Copy)]
struct Kind {
    first: usize,
    count: usize,
}

impl Kind {
    const fn next(self, count: usize) -> Self {
        Self { first: self.first + self.count, count }
    }
}

/// How one side sees the board: its own pieces at the bottom, its king on the left half, and a
/// separate set of weights for each region its king can be in.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[repr(align(4))]
pub struct View {
    /// Flips ranks, files and colours of a feature number.
    flip: u8,
    has_transient: bool,
    first_feature: u16,
}

impl View {
    pub fn new(side: Colour, king: Square, king_buckets: usize, inputs: usize) -> Self {
        let file_flip = if king.file() < 4 { 0 } else { 7 };
        let (file, rank) = (king.file() ^ file_flip, king.relative_rank(side));
        let bucket = match king_buckets {
            1 => 0,
            _ => FOUR_BUCKETS[usize::from(rank)][usize::from(file % 4)],
        };
        Self {
            flip: 64 * side.index() as u8 + 8 * side.back_rank() + file_flip,
            has_transient: inputs > PIECE_INPUTS,
            first_feature: u16::from(bucket) * inputs as u16,
        }
    }

    /// The inputs of the pieces on their squares.
    #[inline(always)]
    pub fn placed(self, board: &Board) -> impl Iterator<Item = usize> {
        board.pieces().map(move |(square, piece)| self.input((piece, square)))
    }

    /// Those that any move may change, and that are cheaper to list than to follow. Only the
    /// mover's view has them, which halves their cost.
    #[inline(always)]
    pub fn transient(self, board: &Board, mut visit: impl FnMut(usize)) {
        if !self.has_transient || usize::from(self.flip / 64) != board.turn().index() {
            return;
        }
        for (order, colour) in [board.turn(), !board.turn()].into_iter().enumerate() {
            let first = usize::from(self.first_feature) + PIECE_INPUTS + order * TRANSIENT_PER_SIDE;
            let mut add = |kind: Kind, index: usize| {
                debug_assert!(index < kind.count);
                visit(first + kind.first + index);
            };
            board.for_each_threat(colour, |threat| {
                let pair = 6 * threat.victim.index() + threat.cheapest_attacker.index();
                add(THREATS, 2 * pair + usize::from(threat.is_defended));
            });
            board.for_each_mobility(colour, |role, squares| {
                let role = role.index() - Role::Knight.index();
                add(MOBILITIES, MOBILITY_STEPS * role + squares.min(MOBILITY_STEPS - 1));
            });
            let ring = board.king_ring(colour);
            let attack =
                2 * ring.attackers.min(RING_STEPS - 1) + usize::from(ring.has_queen_attack);
            add(KING_ATTACKS, RING_STEPS * attack + ring.weak_squares.min(RING_STEPS - 1));
            add(KING_FLIGHTS, ring.flights);
        }
    }

    #[inline(always)]
    pub fn input(self, (piece, square): Placement) -> usize {
        let input = (64 * piece.index() + square.ordinal()) ^ usize::from(self.flip);
        usize::from(self.first_feature) + input
    }
}
