//! The indices of a move in the history tables.

use fearless_simd::{Simd, prelude::*};

use crate::chess::{Board, Colour, FEATURE_LANES, Move, MoveFeatures, Piece};

/// A move as the piece and its destination.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct PieceTo(u16);

impl PieceTo {
    /// Room for each piece code and for the default, which stands for no move.
    pub const COUNT: usize = 64 * (Piece::COUNT + 2);

    #[inline(always)]
    pub fn of(board: &Board, chess_move: Move) -> Self {
        Self((board.code_at(chess_move.from()) * 64 + chess_move.to().ordinal()) as u16)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The moves of the last six plies, the latest in the low bits.
#[derive(Clone, Copy, Default)]
pub struct RecentMoves(u64);

impl RecentMoves {
    const MOVE_BITS: u32 = PieceTo::COUNT.next_power_of_two().ilog2();

    #[inline(always)]
    pub fn after(self, piece_to: PieceTo) -> Self {
        Self(self.0 << Self::MOVE_BITS | u64::from(piece_to.0))
    }

    /// The last move is one ply ago.
    #[inline(always)]
    pub fn ago(self, plies: u32) -> PieceTo {
        debug_assert!(plies * Self::MOVE_BITS <= u64::BITS);
        PieceTo((self.0 >> ((plies - 1) * Self::MOVE_BITS)) as u16 % (1 << Self::MOVE_BITS))
    }
}

/// A quiet move's history indices, which outlive the board that they were read from.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct QuietMove {
    pub butterfly: u16,
    pub piece_to: PieceTo,
}

impl QuietMove {
    #[inline(always)]
    pub fn of(board: &Board, chess_move: Move) -> Self {
        let (from, to) = (chess_move.from(), chess_move.to());
        let attacked = |square| usize::from(board.is_attacked(square, !board.turn()));
        let group = 4 * board.turn().index() + 2 * attacked(from) + attacked(to);
        let butterfly = (group * 64 + from.ordinal()) * 64 + to.ordinal();
        Self { butterfly: butterfly as u16, piece_to: PieceTo::of(board, chess_move) }
    }
}

/// [`QuietMove::of`] for many moves at once.
pub struct QuietMoves {
    butterflies: [u16; FEATURE_LANES],
    piece_tos: [u16; FEATURE_LANES],
}

impl QuietMoves {
    #[inline(always)]
    pub fn of<S: Simd>(turn: Colour, features: &MoveFeatures<S>) -> Self {
        let mut indices = (features.from + 4 * 64 * turn.index() as u16) * 64 + features.to;
        indices = features.is_from_attacked.select(indices + 2 * 64 * 64, indices);
        indices = features.is_to_attacked.select(indices + 64 * 64, indices);
        Self { butterflies: indices.into(), piece_tos: (features.codes * 64 + features.to).into() }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> QuietMove {
        QuietMove { butterfly: self.butterflies[lane], piece_to: PieceTo(self.piece_tos[lane]) }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use proptest::prelude::*;

    use super::*;
    use crate::chess::tests::{games, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn indices_found_in_vectors_are_those_of_one_move_at_a_time(game in games()) {
            let board = game.board();
            for moves in board.legal_moves().chunks(FEATURE_LANES) {
                let all = dispatch!(Level::new(), simd => QuietMoves::of(board.turn(), &board.move_features(simd, moves)));
                for (lane, &each) in moves.iter().enumerate() {
                    prop_assert_eq!(all.get(lane), QuietMove::of(board, each));
                }
            }
        }
    }
}
