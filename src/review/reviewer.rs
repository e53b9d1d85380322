//! Reviewing a game: every position is searched, and every suspect move is then checked.

use super::{
    analysts::Analysts,
    assessment::{Assessment, Standing},
    judgement::{self, Judgement},
    reason::Reason,
};
use crate::{
    chess::{Board, Colour, Game, Move, notation::pgn::Ply},
    search::Limits,
};

/// A line is shown no further than this, unless it ends in mate.
const SHOWN_PLIES: usize = 6;

pub struct Review {
    /// One for each ply of the game.
    pub moves: Vec<ReviewedMove>,
}

pub struct ReviewedMove {
    /// The position before the move.
    pub board: Board,
    /// None for a null move, which is not judged.
    pub played: Option<Move>,
    pub best: Option<Move>,
    /// The standing that the best move would have kept.
    pub before: Standing,
    pub after: Standing,
    pub fault: Option<Fault>,
}

/// What is wrong with a move.
pub struct Fault {
    pub judgement: Judgement,
    pub reason: Option<Reason>,
    /// Best play instead of the move.
    pub better_line: Vec<Move>,
    /// Best play after the move.
    pub refutation: Vec<Move>,
}

impl Review {
    /// Reviews `plies` that are played on from `start`. `tick` is called once for each position.
    pub fn of(
        start: &Game,
        plies: &[Ply],
        analysts: &mut Analysts,
        limits: &Limits,
        tick: &(impl Fn() + Sync),
    ) -> Self {
        let mut games = vec![start.recent()];
        for (index, ply) in plies.iter().enumerate() {
            let mut next = games[index].recent();
            ply.play_in(&mut next);
            games.push(next);
        }
        let mut assessments = analysts.assess(&games, limits, tick);
        // A draw that could have been claimed counts only where the game stops.
        apply_rules(&mut assessments[plies.len()], &games[plies.len()]);

        let mut turns: Vec<_> = (games.iter().zip(plies).zip(assessments.windows(2)))
            .map(|((game, ply), pair)| Turn {
                game,
                played: ply.chess_move,
                best: pair[0].clone(),
                after: &pair[1],
            })
            .collect();
        check_suspects(&mut turns, analysts, limits);
        Self { moves: turns.iter().map(Turn::reviewed).collect() }
    }

    pub fn moves_of(&self, side: Colour) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(move |each| each.board.turn() == side && each.played.is_some())
    }

    /// In per cent; none for a side that has not moved.
    pub fn accuracy(&self, side: Colour) -> Option<f64> {
        judgement::accuracy(&self.moves_of(side).map(ReviewedMove::loss).collect::<Vec<_>>())
    }
}

impl ReviewedMove {
    /// The winning chance that the move lost, in percentage points.
    pub fn loss(&self) -> f64 {
        if self.played == self.best {
            0.0
        } else {
            judgement::loss(self.before, self.after, self.board.turn())
        }
    }

    pub fn judgement(&self) -> Option<Judgement> {
        self.fault.as_ref().map(|fault| fault.judgement)
    }
}

/// A move with what the searches say of it.
struct Turn<'a> {
    game: &'a Game,
    played: Option<Move>,
    /// Of the position before the move.
    best: Assessment,
    after: &'a Assessment,
}

impl Turn<'_> {
    fn best_move(&self) -> Option<Move> {
        self.best.moves.first().copied()
    }

    fn fault(&self) -> Option<Fault> {
        let board = self.game.board();
        let chess_move =
            self.played.filter(|&played| self.best_move().is_some_and(|best| best != played))?;
        let played = self.after.preceded_by(chess_move, board.turn());
        Some(Fault {
            judgement: Judgement::of(self.best.standing, played.standing, board.turn())?,
            reason: Reason::find(board, &played, &self.best),
            better_line: shown_part(&self.best),
            refutation: shown_part(self.after),
        })
    }

    fn reviewed(&self) -> ReviewedMove {
        ReviewedMove {
            board: *self.game.board(),
            played: self.played,
            best: self.best_move(),
            before: self.best.standing,
            after: self.after.standing,
            fault: self.fault(),
        }
    }
}

/// The position after a move has been searched a ply further than the one before it, so a move
/// may be blamed for trouble that was coming anyway. This gives the better move the same look.
fn check_suspects(turns: &mut [Turn], analysts: &mut Analysts, limits: &Limits) {
    let (mut suspects, mut games) = (Vec::new(), Vec::new());
    for turn in turns.iter_mut().filter(|turn| turn.fault().is_some()) {
        let (mut game, better) = (turn.game.clone(), turn.best.moves[0]);
        game.play(better);
        games.push(game);
        suspects.push((turn, better));
    }
    let assessments = analysts.assess(&games, limits, &|| ());
    for (((turn, better), mut assessment), game) in
        suspects.into_iter().zip(assessments).zip(&games)
    {
        apply_rules(&mut assessment, game);
        turn.best = assessment.preceded_by(better, turn.game.board().turn());
    }
}

fn apply_rules(assessment: &mut Assessment, game: &Game) {
    if let Some(outcome) = game.outcome() {
        *assessment = Assessment::of_ended(outcome);
    }
}

fn shown_part(assessment: &Assessment) -> Vec<Move> {
    let length = if assessment.standing.mate().is_some() { usize::MAX } else { SHOWN_PLIES };
    assessment.moves.iter().copied().take(length).collect()
}
