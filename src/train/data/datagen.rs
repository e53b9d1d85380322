//! Games from the PGN of `OpenBench`'s datagen or of fastchess, whose comments hold the scores.

use super::record::{EARLY_WIN_LEADS, GameKind, GameRecord};
use crate::{
    chess::{Game, notation::pgn},
    eval::WdlModel,
    search::Score,
};

/// Stands for a mate or a tablebase win, and for any score beyond it.
const MAX_SCORE: i32 = 10_000;
/// The result of any other game says nothing of its positions.
const TERMINATIONS_BY_PLAY: [&str; 2] = ["normal", "adjudication"];
/// A game that ends further from level than this was not drawn by play.
const MAX_DRAW_SCORE: i32 = 100;

/// Why a game is of no use.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unusable {
    #[error("it has no result")]
    NoResult,
    #[error("it was ended by the clock or by a fault")]
    Forfeit,
    #[error("neither the rules nor its last score give its result, so it was forfeited")]
    UnexplainedResult,
    #[error("its moves end before its result")]
    CutOff,
    #[error("it has a null move")]
    NullMove,
    #[error("its moves have no scores, such as {{+0.31/12}}")]
    NoScores,
}

/// The part of a finished game in which each move has a score; that leaves out its book moves. The
/// scores are as UCI showed them, and `model` turns them back into the search's units.
pub(super) fn scored_part(game: &pgn::Record, model: WdlModel) -> Result<GameRecord, Unusable> {
    let winner = match game.result {
        pgn::GameResult::UNKNOWN => return Err(Unusable::NoResult),
        result if result.is_forfeit() => return Err(Unusable::Forfeit),
        result => result.winner(),
    };
    if !game.has_end_marker {
        return Err(Unusable::CutOff);
    }
    let is_by_play = |cause: &str| TERMINATIONS_BY_PLAY.contains(&cause.to_lowercase().as_str());
    if !game.tag("Termination").is_none_or(is_by_play) {
        return Err(Unusable::Forfeit);
    }
    let mut record =
        GameRecord { start: game.start, moves: Vec::new(), winner, kind: GameKind::Plain };
    let (mut played, mut last_score, mut has_gap) = (Game::new(&game.start), 0, false);
    for ply in &game.main_line.plies {
        let (board, chess_move) = (played.board(), ply.chess_move.ok_or(Unusable::NullMove)?);
        if let Some(shown) = ply.comments.first().and_then(|comment| shown_score(comment)) {
            let score = model.searched_score(shown, board).clamp(-MAX_SCORE, MAX_SCORE);
            last_score = board.turn().sign() * score;
            record.moves.extend((!has_gap).then_some((chess_move, last_score as i16)));
        } else if record.moves.is_empty() {
            record.start = board.after(chess_move);
        } else {
            has_gap = true;
        }
        played.play(chess_move);
    }
    if record.moves.is_empty() {
        return Err(Unusable::NoScores);
    }
    // `OpenBench` drops the `Termination` tag, so the game itself must bear its result out.
    let is_explained = match (played.outcome(), winner) {
        (Some(outcome), _) => outcome.winner() == winner,
        (None, Some(winner)) => winner.sign() * last_score >= EARLY_WIN_LEADS.start,
        (None, None) => last_score.abs() <= MAX_DRAW_SCORE,
    };
    if is_explained { Ok(record) } else { Err(Unusable::UnexplainedResult) }
}

/// The mover's centipawns in a comment that starts like `+0.31/12` or `-M4/9`.
fn shown_score(comment: &str) -> Option<i32> {
    let (score, _depth) = comment.trim_start().split_once('/')?;
    let pawns: f64 = match score.split_once('M') {
        Some(("" | "+", plies)) => plies.parse::<u32>().ok().map(|_| f64::MAX)?,
        Some(("-", plies)) => plies.parse::<u32>().ok().map(|_| f64::MIN)?,
        _ => score.parse().ok().filter(|pawns: &f64| pawns.is_finite() && score.contains('.'))?,
    };
    Some(((100.0 * pawns).round() as i32).clamp(-Score::INFINITE.0, Score::INFINITE.0))
}
