//! A player's best moments.

use super::{
    comparison::{Blame, Comparison},
    judgement::{Judgement, loss},
    playout::{PIECE_FOR_PAWN, Playout, best_captures, can_win_on, material_risk},
    point::{Gain, Point},
    reason::Fault,
};
use crate::chess::Placed;

/// A move that leaves less chance than this has saved nothing.
const LEAST_CHANCE: f64 = 40.0;
/// A sacrifice must lose no more points than this, and leave at least an even game.
const MAX_SACRIFICE_LOSS: f64 = 2.0;
/// With more chance than this almost anything wins, so a sacrifice counts only if it mates quickly.
const MAX_SACRIFICE_CHANCE: f64 = 92.0;
const SACRIFICE_MATE_MOVES: u32 = 4;

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Merit {
    /// The piece is offered by choice, and taking it does not help.
    Sacrifice(Placed),
    /// Every other move is a blunder.
    OnlyMove,
    /// It carries out what the opponent's mistake or blunder allowed.
    Punishes(Point),
}

impl Merit {
    pub(super) fn of(
        turn: &Comparison,
        is_only_move: bool,
        last_fault: Option<&Fault>,
    ) -> Option<Self> {
        if turn.judgement().is_some()
            || turn.played.standing.chance(turn.game.board().turn()) < LEAST_CHANCE
        {
            return None;
        }
        (sacrifice(turn).map(Self::Sacrifice))
            .or_else(|| punishment(turn, last_fault?).map(Self::Punishes))
            .or(is_only_move.then_some(Self::OnlyMove))
    }

    pub fn point(&self) -> Option<&Point> {
        if let Self::Punishes(point) = self { Some(point) } else { None }
    }

    /// Whether it earns the move a `!`.
    pub fn is_hard(&self) -> bool {
        self.point().is_none()
    }
}

/// Whether a move is not obvious: no way out of check, recapture, plain gain or flight.
pub fn is_worth_finding(turn: &Comparison) -> bool {
    let (board, played) = (turn.game.board(), turn.played.moves[0]);
    let retakes = turn.lead_in.is_some_and(|(_, last)| last.to() == played.to());
    let flees = board.passed().is_none_or(|passed| can_win_on(&passed, played.from(), 0));
    let is_obvious = retakes || flees || board.see(played, 1) || board.after(played).is_checkmate();
    !is_obvious && turn.played.standing.chance(board.turn()) >= LEAST_CHANCE
}

fn sacrifice(turn: &Comparison) -> Option<Placed> {
    let (board, played, standing) = (turn.game.board(), turn.played.moves[0], turn.played.standing);
    let (side, after) = (board.turn(), board.after(played));
    let is_sound = loss(turn.better.standing, standing, side) <= MAX_SACRIFICE_LOSS
        && ((50.0..=MAX_SACRIFICE_CHANCE).contains(&standing.chance(side))
            || standing.mate_by(side).is_some_and(|moves| moves <= SACRIFICE_MATE_MOVES));
    if !is_sound || material_risk(board, played) < PIECE_FOR_PAWN || played.promotion().is_some() {
        return None;
    }
    let offered = Playout::new(&after, &best_captures(&after).1, None).victim(0)?;
    let has_choice = board.legal_moves().iter().any(|&other| material_risk(board, other) <= 0);
    (offered.1 == played.to() && has_choice).then_some(offered)
}

fn punishment(turn: &Comparison, fault: &Fault) -> Option<Point> {
    let reason = fault.reasons().find(|reason| reason.blame != Blame::Misses)?;
    let is_tactic = matches!(
        reason.point.gain,
        Gain::Mate { .. } | Gain::Motif(_) | Gain::Material(_) | Gain::LikelyMaterial(_)
    );
    let is_found = fault.refutation.first() == turn.played.moves.first();
    (is_tactic && is_found && fault.judgement >= Judgement::Mistake).then(|| reason.point.clone())
}
