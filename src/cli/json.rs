//! What the JSON of `analyse` and `review` has in common.

use std::{
    fmt::Write as _,
    io::{self, Write},
};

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

pub fn print(value: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", to_line(value))
}

/// JSON allows DEL and the C1 controls as they are, but a terminal would obey them.
pub fn to_line(value: &impl Serialize) -> String {
    let mut line = String::new();
    for letter in serde_json::to_string(value).expect("our keys are strings").chars() {
        if letter.is_control() {
            write!(line, "\\u{:04x}", u32::from(letter)).ok();
        } else {
            line.push(letter);
        }
    }
    line
}
