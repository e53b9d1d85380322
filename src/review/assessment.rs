//! What a position is worth, from White's side and as people count it.

use crate::{
    chess::{Board, Colour, Move},
    search::Line,
};

/// Of Lichess's curve, which is fitted to games between people. It is far flatter than the engine's
/// own chances, by which two pawns decide a game.
const LOG_ODDS_PER_CENTIPAWN: f64 = 0.003_682_08;
/// A proven win counts as this lead.
const WON_LEAD: i32 = 20_000;

/// How White stands.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Standing {
    Centipawns(i32),
    /// The tablebases prove a win, but the mate is not in sight.
    Won {
        winner: Colour,
        centipawns: i32,
    },
    /// In no moves, it is on the board.
    Mate {
        winner: Colour,
        moves: u32,
    },
}

impl Standing {
    pub const LEVEL: Self = Self::Centipawns(0);

    /// In the search's own centipawns, which mean the same before and after a capture. `board` is
    /// where the line starts.
    pub fn of(line: &Line, board: &Board) -> Self {
        let turn = board.turn();
        let winner = if line.score.is_win() { turn } else { !turn };
        let centipawns = turn.sign() * line.claimed_score(board);
        match line.score.mate_moves() {
            Some(moves) => Self::Mate { winner, moves: moves.unsigned_abs() },
            None if line.score.is_decisive() => Self::Won { winner, centipawns },
            None => Self::Centipawns(centipawns),
        }
    }

    /// The same, scaled as UCI's scores are.
    pub fn scaled(line: &Line, board: &Board) -> Self {
        match Self::of(line, board) {
            Self::Centipawns(_) => {
                Self::Centipawns(board.turn().sign() * line.shown_centipawns(board))
            }
            proven => proven,
        }
    }

    pub fn centipawns(self) -> Option<i32> {
        match self {
            Self::Centipawns(centipawns) | Self::Won { centipawns, .. } => Some(centipawns),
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

    /// The centipawns by which `side` is ahead.
    pub fn lead(self, side: Colour) -> i32 {
        side.sign()
            * match self {
                Self::Centipawns(lead) => lead,
                Self::Won { winner, .. } | Self::Mate { winner, .. } => winner.sign() * WON_LEAD,
            }
    }

    /// The winning chance of `side` in per cent, with a draw as half a win.
    pub fn chance(self, side: Colour) -> f64 {
        100.0 / (1.0 + (-LOG_ODDS_PER_CENTIPAWN * f64::from(self.lead(side))).exp())
    }
}

/// A position's standing, and the best play from there.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Assessment {
    pub standing: Standing,
    pub moves: Vec<Move>,
}

impl Assessment {
    pub fn without_line(standing: Standing) -> Self {
        Self { standing, moves: Vec::new() }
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
