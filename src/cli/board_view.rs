//! The board as a person sees it in a terminal.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};

use crate::{
    chess::{Colour, Game, Piece, Square},
    eval::PieceValues,
    words::{Words, text},
};

/// Both colours of every square are set, so the terminal's theme does not matter. The squares are
/// of middling brightness, on which both white and black pieces stand out.
const SQUARE_COLOURS: [u8; 2] = [137, 94];
const LAST_MOVE_COLOURS: [u8; 2] = [106, 64];
const CHECK_COLOUR: u8 = 160;
const PIECE_COLOURS: [u8; 2] = [231, 16];
/// Solid glyphs for both sides, since the hollow ones read as the wrong colour on some themes.
/// The selector after each keeps the pawn from becoming a double-width emoji.
const GLYPHS: [char; 6] = ['♟', '♞', '♝', '♜', '♛', '♚'];
const TEXT_STYLE_SELECTOR: char = '\u{fe0e}';

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    LastMove,
    Check,
    Target,
}

/// Whether stdout is a terminal that wants colour.
pub fn is_colourful() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

pub struct Diagram<'a> {
    pub game: &'a Game,
    /// The side at the bottom.
    pub viewer: Colour,
    /// Squares to mark as those that can be moved to.
    pub targets: &'a [Square],
    pub words: Words,
}

impl Diagram<'_> {
    pub fn draw(&self) -> io::Result<()> {
        let (mut output, flip, colourful) =
            (anstream::stdout(), self.viewer.back_rank(), is_colourful());
        for rank in (0..8).rev().map(|rank| rank ^ flip) {
            write!(output, "{} ", rank + 1)?;
            for square in (0..8).map(|file| Square::new(file ^ flip, rank)) {
                let (piece, mark) = (self.game.board().piece_at(square), self.mark(square));
                let letter = piece.map(|piece| self.words.board_letter(piece));
                write!(
                    output,
                    "{}",
                    if colourful { painted(square, piece, mark) } else { plain(letter, mark) }
                )?;
            }
            writeln!(output)?;
        }
        let files: Vec<_> =
            (0..8).map(|file| Square::new(file ^ flip, 0).file_letter().to_string()).collect();
        writeln!(output, "   {}", files.join("  "))
    }

    fn mark(&self, square: Square) -> Mark {
        let (board, last_move) = (self.game.board(), self.game.moves().last());
        if self.targets.contains(&square) {
            Mark::Target
        } else if board.in_check() && square == board.king(board.turn()) {
            Mark::Check
        } else if last_move.is_some_and(|last| [last.from(), last.landing()].contains(&square)) {
            Mark::LastMove
        } else {
            Mark::None
        }
    }
}

fn plain(piece: Option<char>, mark: Mark) -> String {
    let letter = piece.unwrap_or('.');
    match mark {
        Mark::None => format!(" {letter} "),
        Mark::LastMove => format!("[{letter}]"),
        Mark::Check => format!("!{letter}!"),
        Mark::Target if piece.is_none() => " * ".to_owned(),
        Mark::Target => format!("({letter})"),
    }
}

fn painted(square: Square, piece: Option<Piece>, mark: Mark) -> String {
    let background = match mark {
        Mark::None | Mark::Target => SQUARE_COLOURS[usize::from(square.is_dark())],
        Mark::LastMove => LAST_MOVE_COLOURS[usize::from(square.is_dark())],
        Mark::Check => CHECK_COLOUR,
    };
    let style = Style::new().bg_color(Some(Ansi256Color(background).into()));
    let Some(piece) = piece else {
        let style = style.fg_color(Some(Ansi256Color(PIECE_COLOURS[0]).into()));
        return format!("{style} {} {style:#}", if mark == Mark::Target { '*' } else { ' ' });
    };
    let style = style.fg_color(Some(Ansi256Color(PIECE_COLOURS[piece.colour().index()]).into()));
    let [left, right] = if mark == Mark::Target { ['(', ')'] } else { [' '; 2] };
    format!("{style}{left}{}{TEXT_STYLE_SELECTOR}{right}{style:#}", GLYPHS[piece.role().index()])
}

/// Each side's material in pawns, and who leads.
pub fn material(game: &Game, values: PieceValues, words: Words) -> String {
    let [white, black] = Colour::ALL.map(|side| values.total(game.board(), side));
    let pawns = |centipawns: i32| words.decimal(&(f64::from(centipawns) / 100.0).to_string());
    let side = if white > black { Colour::White } else { Colour::Black };
    let id = if white == black { "play-material-level" } else { "play-material-lead" };
    let lead = text!(words, id, side, lead = pawns((white - black).abs()));
    text!(words, "play-material", white = pawns(white), black = pawns(black), lead)
}
