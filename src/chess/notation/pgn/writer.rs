//! Writing a game in PGN's export format.

use std::fmt;

use textwrap::{core::Word, wrap_algorithms::wrap_first_fit};

use super::record::{Record, Variation};
use crate::chess::{board::Board, game::Game, notation::game_result::GameResult, types::Colour};

const LINE_WIDTH: f64 = 79.0;

/// The text ends with the empty line that parts one game from the next.
impl fmt::Display for Record {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.escape_lines.before_moves {
            writeln!(formatter, "{line}")?;
        }
        // Other programs would take a comment in braces for the start of the moves, and lose the tags.
        for line in self.preamble.iter().flat_map(|text| text.split('\n')) {
            writeln!(formatter, ";{line}")?;
        }
        for (name, value) in &self.tags {
            writeln!(formatter, "[{name} \"{}\"]", escape(value))?;
        }
        if !self.tags.is_empty() {
            writeln!(formatter)?;
        }
        let mut pieces = pieces_of(&self.main_line, &self.start);
        // Other programs would read the forfeit `0-0` as castling, so only the tag has a forfeit.
        let marker = if self.result.is_forfeit() { GameResult::UNKNOWN } else { self.result };
        pieces.push(marker.to_string());
        pieces.extend(self.epilogue.iter().map(|text| comment(text)));
        // A comment is never broken, since a reader would take the line end for part of it.
        let spaced: Vec<_> = pieces.into_iter().map(|piece| piece + " ").collect();
        let words: Vec<_> = spaced.iter().map(|piece| Word::from(piece)).collect();
        for line in wrap_first_fit(&words, &[LINE_WIDTH]) {
            writeln!(
                formatter,
                "{}",
                line.iter().map(|word| word.word).collect::<Vec<_>>().join(" ")
            )?;
        }
        for line in &self.escape_lines.later {
            writeln!(formatter, "{line}")?;
        }
        writeln!(formatter)
    }
}

/// The parts of a line's text, between which a line of the file may end.
fn pieces_of(line: &Variation, start: &Board) -> Vec<String> {
    let mut pieces: Vec<_> = line.comments.iter().map(|text| comment(text)).collect();
    let (mut game, mut was_interrupted) = (Game::new(start), true);
    for ply in &line.plies {
        let board = game.board();
        let number = match board.turn() {
            Colour::White => format!("{}. ", board.move_number()),
            Colour::Black if was_interrupted => format!("{}... ", board.move_number()),
            Colour::Black => String::new(),
        };
        pieces.push(number + &ply.san(board));
        pieces.extend(ply.nags.iter().map(ToString::to_string));
        pieces.extend(ply.comments.iter().map(|text| comment(text)));
        for variation in &ply.variations {
            let mut inside = pieces_of(variation, board);
            if let Some(first) = inside.first_mut() {
                first.insert(0, '(');
            }
            if let Some(last) = inside.last_mut() {
                last.push(')');
            }
            pieces.append(&mut inside);
            pieces.extend(variation.afterword.iter().map(|text| comment(text)));
        }
        was_interrupted = !ply.comments.is_empty() || !ply.variations.is_empty();
        ply.play_in(&mut game);
    }
    pieces
}

/// A brace within a comment would end it too early or, to a lenient reader, too late.
fn comment(text: &str) -> String {
    format!("{{{}}}", text.replace('{', "(").replace('}', ")"))
}

/// Text that can neither end its tag nor start a new line.
fn escape(value: &str) -> String {
    value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ")
}
