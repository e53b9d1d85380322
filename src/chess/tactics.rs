//! What a piece threatens, for those who put a position into words.

use super::{
    board::Board,
    explain::illegal::Placed,
    types::{Square, geometry},
};

impl Board {
    /// The enemy pieces that the piece on `square` attacks, the king and the dearest first.
    pub fn targets_of(&self, square: Square) -> Vec<Placed> {
        let Some(attacker) = self.piece_at(square) else { return Vec::new() };
        let (side, slot) = (attacker.colour(), self.cell(square).slot());
        let mut targets: Vec<_> = self
            .pieces()
            .filter(|&(at, piece)| {
                piece.colour() != side && self.attackers(at, side).contains(slot)
            })
            .map(|(at, piece)| Placed(piece.role(), at))
            .collect();
        targets.sort_by_key(|&Placed(role, at)| (std::cmp::Reverse(role), at.ordinal()));
        targets
    }

    /// The enemy piece that a slider on `square` would attack if its `target` stepped aside.
    pub fn shielded_by(&self, target: Square, square: Square) -> Option<Placed> {
        let slider = self.piece_at(square).filter(|piece| piece.role().slides())?;
        let behind = self.first_piece(target, geometry::step_towards(square, target))?;
        self.placed(behind).filter(|_| {
            self.piece_at(behind).is_some_and(|piece| piece.colour() != slider.colour())
        })
    }
}
