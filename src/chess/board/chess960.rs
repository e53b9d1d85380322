//! The starting arrays of Chess960.

use super::{Board, Setup};
use crate::chess::types::{Colour, Piece, Role, Square};

/// Which two of the five squares left by bishops and queen the knights take.
const KNIGHT_PLACES: [[usize; 2]; 10] =
    [[0, 1], [0, 2], [0, 3], [0, 4], [1, 2], [1, 3], [1, 4], [2, 3], [2, 4], [3, 4]];

/// The back rank with that number in Scharnagl's scheme, where 518 is the standard array.
fn back_rank(number: usize) -> Vec<Role> {
    let mut rank = vec![Role::Rook, Role::King, Role::Rook];
    for place in KNIGHT_PLACES[number / 96] {
        rank.insert(place, Role::Knight);
    }
    rank.insert(number / 16 % 6, Role::Queen);
    let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
    rank.insert(light.min(dark), Role::Bishop);
    rank.insert(light.max(dark), Role::Bishop);
    rank
}

impl Board {
    pub const CHESS960_ARRAYS: usize = 960;

    /// The start of a game with these numbered arrays for White and Black.
    pub fn chess960(arrays: [usize; 2]) -> Self {
        let mut setup = Setup::empty();
        for (colour, number) in Colour::ALL.into_iter().zip(arrays) {
            for (file, role) in (0..).zip(back_rank(number % Self::CHESS960_ARRAYS)) {
                let home = Square::new(file, colour.back_rank());
                let ahead = Square::new(file, colour.back_rank() ^ 1);
                setup.pieces[home.ordinal()] = Some(Piece::new(colour, role));
                setup.pieces[ahead.ordinal()] = Some(Piece::new(colour, Role::Pawn));
                if role == Role::Rook {
                    setup.castling_rooks.push(home);
                }
            }
        }
        setup.validate().expect("every starting array is playable")
    }
}
