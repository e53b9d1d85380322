//! What a position is worth, from White's side and as people count it.

use std::fmt;

use crate::{
    chess::{Board, Colour, Move, Outcome},
    search::Line,
};

/// The lead in centipawns that makes the odds e to 1. The curve is far flatter than the engine's
/// own chances, by which two pawns decide a game: between people, dropping a rook matters even
/// when a piece up or down.
const LEAD_SCALE: f64 = 250.0;

/// How White stands.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Standing {
    /// Moves are judged by the search's own centipawns, which mean the same before and after a
    /// capture. People see the scaled ones.
    Centipawns { searched: i32, shown: i32 },
    /// The tablebases prove a win, but the mate is not in sight.
    Won { winner: Colour, centipawns: i32 },
    /// In no moves, it is on the board.
    Mate { winner: Colour, moves: u32 },
}

impl Standing {
    pub const LEVEL: Self = Self::Centipawns { searched: 0, shown: 0 };

    /// `board` is where the line starts.
    pub fn of(line: &Line, board: &Board) -> Self {
        let turn = board.turn();
        let winner = if line.score.is_win() { turn } else { !turn };
        let centipawns = turn.sign() * line.shown_centipawns(board);
        match line.score.mate_moves() {
            Some(moves) => Self::Mate { winner, moves: moves.unsigned_abs() },
            None if line.score.is_decisive() => Self::Won { winner, centipawns },
            None => Self::Centipawns { searched: turn.sign() * line.score.0, shown: centipawns },
        }
    }

    pub fn centipawns(self) -> Option<i32> {
        match self {
            Self::Centipawns { shown: centipawns, .. } | Self::Won { centipawns, .. } => {
                Some(centipawns)
            }
            Self::Mate { .. } => None,
        }
    }

    /// Moves until mate, negative if Black gives it.
    pub fn mate(self) -> Option<i32> {
        match self {
            Self::Mate { winner, moves } => Some(winner.sign() * moves as i32),
            _ => None,
        }
    }

    /// Moves until `side` gives mate.
    pub fn mate_by(self, side: Colour) -> Option<u32> {
        match self {
            Self::Mate { winner, moves } if winner == side => Some(moves),
            _ => None,
        }
    }

    /// The winning chance of `side` in per cent, with a draw as half a win.
    pub fn chance(self, side: Colour) -> f64 {
        match self {
            Self::Centipawns { searched: lead, .. } => {
                100.0 / (1.0 + (f64::from(-side.sign() * lead) / LEAD_SCALE).exp())
            }
            Self::Won { winner, .. } | Self::Mate { winner, .. } => {
                if winner == side {
                    100.0
                } else {
                    0.0
                }
            }
        }
    }
}

/// `+1.25`, `#-3`, `won` or `lost`.
impl fmt::Display for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match *self {
            Self::Centipawns { shown: lead, .. } => format!("{:+.2}", f64::from(lead) / 100.0),
            Self::Won { winner, .. } => ["won", "lost"][winner.index()].to_owned(),
            Self::Mate { winner, moves } => format!("#{}", winner.sign() * moves as i32),
        })
    }
}

/// A position's standing, and the best play from there.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Assessment {
    pub standing: Standing,
    pub moves: Vec<Move>,
}

impl Assessment {
    pub fn of_ended(outcome: Outcome) -> Self {
        let mate = |winner| Standing::Mate { winner, moves: 0 };
        Self { standing: outcome.winner().map_or(Standing::LEVEL, mate), moves: Vec::new() }
    }

    /// The same, seen from before the move by `mover` that led here.
    pub fn preceded_by(&self, chess_move: Move, mover: Colour) -> Self {
        let standing = match self.standing {
            Standing::Mate { winner, moves } if winner == mover => {
                Standing::Mate { winner, moves: moves + 1 }
            }
            other => other,
        };
        Self { standing, moves: [&[chess_move], &self.moves[..]].concat() }
    }
}
