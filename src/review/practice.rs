//! A mistake as a puzzle: every legal move is judged beforehand, so that it can be tried with no engine.

use super::{
    analysts::{Analysts, Question},
    assessment::Assessment,
    comparison::Comparison,
    explanation,
    reason::Fault,
    reviewer::Review,
};
use crate::{chess::Move, search::Limits};

/// The moves are searched with these parts of the review's effort, the second time only if the
/// first leaves them near enough to the best to be accepted.
const DIVISORS: [u32; 2] = [40, 4];
/// The part that their reasons are checked with.
const PROOF_DIVISOR: u32 = 8;
/// In points of winning chance.
const DOUBTFUL_LOSS: f64 = 10.0;

pub struct Attempt {
    pub chess_move: Move,
    /// None if the move is good enough.
    pub fault: Option<Fault>,
}

/// Every legal move in place of the one at `ply`.
pub fn attempts(
    review: &Review,
    ply: usize,
    analysts: &mut Analysts,
    limits: &Limits,
) -> Vec<Attempt> {
    let reviewed = &review.moves[ply];
    let (game, better, side) = (&reviewed.game, &reviewed.best, reviewed.board().turn());
    let last = ply.checked_sub(1).map(|last| &review.moves[last]);
    let lead_in = last.and_then(|last| Some((*last.board(), last.played?)));

    let mut open = game.board().legal_moves().to_vec();
    open.retain(|&each| ![reviewed.played, reviewed.best_move()].contains(&Some(each)));
    let mut judged: Vec<Assessment> = Vec::new();
    for divisor in DIVISORS {
        let games: Vec<_> = open.iter().map(|&each| game.recent_after(each)).collect();
        let questions: Vec<_> = games.iter().map(Question::best).collect();
        let found = analysts.assess(&questions, &limits.divided(divisor), &|| ());
        judged.retain(|line| !open.contains(&line.moves[0]));
        judged.extend(open.iter().zip(&found).map(|(&each, after)| after.preceded_by(each, side)));
        let is_near = |line: &&Assessment| {
            better.standing.chance(side) - line.standing.chance(side) < DOUBTFUL_LOSS
        };
        open = judged.iter().filter(is_near).map(|line| line.moves[0]).collect();
    }
    let limits = limits.divided(PROOF_DIVISOR);
    let others = analysts.each(&judged, |played, analysts| Attempt {
        chess_move: played.moves[0],
        fault: explanation::fault(&Comparison { game, lead_in, played, better }, analysts, &limits),
    });
    let best = reviewed.best_move().map(|chess_move| Attempt { chess_move, fault: None });
    let played =
        reviewed.played.map(|chess_move| Attempt { chess_move, fault: reviewed.fault.clone() });
    let all = best.into_iter().chain(played).chain(others);
    all.map(|it| Attempt { fault: it.fault.map(Fault::without_hints), ..it }).collect()
}
