//! Counting the leaves of the move tree, to check and time the generator.

use fearless_simd::Simd;

use super::move_list::MoveList;
use crate::chess::{board::Board, types::Move};

/// Deeper than any count that could finish, and well within the stack.
pub const MAX_PERFT_DEPTH: u8 = 64;

/// The number of legal move sequences of `depth` plies. The last ply is counted, not played.
pub fn perft(board: &Board, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => board.count_legal_moves() as u64,
        // A copy for each instruction set takes long to build, so a debug build has just one.
        2 => cfg_select! {
            debug_assertions => count_replies(crate::cpu::baseline_simd(), board),
            _ => fearless_simd::dispatch!(fearless_simd::Level::new(), simd => count_replies(simd, board)),
        },
        _ => board.legal_moves().iter().map(|&each| perft(&board.after(each), depth - 1)).sum(),
    }
}

/// Plays a few moves before it generates the replies to any, because reading a board that has only
/// just been written makes the processor wait.
#[inline(always)]
fn count_replies(simd: impl Simd, board: &Board) -> u64 {
    let mut children = [*board; 8];
    let mut leaves = 0;
    let mut first_moves = MoveList::new();
    board.add_legal_moves(simd, &mut first_moves);
    for moves in first_moves.chunks(children.len()) {
        for (child, &chess_move) in children.iter_mut().zip(moves) {
            board.play_on_copy(simd, chess_move, child);
        }
        for child in &children[..moves.len()] {
            leaves += child.count_legal_moves_on(simd) as u64;
        }
    }
    leaves
}

/// [`perft`], telling `branch` of the leaves under each first move, and given up within
/// milliseconds once `is_stopped`.
pub fn perft_by_move(
    board: &Board,
    depth: u8,
    is_stopped: &dyn Fn() -> bool,
    mut branch: impl FnMut(Move, u64),
) -> Option<u64> {
    const UNINTERRUPTED_DEPTH: u8 = 3;
    let Some(depth) = depth.checked_sub(1) else { return Some(1) };
    let mut total = 0;
    for &chess_move in board.legal_moves().iter() {
        let child = board.after(chess_move);
        let leaves = if depth <= UNINTERRUPTED_DEPTH {
            (!is_stopped()).then(|| perft(&child, depth))?
        } else {
            perft_by_move(&child, depth, is_stopped, ignore_branch)?
        };
        branch(chess_move, leaves);
        total += leaves;
    }
    Some(total)
}

fn ignore_branch(_: Move, _: u64) {}
