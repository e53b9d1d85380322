//! What a move is for: the answer to `hint` and `why`.

use super::{
    analysts::{Analysts, Question},
    assessment::{Assessment, Standing},
    changes::off_centre,
    playout::{PAWN, Playout, best_captures, can_win_on},
    point::Point,
};
use crate::{
    chess::{Board, Game, Move, Placed, Role, Square},
    search::Limits,
};

/// A gain or a threat is named only if it comes within so many plies.
const HORIZON: usize = 5;
const MAX_THREATENED_MATE_PLIES: usize = 5;
/// The gain in centipawns that the search must see in a free move, for that to be a threat.
const LEAST_THREAT: i32 = 80;
const SHOWN_PLIES: usize = 4;
/// With fewer pieces on the board, the opening is over.
const OPENING_PIECES: usize = 24;
/// A piece has found a better square if it reaches so many more from there.
const MORE_SQUARES: usize = 2;

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Idea {
    /// With the line that shows it, which starts with the move.
    Achieves(Point, Vec<Move>),
    /// With the move that would follow if the opponent passed, in English SAN.
    Threatens(Point, String),
    TakesBack(Placed),
    StopsMate,
    AnswersCheck,
    Saves(Placed),
    Trades(Placed),
    Castles,
    Develops(Role),
    ClaimsCentre,
    PushesPassedPawn,
    ActivatesKing,
    GainsSquares(Role),
    /// It has no simple name, but this is the play that the search expects.
    Leads(Vec<Move>),
}

impl Idea {
    pub fn of(game: &Game, chess_move: Move, analysts: &mut Analysts, limits: &Limits) -> Self {
        let (board, after) = (game.board(), game.recent_after(chess_move));
        let passed = after.board().passed().map(|passed| Game::new(&passed));
        let questions: Vec<_> = [&after].into_iter().chain(&passed).map(Question::best).collect();
        let found = analysts.assess(&questions, limits, &|| ());
        let played = found[0].preceded_by(chess_move, board.turn());
        let line = Playout::new(board, &played.moves, game.history().last().as_ref());

        let threat = || {
            let (line, point) = threat(passed.as_ref()?.board(), found.get(1)?, played.standing)?;
            (point.plies <= MAX_THREATENED_MATE_PLIES)
                .then(|| Self::Threatens(point, line.boards[0].san(line.moves[0])))
        };
        let achieved = tactic(&line, &played).map(|point| {
            let moves = line.moves[..point.plies].to_vec();
            Self::Achieves(point, moves)
        });
        (achieved.or_else(|| defence(&line)).or_else(threat).or_else(|| purpose(&line)))
            .unwrap_or_else(|| Self::Leads(line.moves.iter().copied().take(SHOWN_PLIES).collect()))
    }
}

/// What the side to move would win by `free`, now that the other has `passed`, if that is clearly more
/// than it has in the real `standing`.
pub fn threat(passed: &Board, free: &Assessment, standing: Standing) -> Option<(Playout, Point)> {
    let (line, side) = (Playout::new(passed, &free.moves, None), passed.turn());
    let is_real = free.standing.lead(side) >= standing.lead(side) + LEAST_THREAT;
    let point = tactic(&line, free).filter(|_| is_real)?;
    Some((line, point))
}

/// The mate or the material that a line wins.
fn tactic(line: &Playout, assessment: &Assessment) -> Option<Point> {
    let is_forced = assessment.standing.mate_by(line.boards[0].turn()).is_some();
    // A pawn that falls later has little to do with the move.
    let prize = line.prize(HORIZON).filter(|prize| prize.gain > PAWN || prize.ply == 0);
    (Point::of_mate(line).filter(|_| is_forced)).or_else(|| Some(Point::of_prize(line, prize?)))
}

fn defence(line: &Playout) -> Option<Idea> {
    let (before, after) = (&line.boards[0], &line.boards[1]);
    if line.retakes(0) && line.follows_capture(0) {
        return line.victim(0).map(Idea::TakesBack);
    }
    let Some(passed) = before.passed() else { return Some(Idea::AnswersCheck) };
    if passed.mate_in_one().is_some() && after.mate_in_one().is_none() {
        return Some(Idea::StopsMate);
    }
    let threatened = passed.placed(best_captures(&passed).1.first()?.to())?;
    let is_safe = !can_win_on(after, line.follow(threatened.1, 0, 1)?, 0) && !line.retakes(1);
    (can_win_on(&passed, threatened.1, 0) && is_safe).then_some(Idea::Saves(threatened))
}

fn purpose(line: &Playout) -> Option<Idea> {
    let (before, after, chess_move) = (&line.boards[0], &line.boards[1], line.moves[0]);
    let (side, from, Placed(role, to)) = (before.turn(), chess_move.from(), line.arrived(0)?);
    let reach = |board: &Board, from| Square::all().filter(|&to| board.reaches(from, to)).count();
    let is_opening = before.piece_count() >= OPENING_PIECES;
    Some(match role {
        _ if chess_move.is_castling() => Idea::Castles,
        _ if line.victim(0).is_some() => {
            Idea::Trades(line.victim(0).filter(|it| line.retakes(1) && !role.outranks(it.0))?)
        }
        Role::Knight | Role::Bishop if is_opening && from.rank() == side.back_rank() => {
            Idea::Develops(role)
        }
        Role::Pawn if after.has_passed_pawn(to) => Idea::PushesPassedPawn,
        Role::Pawn
            if is_opening
                && Square::all()
                    .any(|at| off_centre(at) == 0 && (at == to || after.reaches(to, at))) =>
        {
            Idea::ClaimsCentre
        }
        Role::King
            if before.count(!side, Role::Queen) == 0 && off_centre(to) < off_centre(from) =>
        {
            Idea::ActivatesKing
        }
        Role::King | Role::Pawn => return None,
        _ if reach(after, to) >= reach(before, from) + MORE_SQUARES => Idea::GainsSquares(role),
        _ => return None,
    })
}
