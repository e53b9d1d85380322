//! Which pieces are attacked, and what they attack themselves.

use fearless_simd::Simd;

use super::{Facts, SquareSet};
use crate::chess::types::{Colour, Role, Square};

/// An attack on a piece.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Threat {
    pub victim: Role,
    /// The cheapest: 0 for a pawn, 1 for a knight or bishop, 2 for a rook, and 3 for a queen or king.
    pub attacker: usize,
    /// 0 if there is none, 1 if there are fewer than attackers, and else 2.
    pub defenders: usize,
}

/// What one side's knights do together, or its bishops, its rooks or its queens.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Activity {
    /// The squares that they attack, but for those that their side stands on or an enemy pawn attacks.
    pub mobility: usize,
    /// The squares that they attack in the enemy king's zone.
    pub king_attacks: usize,
}

impl<S: Simd> Facts<'_, S> {
    /// Visits each attacked piece.
    #[inline(always)]
    pub fn for_each_threat(&self, mut visit: impl FnMut(Colour, Threat)) {
        let (board, [white, black]) = (self.board, self.sides);
        for square in (white.pieces & black.attacked | black.pieces & white.attacked).squares() {
            let (colour, victim) = self.occupant(square);
            let (attackers, enemy) = (board.attackers(square, !colour), board.army(!colour));
            let pawns = enemy.with_role(Role::Pawn);
            let minors = pawns | enemy.with_role(Role::Knight) | enemy.with_role(Role::Bishop);
            let rooks = minors | enemy.with_role(Role::Rook);
            let lacks = |cheap| usize::from((attackers & cheap).is_empty());
            let defenders = board.attackers(square, colour).len();
            let threat = Threat {
                victim,
                attacker: lacks(pawns) + lacks(minors) + lacks(rooks),
                defenders: usize::from(defenders > 0) + usize::from(defenders >= attackers.len()),
            };
            visit(colour, threat);
        }
    }

    /// How many knights, bishops, rooks and queens.
    #[inline(always)]
    pub fn minors_and_majors(&self, colour: Colour) -> usize {
        let own = self.side(colour);
        (own.pieces & !own.pawns).len() - 1
    }

    #[inline(always)]
    pub fn activity(&self, colour: Colour, role: Role) -> Activity {
        let (own, enemy) = (self.side(colour), self.side(!colour));
        let reach = own.reaches[role.index() - Role::Knight.index()];
        Activity {
            mobility: (reach & !(own.pieces | enemy.attacked_by_pawns)).len(),
            king_attacks: (reach & self.king_zone(!colour)).len(),
        }
    }

    /// How many knights, bishops, rooks and queens have no defender.
    #[inline(always)]
    pub fn loose_minors_and_majors(&self, colour: Colour) -> usize {
        let (own, king) = (self.side(colour), SquareSet::of(self.board.king(colour)));
        (own.pieces & !(own.pawns | king | own.attacked)).len()
    }

    /// The piece on a square that has one.
    #[inline(always)]
    fn occupant(&self, square: Square) -> (Colour, Role) {
        let code = self.board.code_at(square);
        (Colour::from_low_bit(code as u8), Role::ALL[code / 2 - 1])
    }
}
