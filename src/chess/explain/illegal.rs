//! The ways to break the rules.

use crate::chess::{
    board::Board,
    game::Outcome,
    types::{Colour, Move, Role, Square},
};

/// A piece on its square, as a sentence names it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Placed(pub Role, pub Square);

impl Board {
    pub fn placed(&self, square: Square) -> Option<Placed> {
        self.role_at(square).map(|role| Placed(role, square))
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Illegal {
    EmptySquare(Square),
    WrongSide { piece: Placed, turn: Colour },
    NoMovement(Placed),
    NotItsMove { piece: Placed, to: Square },
    Blocked { piece: Placed, to: Square, blocker: Placed },
    OwnPiece { piece: Placed, victim: Placed },

    PawnBackward { from: Square, to: Square },
    PawnCapturesStraight { from: Square, victim: Placed },
    PawnDoubleStep { from: Square, to: Square },
    PawnNothingToTake { from: Square, to: Square },
    EnPassantLapsed(Square),
    NoEnPassant(Square),
    MissingPromotion(Square),
    WrongPromotion(Role),
    NeedlessPromotion { piece: Placed, to: Square },

    Pinned { piece: Placed, king: Square, attacker: Placed },
    EnPassantExposes { king: Square, attacker: Placed },
    UnansweredCheck { king: Square, attacker: Placed },
    IntoCheck { to: Square, attacker: Placed },

    Castling(NoCastling),

    NoSuchPiece { turn: Colour, role: Role, file: Option<u8>, rank: Option<u8> },
    NoneReaches { turn: Colour, role: Role, to: Square },
    NothingToTake(Square),
    KingLeap,
    Ambiguous(Vec<(Role, Move)>),
    GameOver(Outcome),
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum NoCastling {
    KingMoved,
    RookMoved(Square),
    RookHasMoved(Square),
    RookTaken(Square),
    NoRook,
    /// A FEN records that the right is gone, but not why.
    NoRight(Square),
    Obstacle(Placed),
    InCheck(Placed),
    CrossesAttack(Square, Placed),
    LandsInCheck(Square, Placed),
}
