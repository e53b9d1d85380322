//! Counting the leaves of the move tree, to check and time the generator.

use super::{Board, MoveGenerator, MoveList};

/// Deeper than any count that could finish, and well within the stack.
pub const MAX_PERFT_DEPTH: u8 = 64;

/// The number of legal move sequences of `depth` plies. The last ply is generated, not played.
pub fn perft(board: &Board, depth: u8) -> u64 {
    if depth == 0 {
        return 1;
    }
    let (generator, mut moves) = (MoveGenerator::new(board), MoveList::new());
    generator.add_noisy(&mut moves);
    generator.add_quiet(&mut moves);
    if depth == 1 {
        return moves.len() as u64;
    }
    let mut leaves = 0;
    for &chess_move in moves.iter() {
        let mut child = *board;
        child.play(chess_move);
        leaves += perft(&child, depth - 1);
    }
    leaves
}

/// [`perft`], given up within milliseconds once `is_stopped`.
pub fn perft_until(board: &Board, depth: u8, is_stopped: &dyn Fn() -> bool) -> Option<u64> {
    const UNINTERRUPTED_DEPTH: u8 = 3;
    if is_stopped() {
        return None;
    }
    if depth <= UNINTERRUPTED_DEPTH {
        return Some(perft(board, depth));
    }
    let moves = board.legal_moves();
    moves
        .iter()
        .map(|&chess_move| perft_until(&board.after(chess_move), depth - 1, is_stopped))
        .sum()
}
