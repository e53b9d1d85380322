//! The kinds of harm that cost no material yet, but that a player can see, and how much each says.

use super::motifs::Motif;
use crate::chess::{Colour, Placed, Role, Square};

/// What would happen if the defender passed.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Threat {
    Mate,
    Tactic(Motif),
    Piece(Placed),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Weakness {
    /// Of the side that is named, as are the next seven.
    KingInTheOpen(Colour),
    KingAttacked(Colour),
    KingHunted(Colour),
    Shelter(Colour),
    NoCastling(Colour),
    Uncastled(Colour),
    IdleKing(Colour),
    NoBishopPair(Colour),
    /// The last pieces of that kind are exchanged.
    TradedOff(Role),
    ShutIn(Placed),
    DrivenAway {
        by: Role,
        piece: Placed,
    },
    /// It starts an exchange on that square.
    BadExchange(Square),
    /// It takes on that square, where another piece should have.
    WrongCapture(Square),
    /// This and all that follow are the other side's.
    Threat(Threat),
    /// A move whose point is the threat of the next one.
    Attack,
    /// Material goes by force, but too far down the line to be counted.
    Combination,
    /// A pawn runs through in an ending.
    Promotion(Square),
    /// The same, where a pawn of the other side does too.
    Race,
    /// A check after which the side that is named can no longer castle.
    Uprooting(Colour),
    Sacrifice(Square),
    Exchange(Square),
    /// An exchange that doubles the pawns of the side that is named.
    Doubling(Colour, Square),
    Capture(Placed),
    Check,
    PawnBreak(Square),
    RookOnSeventh(Square),
    /// Of the side that is named.
    PassedPawn(Colour, Square),
}

impl Weakness {
    /// Whether failing to give it to the other side is a reason, where it decides no ending.
    pub fn can_be_missed(self) -> bool {
        !matches!(
            self,
            Self::TradedOff(_)
                | Self::ShutIn(_)
                | Self::NoCastling(_)
                | Self::NoBishopPair(_)
                | Self::Shelter(_)
                | Self::PassedPawn(..)
        )
    }

    /// Whether it names a move that is rarely strong for that alone.
    pub fn is_modest(self) -> bool {
        matches!(
            self,
            Self::Exchange(_) | Self::DrivenAway { .. } | Self::Capture(Placed(Role::Pawn, _))
        )
    }

    /// Whether no threat would add to it.
    pub fn is_complete(self) -> bool {
        matches!(
            self,
            Self::Threat(Threat::Mate)
                | Self::KingHunted(_)
                | Self::Promotion(_)
                | Self::Race
                | Self::Uncastled(_)
                | Self::IdleKing(_)
        )
    }

    /// The threat that it names.
    pub fn threat(self) -> Option<Threat> {
        match self {
            Self::Threat(threat) => Some(threat),
            Self::DrivenAway { piece, .. } => Some(Threat::Piece(piece)),
            _ => None,
        }
    }

    /// Whether it happens in many a good line too, and so is a reason only together with what comes of it.
    pub fn says_little(self, is_missed: bool) -> bool {
        match self {
            Self::Attack
            | Self::Check
            | Self::KingHunted(_)
            | Self::WrongCapture(_)
            | Self::RookOnSeventh(_) => true,
            Self::Capture(Placed(role, _)) => is_missed && role != Role::Pawn,
            Self::Exchange(_) => is_missed,
            Self::Threat(Threat::Piece(Placed(role, _))) => {
                is_missed || matches!(role, Role::Pawn | Role::Queen)
            }
            Self::DrivenAway { piece, .. } => piece.0 == Role::Rook,
            _ => false,
        }
    }

    /// Whether it names a move, but not what is good about it.
    pub fn is_vague(self) -> bool {
        matches!(
            self,
            Self::Combination
                | Self::Check
                | Self::WrongCapture(_)
                | Self::Exchange(_)
                | Self::BadExchange(_)
                | Self::Capture(_)
                | Self::PawnBreak(_)
                | Self::TradedOff(_)
                | Self::Shelter(_)
        )
    }

    /// Whether it has already named the material that goes within so many plies.
    pub fn names(self, plies: usize) -> bool {
        matches!(self, Self::Capture(_)) && plies <= 2
    }

    /// Whether it lies in what the better move does, and the played one leaves undone.
    pub fn is_neglect(self) -> bool {
        matches!(self, Self::Uncastled(_) | Self::IdleKing(_))
    }

    /// Whether it names a move or a run of checks, which may be worth anything, and not a state of the board.
    pub fn is_of_a_move(self) -> bool {
        matches!(
            self,
            Self::Threat(_)
                | Self::Uprooting(_)
                | Self::Sacrifice(_)
                | Self::Exchange(_)
                | Self::Doubling(..)
                | Self::Capture(Placed(Role::Knight | Role::Bishop | Role::Rook | Role::Queen, _))
                | Self::BadExchange(_)
                | Self::WrongCapture(_)
                | Self::Check
                | Self::KingHunted(_)
                | Self::PawnBreak(_)
                | Self::DrivenAway { .. }
        )
    }
}

/// A weakness that one line brings about, and the other does not.
#[derive(Clone, Copy)]
pub struct Difference {
    pub weakness: Weakness,
    pub weight: i32,
    pub plies: usize,
}
