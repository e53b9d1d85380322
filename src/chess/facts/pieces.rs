//! Which pieces are attacked, what they attack themselves, and how safe the kings are.

use fearless_simd::{Simd, prelude::*};

use super::{Facts, SquareSet};
use crate::chess::{
    board::piece_set::both_sides,
    types::{Colour, Role, Square},
};

/// An attack on a piece.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Threat {
    pub victim: Role,
    /// The cheapest: 0 for a pawn, 1 for a knight or bishop, 2 for a rook, and 3 for a queen or king.
    pub attacker: usize,
    /// 0 if there is none, 1 if there are fewer than attackers, and else 2.
    pub defenders: usize,
}

/// What a knight, bishop, rook or queen does.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Activity {
    pub role: Role,
    /// The squares that it attacks, but for those that its own side stands on or an enemy pawn attacks.
    pub mobility: usize,
    /// The squares that it attacks in the enemy king's zone.
    pub king_attacks: usize,
    /// No enemy pawn can ever attack a knight or bishop there. A rook or queen has no pawn of its
    /// own ahead of it.
    pub is_clear_of_pawns: bool,
}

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

    /// Visits each knight, bishop, rook and queen.
    #[inline(always)]
    pub fn for_each_activity(&self, mut visit: impl FnMut(Colour, Activity)) {
        let (mut officers, mut sets) = ([Default::default(); 2], [[SquareSet::default(); 4]; 2]);
        for colour in Colour::ALL {
            let (army, own, enemy) =
                (self.board.army(colour), self.side(colour), self.side(!colour));
            officers[colour.index()] = army.sliders | army.with_role(Role::Knight);
            sets[colour.index()] = [
                !(own.pieces | enemy.attacked_by_pawns),
                self.king_zone(!colour),
                !enemy.pawn_span,
                !own.pawns.filled(!colour),
            ];
        }
        for (colour, slot) in both_sides(officers) {
            let [open, zone, clear @ ..] = &sets[colour.index()];
            let square = self.board.army(colour).square(slot);
            let (_, role) = self.occupant(square);
            let attackers = self.attackers[colour.index()][slot.index() / 8];
            let reach = SquareSet::from_mask((attackers & 1 << (slot.index() % 8)).simd_ne(0));
            let is_heavy = role.index() >= Role::Rook.index();
            let activity = Activity {
                role,
                mobility: (reach & *open).len(),
                king_attacks: (reach & *zone).len(),
                is_clear_of_pawns: clear[usize::from(is_heavy)].contains(square),
            };
            visit(colour, activity);
        }
    }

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

    /// How many knights, bishops, rooks and queens have no defender.
    #[inline(always)]
    pub fn loose_officers(&self, colour: Colour) -> usize {
        let (own, king) = (self.side(colour), SquareSet::of(self.board.king(colour)));
        (own.pieces & !(own.pawns | king | own.attacked)).len()
    }

    /// The king's ring, and the squares in front of that.
    #[inline(always)]
    fn king_zone(&self, colour: Colour) -> SquareSet {
        let ring = self.side(colour).ring;
        ring | ring.forward(colour)
    }

    /// The piece on a square that has one.
    #[inline(always)]
    fn occupant(&self, square: Square) -> (Colour, Role) {
        let code = self.board.code_at(square);
        (Colour::from_low_bit(code as u8), Role::ALL[code / 2 - 1])
    }
}
