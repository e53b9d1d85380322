//! Why a move is bad, in plain words.
//!
//! The search only proposes two lines. A reason is given if playing them out on the board bears
//! it out, and otherwise there is none.

use std::fmt;

use super::{
    assessment::Assessment,
    judgement::has_shorter_mate,
    motifs::{Motif, material_gain},
};
use crate::chess::{Board, Move, Role};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Reason {
    AllowsMate(u32),
    MissesMate(u32),
    Stalemates,
    Allows(Motif),
    Misses(Motif),
}

impl Reason {
    /// Both lines start on `board`: one with the move that was played, one with the better move.
    pub fn find(board: &Board, played: &Assessment, better: &Assessment) -> Option<Self> {
        let mover = board.turn();
        let after = board.after(*played.moves.first()?);
        if after.legal_moves().is_empty() {
            return (!after.in_check()).then_some(Self::Stalemates);
        }
        let mate = |line: &Assessment, other: &Assessment, side| {
            let differs = other.standing.mate_by(side).is_none()
                || has_shorter_mate(line.standing, other.standing, side);
            let distance = line.standing.mate_by(side).filter(|_| differs)?;
            ends_in_mate(board, &line.moves).then_some(distance)
        };
        (mate(played, better, !mover).map(Self::AllowsMate))
            .or(mate(better, played, mover).map(Self::MissesMate))
            .or_else(|| Self::find_in_material(board, &played.moves, &better.moves))
    }

    /// Only material that the better move keeps or wins, and the played one does not, is a reason.
    fn find_in_material(board: &Board, played: &[Move], better: &[Move]) -> Option<Self> {
        let (&first, refutation) = played.split_first()?;
        let [got, could_get] = [played, better].map(|line| material_gain(board, line));
        let at_stake = could_get - got;
        let allowed = Motif::of(&board.after(first), refutation).filter(|&motif| {
            let is_trade = motif.victim().is_some_and(|lost| {
                board.victim(first).is_some_and(|taken| taken.see_value() >= lost.0.see_value())
            });
            got < 0 && !is_trade && explains(motif, at_stake)
        });
        let missed = Motif::of(board, better).filter(|&motif| {
            let is_taken_anyway = motif.victim().is_some_and(|victim| victim.1 == first.to());
            could_get > 0 && !is_taken_anyway && explains(motif, at_stake)
        });
        let (allowed, missed) = (allowed.map(Self::Allows), missed.map(Self::Misses));
        if -got >= could_get { allowed.or(missed) } else { missed.or(allowed) }
    }

    /// Whether it lies in the opponent's reply, and not in the move that was missed.
    pub fn is_in_reply(self) -> bool {
        matches!(self, Self::AllowsMate(_) | Self::Allows(_))
    }
}

/// Something must be at stake, and a pawn is not the reason when a piece goes with it.
fn explains(motif: Motif, at_stake: i32) -> bool {
    let is_pawn = motif.victim().is_some_and(|victim| victim.0 == Role::Pawn);
    at_stake > 0 && !(is_pawn && at_stake >= Role::Knight.see_value())
}

fn ends_in_mate(board: &Board, line: &[Move]) -> bool {
    line.iter().fold(*board, |board, &chess_move| board.after(chess_move)).is_checkmate()
}

/// What follows "It" in a sentence about the move.
impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |moves: u32| match moves {
            1..=5 => ["one", "two", "three", "four", "five"][moves as usize - 1].to_owned(),
            _ => moves.to_string(),
        };
        match *self {
            Self::AllowsMate(moves) => write!(formatter, "allows mate in {}", count(moves)),
            Self::MissesMate(moves) => write!(formatter, "misses mate in {}", count(moves)),
            Self::Stalemates => write!(formatter, "gives stalemate, which is a draw"),
            Self::Allows(Motif::FreePiece { victim }) => {
                write!(formatter, "leaves {victim} undefended")
            }
            Self::Allows(Motif::WinningCapture { taker, victim }) => {
                write!(formatter, "lets {taker} take {victim}")
            }
            Self::Allows(motif) => write!(formatter, "allows {motif}"),
            Self::Misses(motif) => write!(formatter, "misses {motif}"),
        }
    }
}
