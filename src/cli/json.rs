//! What the JSON of `analyse` and `review` has in common.

use std::io::{self, Write};

use serde::Serialize;

use crate::chess::{Board, CastlingStyle, Move};

#[derive(Serialize)]
pub struct MoveJson {
    uci: String,
    san: String,
}

impl MoveJson {
    pub fn new(board: &Board, chess_move: Move, style: CastlingStyle) -> Self {
        Self { uci: chess_move.uci(style), san: board.san(chess_move) }
    }
}

pub fn san_line(start: &Board, moves: &[Move]) -> Vec<String> {
    let next =
        |board: &mut Board, &each| Some(std::mem::replace(board, board.after(each)).san(each));
    moves.iter().scan(*start, next).collect()
}

/// Prints a value as one line.
pub fn print(value: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(value)?)
}
