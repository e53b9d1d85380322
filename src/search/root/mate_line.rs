//! Completing the line of a mate that a search has only touched.

use crate::{
    chess::{Board, Move},
    search::{Score, transposition_table::TableView},
};

/// Positions that may be tried, since the table's moves can lead nowhere.
const MAX_TRIES: u32 = 2000;

/// Follows the transposition table from `board` to a mate in exactly `plies`.
pub fn find(table: TableView, board: &Board, plies: usize) -> Option<Vec<Move>> {
    let (mut line, mut tries_left) = (Vec::new(), MAX_TRIES);
    extend(table, board, plies, &mut line, &mut tries_left).then_some(line)
}

fn extend(
    table: TableView,
    board: &Board,
    plies: usize,
    line: &mut Vec<Move>,
    tries_left: &mut u32,
) -> bool {
    let Some(plies) = plies.checked_sub(1) else { return board.is_checkmate() };
    let expected = if plies % 2 == 1 { Score::mate_at(plies) } else { -Score::mate_at(plies) };
    for &chess_move in board.legal_moves().iter() {
        let child = board.after(chess_move);
        // The last plies are often not in the table, and are quick to try.
        let fits =
            plies < 2 || table.probe(child.key()).is_some_and(|entry| entry.score == expected);
        if fits && *tries_left > 0 {
            *tries_left -= 1;
            line.push(chess_move);
            if extend(table, &child, plies, line, tries_left) {
                return true;
            }
            line.pop();
        }
    }
    false
}
