//! Dead positions behind a wall of pawns, in which nothing can ever be taken, promoted or checked.

use super::Board;
use crate::chess::types::{
    Colour, Piece, Role, Square,
    geometry::{DIAGONAL_STEPS, EAST, KING_STEPS, forward},
};

/// No fewer pawns of one side can close the board to a king.
const LEAST_WALL_PAWNS: usize = 3;

impl Board {
    /// Only kings and bishops can be shut in like that.
    #[inline(always)]
    pub fn is_dead_blockade(&self) -> bool {
        let others = |colour| {
            let army = self.army(colour);
            army.with_role(Role::Knight) | army.with_role(Role::Rook) | army.with_role(Role::Queen)
        };
        (others(Colour::White) | others(Colour::Black)).is_empty()
            && Colour::ALL.iter().all(|&side| self.count(side, Role::Pawn) >= LEAST_WALL_PAWNS)
            && self.is_walled()
    }

    #[inline(never)]
    fn is_walled(&self) -> bool {
        let is_stuck = |(square, pawn): (Square, Piece)| {
            self.role_at(square.wrapping_step(forward(pawn.colour()))) == Some(Role::Pawn)
                && !self.is_attacked_by_pawn(square, !pawn.colour())
        };
        let mut pawns = self.pieces().filter(|(_, piece)| piece.role() == Role::Pawn);
        self.en_passant.is_none()
            && pawns.all(is_stuck)
            && self.territory(Colour::White).zip(self.territory(Colour::Black)).is_some_and(
                |(white, black)| white.into_iter().zip(black).all(|(own, other)| !(own && other)),
            )
    }

    /// The squares that a side's king and bishops can get to while the pawns stand still. None if
    /// one of them can take a pawn, or be taken by one.
    fn territory(&self, side: Colour) -> Option<[bool; 64]> {
        let mut territory = [false; 64];
        let roamers =
            self.pieces().filter(|(_, it)| it.colour() == side && it.role() != Role::Pawn);
        for (start, piece) in roamers {
            let is_king = piece.role() == Role::King;
            let steps = if is_king { &KING_STEPS[..] } else { &DIAGONAL_STEPS };
            let (mut seen, mut open) = ([false; 64], vec![start]);
            while let Some(square) = open.pop() {
                let pawn = self.piece_at(square).filter(|it| it.role() == Role::Pawn);
                let is_guarded = self.is_attacked_by_pawn(square, !side);
                if std::mem::replace(&mut seen[square.ordinal()], true)
                    || pawn.is_some_and(|pawn| pawn.colour() == side)
                    || is_king && is_guarded && square != start
                {
                    continue;
                }
                if pawn.is_some() || is_guarded {
                    return None;
                }
                territory[square.ordinal()] = true;
                open.extend(steps.iter().filter_map(|&step| square.step(step)));
            }
        }
        Some(territory)
    }

    fn is_attacked_by_pawn(&self, square: Square, by: Colour) -> bool {
        let mut origins = [EAST, -EAST].into_iter().filter_map(|it| square.step(it - forward(by)));
        origins.any(|origin| self.piece_at(origin) == Some(Piece::new(by, Role::Pawn)))
    }
}
