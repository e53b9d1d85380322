//! Whoever chooses moves: a search, a person, or one for each side.

use std::convert::Infallible;

use crate::{
    chess::{Colour, Game, Move},
    search::{Limits, Request, Score, Searcher},
};

/// What a player does on its turn.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Answer {
    /// A legal move.
    Move(Move),
    /// A legal move, and what the position is worth to the mover, which adjudication goes by.
    Scored(Move, Score),
    /// Take back this many plies.
    TakeBack(usize),
    Resign,
    /// The opponent has accepted an offer.
    AgreeDraw,
    /// Leave the game unfinished.
    Quit,
}

/// Answers for the side to move. One player may play both sides; the pair `(white, black)` is a
/// player that asks whichever is to move.
pub trait Player {
    type Error;

    fn answer(&mut self, game: &Game) -> Result<Answer, Self::Error>;

    /// Sees the game at its start and after every change, the last one included.
    fn watch(&mut self, _game: &Game) -> Result<(), Self::Error> {
        Ok(())
    }
}

impl<White: Player, Black: Player<Error = White::Error>> Player for (&mut White, &mut Black) {
    type Error = White::Error;

    fn answer(&mut self, game: &Game) -> Result<Answer, Self::Error> {
        match game.board().turn() {
            Colour::White => self.0.answer(game),
            Colour::Black => self.1.answer(game),
        }
    }

    fn watch(&mut self, game: &Game) -> Result<(), Self::Error> {
        self.0.watch(game).and_then(|()| self.1.watch(game))
    }
}

/// A search of about the same number of nodes for each move, so that games are repeatable.
pub struct FixedNodes {
    pub searcher: Searcher,
    pub soft_nodes: u64,
}

impl Player for FixedNodes {
    type Error = Infallible;

    fn answer(&mut self, game: &Game) -> Result<Answer, Infallible> {
        let limits = Limits::default().with_soft_nodes(self.soft_nodes);
        let line = self.searcher.best_line(&Request::new(game, limits));
        Ok(Answer::Scored(line.moves[0], line.score))
    }
}
