//! Moves backwards, for retrograde analysis.

use crate::chess::{
    board::Board,
    types::{
        PAWN_START_RANK, Role, Square,
        geometry::{DIAGONAL_STEPS, KING_STEPS, KNIGHT_STEPS, STRAIGHT_STEPS, forward},
    },
};

impl Board {
    /// Visits the squares that the piece on `square` can have come from without a capture, promotion
    /// or castling. Whether the position before that was legal is not asked.
    pub fn for_each_origin(&self, square: Square, mut visit: impl FnMut(Square)) {
        let Some(piece) = self.piece_at(square) else { return };
        let (steps, reach) = match piece.role() {
            Role::Pawn => {
                let advance = square.relative_rank(piece.colour()) - PAWN_START_RANK;
                (&[-forward(piece.colour())][..], if advance == 2 { 2 } else { advance.min(1) })
            }
            Role::Knight => (&KNIGHT_STEPS[..], 1),
            Role::Bishop => (&DIAGONAL_STEPS[..], u8::MAX),
            Role::Rook => (&STRAIGHT_STEPS[..], u8::MAX),
            Role::Queen => (&KING_STEPS[..], u8::MAX),
            Role::King => (&KING_STEPS[..], 1),
        };
        for &step in steps {
            let ray = square.ray(step).take(reach.into());
            ray.take_while(|&origin| self.piece_at(origin).is_none()).for_each(&mut visit);
        }
    }
}
