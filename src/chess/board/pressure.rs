//! What the attack map says of a position: threats, mobility and the safety of the kings. These
//! are bare facts, and what they are worth is left to the network.

use super::{Board, piece_set::PieceSet};
use crate::chess::types::{Colour, Role, geometry::KING_STEPS};
use crate::io::processor::baseline_simd;

/// An attack on a piece.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Threat {
    pub victim: Role,
    pub cheapest_attacker: Role,
    pub is_defended: bool,
}

/// The squares next to a king.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct KingRing {
    /// The enemy pieces that attack any of them.
    pub attackers: usize,
    pub has_queen_attack: bool,
    /// Those that are attacked, and defended by the king alone.
    pub weak_squares: usize,
    /// Those that are empty and not attacked.
    pub flights: usize,
}

impl Board {
    /// Visits each attacked piece of `colour`.
    #[inline(always)]
    pub fn for_each_threat(&self, colour: Colour, mut visit: impl FnMut(Threat)) {
        let enemy = self.army(!colour);
        for square in self.attacked_pieces(baseline_simd(), colour) {
            let attackers = self.attackers(square, !colour);
            let mut roles = 0_u32;
            for (index, &pieces) in enemy.roles.iter().enumerate() {
                roles |= u32::from(!(attackers & pieces).is_empty()) << index;
            }
            visit(Threat {
                victim: Role::ALL[self.code_at(square) / 2 - 1],
                cheapest_attacker: Role::ALL[roles.trailing_zeros() as usize],
                is_defended: self.is_attacked(square, colour),
            });
        }
    }

    /// Visits each knight, bishop, rook and queen of `colour`, with the number of squares that it
    /// attacks, leaving out those that its own side stands on or an enemy pawn attacks.
    #[inline(always)]
    pub fn for_each_mobility(&self, colour: Colour, mut visit: impl FnMut(Role, usize)) {
        let (army, enemy_pawns) = (self.army(colour), self.army(!colour).with_role(Role::Pawn));
        let pieces = army.sliders | army.with_role(Role::Knight);
        if pieces.is_empty() {
            return;
        }
        // Free of branches, so that both loops over the squares become a few vector operations.
        let mut reach = [0_u16; 64];
        for (rank, reach) in (0..8).zip(reach.as_chunks_mut::<8>().0) {
            let (own, enemy) = (self.attacks.rank(rank, colour), self.attacks.rank(rank, !colour));
            let cells = self.cells.rank(rank);
            for file in 0..8 {
                let code = u16::from(cells[file].code());
                let is_own = (code != 0) & (code & 1 == colour.index() as u16);
                let is_open = !is_own & (enemy[file] & enemy_pawns).is_empty();
                reach[file] = own[file].bits() & 0_u16.wrapping_sub(is_open.into());
            }
        }
        for slot in pieces {
            let (bit, mut count) = (PieceSet::of(slot).bits(), 0_u16);
            for attackers in &reach {
                count += u16::from(attackers & bit != 0);
            }
            visit(Role::ALL[self.code_at(army.square(slot)) / 2 - 1], count.into());
        }
    }

    #[inline(always)]
    pub fn king_ring(&self, colour: Colour) -> KingRing {
        let king = self.king(colour);
        let (mut all, mut weak_squares, mut flights) = (PieceSet::EMPTY, 0, 0);
        for step in KING_STEPS {
            let square = king.wrapping_step(step);

            let on_board = if king.step(step).is_some() { PieceSet::FULL } else { PieceSet::EMPTY };
            let attackers = self.attackers(square, !colour) & on_board;
            let is_undefended = self.attackers(square, colour) == PieceSet::KING;
            all |= attackers;
            weak_squares += usize::from(!attackers.is_empty() & is_undefended);
            flights += usize::from(attackers.is_empty() & self.cells.beside(king, step).is_empty());
        }
        let has_queen_attack = !(all & self.army(!colour).with_role(Role::Queen)).is_empty();
        KingRing { attackers: all.len(), has_queen_attack, weak_squares, flights }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threats_mobility_and_the_king_ring_are_read_from_the_attack_map() {
        let board = Board::from_fen("6k1/5ppp/8/2n3NQ/1P6/8/8/R3K3 b - -").unwrap();
        let (mut threats, mut mobilities) = (Vec::new(), Vec::new());
        board.for_each_threat(Colour::Black, |threat| {
            threats.push((threat.victim, threat.cheapest_attacker, threat.is_defended));
        });
        let pawn = (Role::Pawn, Role::Knight, true);
        assert_eq!(threats, [(Role::Knight, Role::Pawn, false), pawn, pawn]);
        board.for_each_mobility(Colour::White, |role, squares| mobilities.push((role, squares)));
        assert_eq!(mobilities, [(Role::Queen, 10), (Role::Rook, 10), (Role::Knight, 5)]);
        let ring = KingRing { attackers: 2, has_queen_attack: true, weak_squares: 2, flights: 2 };
        assert_eq!(board.king_ring(Colour::Black), ring);
    }
}
