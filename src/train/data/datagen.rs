//! Games from the PGN of `OpenBench`'s datagen or of fastchess, whose comments hold the scores.

use super::record::Record;
use crate::{
    chess::{Colour, notation::pgn},
    eval::ChanceModel,
    search::Score,
};

/// Stands for a mate or a tablebase win, and for any score beyond it.
const MAX_SCORE: i32 = 10_000;
/// The result of any other game says nothing of its positions.
const TERMINATIONS_BY_PLAY: [&str; 2] = ["normal", "adjudication"];

/// The part of a finished game in which each move has a score; that leaves out its book moves. The
/// scores are as UCI showed them, and `model` turns them back into the search's units.
pub(super) fn scored_part(game: &pgn::Record, model: ChanceModel) -> Result<Record, &'static str> {
    let winner = match game.result {
        "1-0" => Some(Colour::White),
        "0-1" => Some(Colour::Black),
        "1/2-1/2" => None,
        _ => return Err("it has no result"),
    };
    let is_by_play = |cause: &str| TERMINATIONS_BY_PLAY.contains(&cause.to_lowercase().as_str());
    if !game.tag("Termination").is_none_or(is_by_play) {
        return Err("it was ended by the clock or by a fault");
    }
    let mut record = Record { start: game.start, moves: Vec::new(), winner };
    let mut board = game.start;
    for ply in &game.main_line.plies {
        let chess_move = ply.chess_move.ok_or("it has a null move")?;
        let shown = ply.comments.first().and_then(|comment| shown_score(comment));
        match shown.map(|shown| model.searched_score(shown, &board).clamp(-MAX_SCORE, MAX_SCORE)) {
            Some(score) => record.moves.push((chess_move, (board.turn().sign() * score) as i16)),
            None if record.moves.is_empty() => record.start = board.after(chess_move),
            None => break,
        }
        board.play(chess_move);
    }
    if record.moves.is_empty() {
        return Err("its moves have no scores, such as {+0.31/12}");
    }
    Ok(record)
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
