//! Static exchange evaluation (SEE): what a run of captures on one square wins.

use super::{
    Board,
    piece_set::{PieceSet, Slot},
};
use crate::chess::types::{Colour, Move, Role, Square, geometry};

/// Exchanges only order and prune moves, so they keep the schoolbook values whatever the settings.
/// By [`Board::kind_at`].
const SEE_VALUES: [i32; 8] = [0, 100, 300, 300, 500, 900, 0, 0];

impl Role {
    pub const fn see_value(self) -> i32 {
        SEE_VALUES[1 + self.index()]
    }
}

impl Board {
    #[inline(always)]
    pub fn see_value_at(&self, square: Square) -> i32 {
        SEE_VALUES[self.kind_at(square)]
    }

    /// Whether a legal move wins at least `threshold` centipawns if both sides then capture on
    /// its destination, cheapest piece first, for as long as that pays. A piece that stays pinned
    /// to its king takes no part.
    #[inline(always)]
    pub fn see(&self, chess_move: Move, threshold: i32) -> bool {
        let (from, to) = (chess_move.from(), chess_move.to());
        let (mut gain, mut stake) = (self.see_value_at(to), self.see_value_at(from));
        if !chess_move.is_plain() {
            if chess_move.is_castling() {
                return threshold <= 0;
            }
            let pawn = Role::Pawn.see_value();
            stake = chess_move.promotion().map_or(pawn, Role::see_value);
            gain += if chess_move.is_en_passant() { pawn } else { stake - pawn };
        }
        if gain < threshold {
            return false;
        }
        let surplus = gain - stake - threshold;
        let enemy = self.army(!self.turn);
        let may_retake = self.attackers(to, !self.turn)
            | self.attackers(from, !self.turn) & enemy.sliding_along(geometry::alignment(from, to));
        let is_safe = (surplus >= 0) | may_retake.is_empty();
        // Even winning back a pawn that retakes may not be enough.
        let retakes = |pawn| !self.stays_pinned(!self.turn, pawn, to);
        let is_lost = || {
            surplus + Role::Pawn.see_value() < 0
                && (may_retake & enemy.with_role(Role::Pawn)).into_iter().any(retakes)
        };
        is_safe || !is_lost() && self.survives_recaptures(from, to, surplus)
    }

    /// Whether a piece is pinned to its king across the way to `target`, by a slider that an
    /// exchange there neither moves nor takes.
    #[inline(always)]
    fn stays_pinned(&self, colour: Colour, slot: Slot, target: Square) -> bool {
        let (army, enemy) = (self.army(colour), self.army(!colour));
        let (king, square) = (army.square(Slot::KING), army.square(slot));
        let in_line = self.attackers(square, !colour)
            & enemy.sliding_along(geometry::alignment(king, square))
            & !self.attackers(target, !colour);
        if in_line.is_empty() {
            return false;
        }
        let step = geometry::step_towards(king, square);
        let pins = |slider| geometry::step_towards(square, enemy.square(slider)) == step;
        geometry::step_towards(king, target) != step
            && in_line.into_iter().any(pins)
            && self.first_piece(king, step) == Some(square)
    }

    /// The rest of the exchange, in which the mover is `surplus` ahead if it loses the piece.
    #[inline(never)]
    fn survives_recaptures(&self, from: Square, to: Square, mut surplus: i32) -> bool {
        let mut attackers = Colour::ALL.map(|colour| self.attackers(to, colour));
        attackers[self.turn.index()] &= !PieceSet::of(self.cell(from).slot());
        self.uncover(&mut attackers, from, to);
        // `side` is behind, and loses the exchange unless it captures again.
        let mut side = !self.turn;
        while !attackers[side.index()].is_empty()
            && let Some((role, slot)) = self.army(side).cheapest(attackers[side.index()])
        {
            if self.stays_pinned(side, slot, to) {
                attackers[side.index()] ^= PieceSet::of(slot);
                continue;
            }
            surplus = -surplus - 1 - role.see_value();
            if surplus >= 0 && role != Role::King {
                return side == self.turn;
            }
            attackers[side.index()] ^= PieceSet::of(slot);
            self.uncover(&mut attackers, self.army(side).square(slot), to);
            if role == Role::King {
                return attackers[(!side).index()].is_empty() == (side == self.turn);
            }
            side = !side;
        }
        side != self.turn
    }

    /// Adds the slider, if any, that reaches `target` once the piece on `vacated` has gone.
    #[inline(always)]
    fn uncover(&self, attackers: &mut [PieceSet; 2], vacated: Square, target: Square) {
        let line = geometry::alignment(vacated, target);
        let behind = Colour::ALL.map(|colour| {
            self.attackers(vacated, colour)
                & self.army(colour).sliding_along(line)
                & !self.attackers(target, colour)
        });
        if (behind[0] | behind[1]).is_empty() {
            return;
        }
        let step = geometry::step_towards(vacated, target);
        for colour in Colour::ALL {
            for slot in behind[colour.index()] {
                if geometry::step_towards(self.army(colour).square(slot), vacated) == step {
                    attackers[colour.index()] |= PieceSet::of(slot);
                }
            }
        }
    }
}
