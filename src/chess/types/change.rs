//! What a move does to the pieces.

use super::{Piece, Square};

/// A piece and the square that it leaves or reaches.
pub type Placement = (Piece, Square);

/// The pieces that a move takes off and puts on. In a promotion, `to` holds the new piece.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Change {
    Step {
        from: Placement,
        to: Placement,
    },
    Capture {
        from: Placement,
        to: Placement,
        victim: Placement,
    },
    /// The king first, then the rook.
    Castling {
        from: [Placement; 2],
        to: [Placement; 2],
    },
}

impl Change {
    /// The piece that has moved, where it now stands; in castling, the king.
    #[inline(always)]
    pub fn arrival(self) -> Placement {
        let (Self::Step { to, .. } | Self::Capture { to, .. } | Self::Castling { to: [to, _], .. }) =
            self;
        to
    }
}
