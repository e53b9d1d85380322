//! The board as a person sees it in a terminal.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};

use crate::{
    chess::{Colour, Game, Piece, Square},
    eval::PieceValues,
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
}

/// Whether stdout is a terminal that wants colour.
pub fn is_colourful() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Draws the board with `viewer`'s side at the bottom.
pub fn draw(
    output: &mut impl Write,
    game: &Game,
    viewer: Colour,
    colourful: bool,
) -> io::Result<()> {
    let board = game.board();
    let last_move = game.moves().last().map(|last| [last.from(), last.landing()]);
    let flip = viewer.back_rank();
    for rank in (0..8).rev().map(|rank| rank ^ flip) {
        write!(output, "{} ", rank + 1)?;
        for square in (0..8).map(|file| Square::new(file ^ flip, rank)) {
            let mark = if board.in_check() && square == board.king(board.turn()) {
                Mark::Check
            } else if last_move.is_some_and(|squares| squares.contains(&square)) {
                Mark::LastMove
            } else {
                Mark::None
            };
            let piece = board.piece_at(square);
            write!(
                output,
                "{}",
                if colourful { painted(square, piece, mark) } else { plain(piece, mark) }
            )?;
        }
        writeln!(output)?;
    }
    let files: Vec<_> =
        (0..8).map(|file| Square::new(file ^ flip, 0).file_letter().to_string()).collect();
    writeln!(output, "   {}", files.join("  "))
}

fn plain(piece: Option<Piece>, mark: Mark) -> String {
    let letter = piece.map_or('.', Piece::letter);
    match mark {
        Mark::None => format!(" {letter} "),
        Mark::LastMove => format!("[{letter}]"),
        Mark::Check => format!("!{letter}!"),
    }
}

fn painted(square: Square, piece: Option<Piece>, mark: Mark) -> String {
    let background = match mark {
        Mark::None => SQUARE_COLOURS[usize::from(square.is_dark())],
        Mark::LastMove => LAST_MOVE_COLOURS[usize::from(square.is_dark())],
        Mark::Check => CHECK_COLOUR,
    };
    let style = Style::new().bg_color(Some(Ansi256Color(background).into()));
    let Some(piece) = piece else { return format!("{style}   {style:#}") };
    let style = style.fg_color(Some(Ansi256Color(PIECE_COLOURS[piece.colour().index()]).into()));
    format!("{style} {}{TEXT_STYLE_SELECTOR} {style:#}", GLYPHS[piece.role().index()])
}

/// Each side's material in pawns, and who leads.
pub fn material(game: &Game, values: PieceValues) -> String {
    let [white, black] = Colour::ALL.map(|side| values.total(game.board(), side));
    let pawns = |centipawns: i32| f64::from(centipawns) / 100.0;
    let lead = match white - black {
        0 => "level".to_owned(),
        lead @ 1.. => format!("White is {} ahead", pawns(lead)),
        lead => format!("Black is {} ahead", pawns(-lead)),
    };
    format!("Material: White {}, Black {} ({lead})", pawns(white), pawns(black))
}
