//! Reading the line of a mate from the transposition table.

use crate::{
    chess::{Game, Move, Outcome},
    search::{
        Bound, Score,
        transposition_table::{TableView, TtKey},
    },
};

/// Positions that may be tried, since the table's moves can lead nowhere.
const MAX_TRIES: u32 = 500;

/// Follows the transposition table from a position that is proved to be mate within `plies`, to a
/// mate in exactly that many.
pub fn line_from_table(table: TableView, game: &Game, plies: usize) -> Option<Vec<Move>> {
    let mut tries_left = MAX_TRIES;
    extend(table, &game.recent(), plies, &mut tries_left)
}

fn extend(table: TableView, game: &Game, plies: usize, tries_left: &mut u32) -> Option<Vec<Move>> {
    let rest = plies.checked_sub(1)?;
    for &chess_move in game.board().legal_moves().iter() {
        if *tries_left == 0 || !keeps_mate(table, game, chess_move, rest) {
            continue;
        }
        *tries_left -= 1;
        let mut after = game.clone();
        after.play(chess_move);
        let line = match after.outcome() {
            Some(Outcome::Checkmate { .. }) if rest == 0 => Some(after.moves().to_vec()),
            Some(_) => None,
            None => extend(table, &after, rest, tries_left),
        };
        if line.is_some() {
            return line;
        }
    }
    None
}

/// Whether a move is worth following with `rest` plies to go after it. Any defence lies within the
/// proof, but the attacker's move needs a bound that proves the mate: one that merely failed to
/// beat an earlier mate can have the very same score.
fn keeps_mate(table: TableView, game: &Game, chess_move: Move, rest: usize) -> bool {
    let child = game.board().after(chess_move);
    let entry = || table.probe(TtKey::of(&child));
    match rest {
        0 => child.is_checkmate(),
        1 => child.mate_in_one().is_some(),
        _ if rest % 2 == 1 => entry().is_some_and(|entry| entry.score == Score::mate_at(rest)),
        _ => entry().is_some_and(|entry| {
            entry.score == -Score::mate_at(rest)
                && matches!(entry.bound, Bound::Upper | Bound::Exact)
        }),
    }
}
