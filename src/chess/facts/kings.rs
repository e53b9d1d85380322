//! How safe the kings are, and how near to the pawns.

use fearless_simd::{Simd, prelude::*};

use super::{Facts, SquareSet};
use crate::chess::types::{Colour, Role};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct KingSafety {
    /// The squares next to the king that are attacked, and that only it defends.
    pub weak_squares: usize,
    /// Those that are empty and not attacked.
    pub flights: usize,
    /// Its own pawns in its zone.
    pub shelter: usize,
    /// Of its file and those beside it, the ones with no such pawn level with it or ahead.
    pub open_files: usize,
}

/// The checks that one side could give on its next move.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Checks {
    /// Whether a knight has one on a square with no defender, or with only the king against two
    /// kinds of attacker. The same for a bishop, a rook and a queen.
    pub are_safe: [bool; 4],
    /// Whether any has one on another square.
    pub has_unsafe: bool,
    /// The attacked squares of the enemy king's ring.
    pub ring_attacks: usize,
}

impl<S: Simd> Facts<'_, S> {
    #[inline(always)]
    pub fn king_safety(&self, colour: Colour) -> KingSafety {
        let (own, enemy) = (self.side(colour), self.side(!colour));
        let king = SquareSet::of(self.board.king(colour));
        KingSafety {
            weak_squares: (own.ring & !king & enemy.attacked & !own.guarded).len(),
            flights: (own.ring & !(own.pieces | enemy.pieces | enemy.attacked)).len(),
            shelter: (self.king_zone(colour) & own.pawns).len(),
            open_files: ((king | king.beside()) & !own.pawns.filled(!colour)).len(),
        }
    }

    #[inline(always)]
    pub fn checks_by(&self, colour: Colour) -> Checks {
        let (own, enemy) = (self.side(colour), self.side(!colour));
        let (mut once, mut twice) = (own.attacked_by_pawns | own.ring, SquareSet::default());
        for reach in own.reaches {
            (once, twice) = (once | reach, twice | once & reach);
        }
        let safe = !enemy.attacked | twice & !enemy.guarded;
        let roles = self.board.checking_roles(self.simd, colour);
        let (mut are_safe, mut all) = ([false; 4], SquareSet::default());
        for (index, role) in Role::MINORS_AND_MAJORS.into_iter().enumerate() {
            let checking = SquareSet::from_mask((roles & 1 << role.index()).simd_ne(0));
            let checks = checking & own.reaches[index] & !own.pieces;
            are_safe[index] = !(checks & safe).is_empty();
            all = all | checks;
        }
        Checks {
            are_safe,
            has_unsafe: !(all & !safe).is_empty(),
            ring_attacks: (enemy.ring & own.attacked).len(),
        }
    }

    /// How far the king is from its nearest pawn, and from the enemy's: from 1 to at most 5.
    #[inline(always)]
    pub fn king_to_pawns(&self, colour: Colour) -> [usize; 2] {
        let king = self.board.king(colour);
        [self.side(colour).pawns.distance_from(king), self.side(!colour).pawns.distance_from(king)]
    }

    /// The king's ring, and the squares in front of that.
    #[inline(always)]
    pub(super) fn king_zone(&self, colour: Colour) -> SquareSet {
        let ring = self.side(colour).ring;
        ring | ring.forward(colour)
    }
}
