//! What castling needs of the board, for any starting array.

use super::Board;
use crate::chess::types::{Colour, STANDARD_KING_FILE, Square, Wing, geometry::EAST};

impl Board {
    /// Whether some castling right is one that standard chess cannot have.
    pub fn needs_chess960(&self) -> bool {
        self.castling_rooks().any(|rook| {
            let owner = if rook.rank() == 0 { Colour::White } else { Colour::Black };
            self.king(owner).file() != STANDARD_KING_FILE || ![0, 7].contains(&rook.file())
        })
    }

    /// A third piece on a square that the king or the rook needs.
    #[inline(always)]
    pub(in crate::chess) fn castling_obstacle(&self, king: Square, rook: Square) -> Option<Square> {
        // The two destinations are neighbours, so the two paths join into one stretch.
        let (wing, rank) = (Wing::of(king, rook), king.rank());
        let (king_destination, rook_destination) =
            (wing.king_destination(rank), wing.rook_destination(rank));
        let (first, last) = match wing {
            Wing::King => (king.min(rook_destination), rook.max(king_destination)),
            Wing::Queen => (rook.min(king_destination), king.max(rook_destination)),
        };
        (first.bits()..=last.bits())
            .map(Square::from_bits)
            .find(|&square| !self.cell(square).is_empty() && square != king && square != rook)
    }

    /// The first attacked square that the king stands on, crosses or lands on.
    pub(in crate::chess) fn castling_danger(&self, king: Square, rook: Square) -> Option<Square> {
        let destination = Wing::of(king, rook).king_destination(king.rank());
        let step = if destination > king { EAST } else { -EAST };
        let mut square = king;
        while !self.is_attacked(square, !self.turn) {
            if square == destination {
                return None;
            }
            square = square.wrapping_step(step);
        }
        Some(square)
    }
}
