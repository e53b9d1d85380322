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

    /// The pieces that are put on.
    #[inline(always)]
    pub fn arrivals(&self) -> impl Iterator<Item = Placement> + use<> {
        let rook = if let Self::Castling { to: [_, rook], .. } = *self { Some(rook) } else { None };
        std::iter::once(self.arrival()).chain(rook)
    }

    /// The pieces that are taken off.
    #[inline(always)]
    pub fn departures(&self) -> impl Iterator<Item = Placement> + use<> {
        let (first, second) = match *self {
            Self::Step { from, .. } => (from, None),
            Self::Capture { from, victim, .. } => (from, Some(victim)),
            Self::Castling { from: [king, rook], .. } => (king, Some(rook)),
        };
        std::iter::once(first).chain(second)
    }
}
