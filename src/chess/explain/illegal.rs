//! The ways to break the rules, and how to say each to a person.

use std::fmt;

use crate::chess::{
    board::Board,
    game::Outcome,
    types::{Colour, Role, Square},
};

/// A piece on its square, as a sentence names it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Placed(pub Role, pub Square);

impl Board {
    pub fn placed(&self, square: Square) -> Option<Placed> {
        self.role_at(square).map(|role| Placed(role, square))
    }
}

impl fmt::Display for Placed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the {} on {}", self.0, self.1)
    }
}

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum Illegal {
    #[error("there is no piece on {0}")]
    EmptySquare(Square),
    #[error("{piece} is {}'s, and it is {turn}'s turn", !*.turn)]
    WrongSide { piece: Placed, turn: Colour },
    #[error("{0} has to go to another square")]
    NoMovement(Placed),
    #[error("{piece} cannot reach {to}: {}", how_it_moves(.piece.0))]
    NotItsMove { piece: Placed, to: Square },
    #[error("{piece} cannot reach {to}: {blocker} is in the way")]
    Blocked { piece: Placed, to: Square, blocker: Placed },
    #[error("{piece} cannot take {victim}, which is on its own side")]
    OwnPiece { piece: Placed, victim: Placed },

    #[error("the pawn on {from} cannot go to {to}: a pawn never moves backward")]
    PawnBackward { from: Square, to: Square },
    #[error("the pawn on {from} cannot take {victim}: a pawn captures only diagonally")]
    PawnCapturesStraight { from: Square, victim: Placed },
    #[error("the pawn on {from} cannot go to {to}: a pawn steps two only from its starting rank")]
    PawnDoubleStep { from: Square, to: Square },
    #[error("the pawn on {from} goes diagonally only to capture, and {to} is empty")]
    PawnNothingToTake { from: Square, to: Square },
    #[error("the right to take the pawn on {0} en passant has lapsed: it lasts for one move only")]
    EnPassantLapsed(Square),
    #[error("the pawn on {0} cannot be taken en passant: it has not just stepped two squares")]
    NoEnPassant(Square),
    #[error("a pawn that reaches {0} must become a queen, rook, bishop or knight: say which")]
    MissingPromotion(Square),
    #[error("a pawn may become a queen, rook, bishop or knight, but not a {0}")]
    WrongPromotion(Role),
    #[error("{piece} cannot promote on {to}: only a pawn does, and only on the last rank")]
    NeedlessPromotion { piece: Placed, to: Square },

    #[error("{piece} is pinned: moving it would expose the king on {king} to {attacker}")]
    Pinned { piece: Placed, king: Square, attacker: Placed },
    #[error("taking en passant would expose the king on {king} to {attacker}")]
    EnPassantExposes { king: Square, attacker: Placed },
    #[error("the king on {king} is in check from {attacker}, and this move leaves it in check")]
    UnansweredCheck { king: Square, attacker: Placed },
    #[error("the king would be in check on {to}, from {attacker}")]
    IntoCheck { to: Square, attacker: Placed },

    #[error("cannot castle: {0}")]
    Castling(NoCastling),

    #[error("{turn} has no {role}{place}")]
    NoSuchPiece { turn: Colour, role: Role, place: String },
    #[error("no {role} of {turn}'s can reach {to}: {}", how_it_moves(*.role))]
    NoneReaches { turn: Colour, role: Role, to: Square },
    #[error("there is nothing to take on {0}")]
    NothingToTake(Square),
    #[error("the king steps only one square; to castle, type O-O or O-O-O")]
    KingLeap,
    #[error("it could mean {}", .0.join(" or "))]
    Ambiguous(Vec<String>),
    #[error("the game is over. {0}")]
    GameOver(Outcome),
}

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum NoCastling {
    #[error("the king has moved")]
    KingMoved,
    #[error("the rook has moved from {0}")]
    RookMoved(Square),
    #[error("the rook on {0} has moved before")]
    RookHasMoved(Square),
    #[error("the rook on {0} has been taken")]
    RookTaken(Square),
    #[error("there is no rook on that side of the king")]
    NoRook,
    /// A FEN records that the right is gone, but not why.
    #[error("the right is gone, so the king or the rook on {0} has moved")]
    NoRight(Square),
    #[error("{0} is in the way")]
    Obstacle(Placed),
    #[error("the king is in check from {0}")]
    InCheck(Placed),
    #[error("the king would cross {0}, which {1} attacks")]
    CrossesAttack(Square, Placed),
    #[error("the king would land on {0}, which {1} attacks")]
    LandsInCheck(Square, Placed),
}

fn how_it_moves(role: Role) -> &'static str {
    match role {
        Role::Pawn => {
            "a pawn steps one square ahead, or two from its starting rank, and captures one square diagonally ahead"
        }
        Role::Knight => "a knight moves one square one way and two at right angles",
        Role::Bishop => "a bishop moves diagonally",
        Role::Rook => "a rook moves along ranks and files",
        Role::Queen => "a queen moves along ranks, files and diagonals",
        Role::King => "a king steps one square",
    }
}
