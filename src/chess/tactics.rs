//! What a piece threatens, for those who put a position into words.

use super::{
    board::Board,
    explain::illegal::Placed,
    types::{Colour, Piece, Role, Square, geometry},
};

impl Role {
    /// Whether it is worth more. A bishop is worth a knight, and the king more than all.
    pub fn outranks(self, other: Self) -> bool {
        other != Self::King && (self == Self::King || self.see_value() > other.see_value())
    }
}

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

    /// The pieces of `side` that attack or guard a square.
    pub fn attackers_of(&self, square: Square, side: Colour) -> impl Iterator<Item = Placed> {
        let slots = self.attackers(square, side).into_iter();
        slots.filter_map(move |slot| self.placed(self.army(side).square(slot)))
    }

    /// Whether the piece on `from` attacks or guards `to`.
    pub fn reaches(&self, from: Square, to: Square) -> bool {
        let slot = self.cell(from).slot();
        self.piece_at(from).is_some_and(|piece| self.attackers(to, piece.colour()).contains(slot))
    }

    /// The slider that holds the piece on `square` before a dearer one, and that dearer one.
    pub fn pin_on(&self, square: Square) -> Option<(Placed, Placed)> {
        let piece = self.piece_at(square)?;
        let pins = self.attackers_of(square, !piece.colour());
        pins.filter_map(|by| Some((by, self.shielded_by(square, by.1)?)))
            .filter(|(_, behind)| behind.0.outranks(piece.role()))
            .max_by_key(|(_, behind)| behind.0)
    }

    /// The position if the side to move could pass; none in check.
    pub fn passed(&self) -> Option<Self> {
        (!self.in_check()).then(|| self.after_null_move())
    }

    /// Whether a pawn stands there that no enemy pawn can block or take on its way.
    pub fn has_passed_pawn(&self, square: Square) -> bool {
        self.piece_at(square).filter(|piece| piece.role() == Role::Pawn).is_some_and(|pawn| {
            let rank = |square: Square| square.relative_rank(pawn.colour());
            let mut enemies = self.squares_of(Piece::new(!pawn.colour(), Role::Pawn));
            enemies.all(|it| it.file().abs_diff(square.file()) > 1 || rank(it) <= rank(square))
        })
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
