//! What a coach stops a player from doing: a blunder, and in any position a hung piece or a mate in
//! one that is missed or allowed.

use super::{
    analysts::{Analysts, Question},
    assessment::{Assessment, Standing},
    comparison::{Blame, Comparison},
    explanation,
    judgement::Judgement,
    motifs::Motif,
    playout::{PIECE_FOR_PAWN, Playout, can_win_on, material_risk, takings},
    point::{Gain, Point},
    reason::Fault,
};
use crate::{
    chess::{Board, Game, Move},
    search::Limits,
};

/// A piece that is offered is a sacrifice if the move is within so many centipawns of the best, or
/// mates as fast as any, in at most so many moves.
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
    let found =
        analysts.each(&[comparison], |it, analysts| explanation::fault(it, analysts, limits));
    let mut faults = found.into_iter().flatten();
    let fault = faults.find(|it| it.judgement == Judgement::Blunder || is_mate_in_one(it));
    fault.map(Fault::without_hints).or_else(|| hung_piece(&comparison))
}

/// Goes by captures alone, since in a decided game the search's lines are about other things.
fn hung_piece(comparison: &Comparison) -> Option<Fault> {
    let Comparison { game, played, better, .. } = *comparison;
    let (board, chess_move, side) = (game.board(), played.moves[0], game.board().turn());
    let [lead, best_lead] = [played, better].map(|line| line.standing.lead(side));
    let fastest_mate = better.standing.mate_by(side).unwrap_or(u32::MAX).min(SOUND_MATE_MOVES);
    let is_sound = played.standing.mate_by(side).is_some_and(|moves| moves <= fastest_mate)
        || lead >= best_lead - SOUND_CENTIPAWNS
            && (best_lead.abs() <= MAX_TRUSTED_LEAD
                || comparison.refutation().prize(1).is_none() && lead > 0);
    let is_only_hope = better.moves[0] == chess_move && best_lead < 0;
    if is_sound || is_only_hope {
        return None;
    }
    let (line, point) = net_loss(board, chess_move).or_else(|| put_en_prise(board, chess_move))?;
    let captures = Assessment { standing: Standing::LEVEL, moves: line.moves.clone() };
    let comparison = Comparison { played: &captures.preceded_by(chess_move, side), ..*comparison };
    let judgement =
        Judgement::of(better.standing, played.standing, side).max(Some(Judgement::Mistake))?;
    Some(comparison.fault_for(
        judgement,
        Some(comparison.blamed(Blame::Allows, point, &line)),
        None,
    ))
}

/// The best captures after a move, if they cost it a piece more than they cost some other move.
fn net_loss(board: &Board, chess_move: Move) -> Option<(Playout, Point)> {
    let risk = material_risk(board, chess_move);
    let is_safer = |&other: &Move| material_risk(board, other).max(0) <= risk - PIECE_FOR_PAWN;
    let line = Playout::new(&board.after(chess_move), &[], Some(&(*board, chess_move)));
    let prize = line.prize(usize::MAX).filter(|_| board.legal_moves().iter().any(is_safer))?;
    let point = Point::of_prize(&line, prize);
    Some((line, point))
}

/// The capture of a piece that was safe until it moved, whatever else can be taken on either side.
fn put_en_prise(board: &Board, chess_move: Move) -> Option<(Playout, Point)> {
    let after = board.after(chess_move);
    let was_safe = board.passed().is_some_and(|passed| !can_win_on(&passed, chess_move.from(), 0));
    let least = takings(board, chess_move) + PIECE_FOR_PAWN;
    let wins_it = |reply: &Move| reply.to() == chess_move.to() && after.see(*reply, least);
    let capture = after.legal_moves().iter().copied().find(wins_it).filter(|_| was_safe)?;
    let line = Playout::new(&after, &[capture], Some(&(*board, chess_move)));
    let motif =
        Motif::WinningCapture { taker: after.placed(capture.from())?, victim: line.victim(0)? };
    Some((line, Point::plain(Gain::Motif(motif), 1)))
}
