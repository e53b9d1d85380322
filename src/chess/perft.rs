//! Counting the leaves of the move tree, to check and time the generator.

use super::{Board, MoveGenerator, MoveList};

/// Deeper than any count that could finish, and well within the stack.
pub const MAX_PERFT_DEPTH: u8 = 64;

/// The number of legal move sequences of `depth` plies. The last ply is listed, not played.
pub fn perft(board: &Board, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => count_moves(board),
        2 => count_replies(board),
        _ => board.legal_moves().iter().map(|&each| perft(&board.after(each), depth - 1)).sum(),
    }
}

#[inline(always)]
fn count_moves(board: &Board) -> u64 {
    let (generator, mut moves) = (MoveGenerator::new(board), MoveList::new());
    generator.add_noisy(&mut moves);
    generator.add_quiet(&mut moves);
    moves.len() as u64
}

/// Plays a few moves before it generates the replies to any, because reading a board that has only
/// just been written makes the processor wait.
fn count_replies(board: &Board) -> u64 {
    let mut children = [*board; 8];
    let mut leaves = 0;
    for moves in board.legal_moves().chunks(children.len()) {
        for child in &mut children[..moves.len()] {
            *child = *board;
        }
        for (child, &chess_move) in children.iter_mut().zip(moves) {
            child.play(chess_move);
        }
        leaves += children[..moves.len()].iter().map(count_moves).sum::<u64>();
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
