//! The topics under which the rules are taught, and which of them an illegal move breaks.

use super::illegal::{Illegal, Placed};
use crate::chess::{game::Outcome, types::Role};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Topic {
    Setup,
    Piece(Role),
    Check,
    Mate,
    Draws,
    Promotion,
    Castling,
    EnPassant,
    Notation,
}

impl Topic {
    /// In the order in which a beginner should read them.
    pub const ALL: [Self; 14] = [
        Self::Setup,
        Self::Piece(Role::King),
        Self::Piece(Role::Rook),
        Self::Piece(Role::Bishop),
        Self::Piece(Role::Queen),
        Self::Piece(Role::Knight),
        Self::Piece(Role::Pawn),
        Self::Check,
        Self::Mate,
        Self::Draws,
        Self::Promotion,
        Self::Castling,
        Self::EnPassant,
        Self::Notation,
    ];
}

impl Illegal {
    pub fn topic(&self) -> Topic {
        match *self {
            Self::WrongSide { .. } => Topic::Setup,
            Self::NoMovement(Placed(role, _))
            | Self::NotItsMove { piece: Placed(role, _), .. }
            | Self::Blocked { piece: Placed(role, _), .. }
            | Self::OwnPiece { piece: Placed(role, _), .. }
            | Self::NoneReaches { role, .. } => Topic::Piece(role),
            Self::PawnBackward { .. }
            | Self::PawnCapturesStraight { .. }
            | Self::PawnDoubleStep { .. }
            | Self::PawnNothingToTake { .. } => Topic::Piece(Role::Pawn),
            Self::EnPassantLapsed(_) | Self::NoEnPassant(_) => Topic::EnPassant,
            Self::MissingPromotion(_)
            | Self::WrongPromotion(_)
            | Self::NeedlessPromotion { .. } => Topic::Promotion,
            Self::Pinned { .. }
            | Self::EnPassantExposes { .. }
            | Self::UnansweredCheck { .. }
            | Self::IntoCheck { .. } => Topic::Check,
            Self::Castling(_) | Self::KingLeap => Topic::Castling,
            Self::EmptySquare(_)
            | Self::NoSuchPiece { .. }
            | Self::NothingToTake(_)
            | Self::Ambiguous(_) => Topic::Notation,
            Self::GameOver(Outcome::Checkmate { .. }) => Topic::Mate,
            Self::GameOver(_) => Topic::Draws,
        }
    }
}
