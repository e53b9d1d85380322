//! What a coach stops a player from doing: a blunder, and in any position a hung piece or a mate in
//! one that is missed or allowed.

use super::{
    analysts::{Analysts, Question},
    assessment::{Assessment, Standing},
    judgement::Judgement,
    playout::{PIECE_FOR_PAWN, best_captures, material_risk},
    point::{Gain, Point},
    reason::{Blame, Comparison, Fault},
};
use crate::{
    chess::{Game, Move},
    search::Limits,
};

/// A piece that is offered is a sacrifice if the move is within so many centipawns of the best, or
/// mates in so many moves.
const SOUND_CENTIPAWNS: i32 = 60;
const SOUND_MATE_MOVES: u32 = 4;
/// With a larger lead than this, the score hardly notices a piece.
const MAX_TRUSTED_LEAD: i32 = 500;

/// What is wrong with a move, if a coach would offer it back.
pub fn warning(
    game: &Game,
    chess_move: Move,
    analysts: &mut Analysts,
    limits: &Limits,
) -> Option<Fault> {
    let (board, after) = (game.board(), game.recent_after(chess_move));
    let found = analysts.assess(&[Question::best(game), Question::best(&after)], limits, &|| ());
    let first = found[0].moves.first().copied().filter(|_| !after.board().is_checkmate())?;
    let best = board.mate_in_one().unwrap_or(first);
    let after_best = analysts.assess(&[Question::best(&game.recent_after(best))], limits, &|| ());
    let played = &found[1].preceded_by(chess_move, board.turn());
    let better = &after_best[0].preceded_by(best, board.turn());
    let comparison = Comparison { game, lead_in: game.history().last(), played, better };

    let is_mate_in_one = |fault: &Fault| {
        fault.reason.iter().any(|reason| matches!(reason.point.gain, Gain::Mate { moves: 1, .. }))
    };
    let fault =
        comparison.fault().filter(|it| it.judgement == Judgement::Blunder || is_mate_in_one(it));
    fault.or_else(|| hung_piece(&comparison))
}

/// Goes by captures alone, since in a decided game the search's lines are about other things.
fn hung_piece(comparison: &Comparison) -> Option<Fault> {
    let Comparison { game, played, better, .. } = *comparison;
    let (board, chess_move) = (game.board(), played.moves[0]);
    let (side, risk) = (board.turn(), material_risk(board, chess_move));
    let [lead, best_lead] = [played, better].map(|line| line.standing.lead(side));
    let is_sound = played.standing.mate_by(side).is_some_and(|moves| moves <= SOUND_MATE_MOVES)
        || lead >= best_lead - SOUND_CENTIPAWNS
            && (best_lead.abs() <= MAX_TRUSTED_LEAD
                || comparison.refutation().prize(1).is_none() && lead > 0);
    let is_avoidable = |&other: &Move| material_risk(board, other).max(0) <= risk - PIECE_FOR_PAWN;
    let is_only_hope = better.moves[0] == chess_move && best_lead < 0;
    if is_sound || is_only_hope || !board.legal_moves().iter().any(is_avoidable) {
        return None;
    }
    let captures =
        Assessment { standing: Standing::LEVEL, moves: best_captures(&board.after(chess_move)).1 };
    let comparison = Comparison { played: &captures.preceded_by(chess_move, side), ..*comparison };
    let line = comparison.refutation();
    let point = Point::of_prize(&line, line.prize(usize::MAX)?);
    let judgement =
        Judgement::of(better.standing, played.standing, side).max(Some(Judgement::Mistake))?;
    Some(comparison.fault_for(judgement, Some(comparison.blamed(Blame::Allows, point, &line))))
}
