//! The loop that plays one game.

use super::{
    adjudication::Adjudication,
    player::{Answer, Player},
};
use crate::chess::{Colour, Game, Outcome};

/// Why play stopped.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Termination {
    ByRule(Outcome),
    Adjudicated {
        winner: Option<Colour>,
    },
    /// A branch has gone far enough. Its last score stands in for a result.
    CutOff,
    Resignation {
        winner: Colour,
    },
    Agreement,
    /// A player left, and the game has no result.
    Unfinished,
}

impl Termination {
    pub fn winner(self) -> Option<Colour> {
        match self {
            Self::ByRule(outcome) => outcome.winner(),
            Self::Adjudicated { winner } => winner,
            Self::Resignation { winner } => Some(winner),
            Self::CutOff | Self::Agreement | Self::Unfinished => None,
        }
    }
}

pub struct Played {
    pub termination: Termination,
    /// Centipawns for White before each of the last moves, as far back as all came with a score.
    pub scores: Vec<i32>,
}

/// Plays `game` on to its end. After a player's error it holds the moves made until then.
pub fn play<P: Player>(
    game: &mut Game,
    players: &mut P,
    adjudication: Adjudication,
) -> Result<Played, P::Error> {
    let mut scores = Vec::new();
    let termination = loop {
        players.watch(game)?;
        if let Some(outcome) = game.outcome() {
            break Termination::ByRule(outcome);
        }
        if let Some(winner) = adjudication.winner(&scores) {
            break Termination::Adjudicated { winner: Some(winner) };
        }
        if adjudication.is_cut_off(&scores, game.board()) {
            break Termination::CutOff;
        }
        if adjudication.is_drawn(&scores) {
            break Termination::Adjudicated { winner: None };
        }
        let mover = game.board().turn();
        match players.answer(game)? {
            Answer::Move(chess_move) => {
                scores.clear();
                game.play(chess_move);
            }
            Answer::Scored(chess_move, score) => {
                scores.push(mover.sign() * score.0);
                game.play(chess_move);
            }
            Answer::TakeBack(plies) => {
                scores.truncate(scores.len().saturating_sub(plies));
                *game = game.rewound(game.moves().len().saturating_sub(plies));
            }
            Answer::Resign => break Termination::Resignation { winner: !mover },
            Answer::AgreeDraw => break Termination::Agreement,
            Answer::Quit => break Termination::Unfinished,
        }
    };
    Ok(Played { termination, scores })
}
