//! Static exchange evaluation: what a run of captures on one square wins.

use super::{Board, piece_set::PieceSet};
use crate::chess::types::{
    Colour, Move, Role, Square,
    geometry::{self, Alignment},
};

/// Exchanges only order and prune moves, so they keep the schoolbook values whatever the settings.
const SEE_VALUES: [i32; 6] = [100, 300, 300, 500, 900, 0];

impl Role {
    pub const fn see_value(self) -> i32 {
        SEE_VALUES[self.index()]
    }
}

impl Board {
    /// Whether a legal move wins at least `threshold` centipawns if both sides then capture on
    /// its destination, cheapest piece first, for as long as that pays. Pins are ignored.
    pub fn see(&self, chess_move: Move, threshold: i32) -> bool {
        if chess_move.is_castling() {
            return threshold <= 0;
        }
        let (from, to) = (chess_move.from(), chess_move.to());
        let role = self.mover(chess_move).role();
        let arriving = chess_move.promotion().unwrap_or(role);
        let captured = self.victim(chess_move).map_or(0, Role::see_value);
        let mut surplus = captured + arriving.see_value() - role.see_value() - threshold;
        if surplus < 0 {
            return false;
        }
        surplus -= arriving.see_value();
        if surplus >= 0 {
            return true;
        }

        let mut attackers = Colour::ALL.map(|colour| self.attackers(to, colour));
        attackers[self.turn.index()] &= !PieceSet::of(self.cell(from).slot());
        self.uncover(&mut attackers, from, to);
        // `side` is behind, and loses the exchange unless it captures again.
        let mut side = !self.turn;
        while let Some((role, square)) = self.take_cheapest(&mut attackers[side.index()], side) {
            self.uncover(&mut attackers, square, to);
            if role == Role::King && !attackers[(!side).index()].is_empty() {
                break;
            }
            side = !side;
            surplus = -surplus - 1 - role.see_value();
            if surplus >= 0 {
                break;
            }
        }
        side != self.turn
    }

    fn take_cheapest(&self, attackers: &mut PieceSet, side: Colour) -> Option<(Role, Square)> {
        attackers.first()?;
        let army = self.army(side);
        let (role, slot) = Role::ALL
            .into_iter()
            .find_map(|role| Some((role, (*attackers & army.with_role(role)).first()?)))?;
        *attackers ^= PieceSet::of(slot);
        Some((role, army.square(slot)))
    }

    /// Adds the slider, if any, that reaches `target` once the piece on `vacated` has gone.
    #[inline]
    fn uncover(&self, attackers: &mut [PieceSet; 2], vacated: Square, target: Square) {
        if geometry::alignment(vacated, target) == Alignment::None {
            return;
        }
        let step = geometry::step_towards(vacated, target);
        for colour in Colour::ALL {
            let army = self.army(colour);
            for slot in self.attackers(vacated, colour) & army.sliders {
                if geometry::step_towards(army.square(slot), vacated) == step {
                    attackers[colour.index()] |= PieceSet::of(slot);
                }
            }
        }
    }
}
