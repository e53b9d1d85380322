//! The rules for a beginner. The moves in the diagrams are the move generator's.

use std::io::{self, Write};

use super::{
    board_view::{self, Diagram},
    terminal::{beside, say},
};
use crate::{
    chess::{Board, Colour, Game, Move, Role, START_FEN, Square, Topic},
    eval::PieceValues,
    io::text::Quoted,
    words::{Words, text},
};

/// A topic's diagram.
struct Lesson {
    fen: &'static str,
    /// The move that has just been made, in UCI.
    last_move: &'static str,
    shown: Shown,
}

/// The legal moves that are marked.
#[derive(Clone, Copy)]
enum Shown {
    Nothing,
    All,
    From(&'static str),
    /// The one such move, which a second diagram then shows made.
    Special(fn(Move) -> bool),
}

fn lesson(topic: Topic) -> Lesson {
    let (fen, shown) = match topic {
        Topic::Setup => (START_FEN, Shown::Nothing),
        Topic::Piece(Role::King) => ("7k/8/8/8/3K4/8/8/4r3 w - -", Shown::From("d4")),
        Topic::Piece(Role::Rook) => ("7k/3p4/8/8/3R2P1/8/8/K7 w - -", Shown::From("d4")),
        Topic::Piece(Role::Bishop) => ("4k3/8/1p6/8/3B4/8/5P2/4K3 w - -", Shown::From("d4")),
        Topic::Piece(Role::Queen) => ("4k3/8/1p6/8/3Q2P1/8/8/4K3 w - -", Shown::From("d4")),
        Topic::Piece(Role::Knight) => ("4k3/8/4p3/2PPP3/3N4/8/8/4K3 w - -", Shown::From("d4")),
        Topic::Piece(Role::Pawn) => ("4k3/8/8/8/8/3p4/4P3/K7 w - -", Shown::From("e2")),
        Topic::Check => ("4r2k/8/8/1B6/8/8/R7/4K3 w - -", Shown::All),
        Topic::Mate => ("R5k1/5ppp/8/8/8/8/8/6K1 b - -", Shown::All),
        Topic::Draws => ("k7/2Q5/8/8/8/8/8/7K b - -", Shown::All),
        Topic::Promotion => ("3r3k/4P3/8/8/8/8/8/4K3 w - -", Shown::From("e7")),
        Topic::Castling => ("4k3/8/b7/8/8/8/8/R3K2R w KQ -", Shown::Special(Move::is_castling)),
        Topic::EnPassant => ("4k3/3p4/8/4P3/8/8/8/4K3 b - -", Shown::Special(Move::is_en_passant)),
        Topic::Notation => (START_FEN, Shown::From("g1")),
    };
    Lesson { fen, last_move: if topic == Topic::EnPassant { "d7d5" } else { "" }, shown }
}

/// The topic that some words name, or else what to tell whoever typed them.
pub fn topic_named(name: &str, words: Words) -> Result<Topic, String> {
    Words::topic_named(name).ok_or_else(|| {
        let topics = Topic::ALL.map(|topic| words.topic_name(topic)).join(", ");
        text!(words, "rules-unknown", text = Quoted::from(name), topics)
    })
}

pub fn contents(words: Words) -> io::Result<()> {
    say(&text!(words, "rules-contents"))?;
    Topic::ALL.into_iter().try_for_each(|topic| {
        writeln!(io::stdout(), "  {:<13}{}", words.topic_name(topic), words.topic_text(topic, None))
    })
}

pub fn teach(topic: Topic, values: PieceValues, words: Words) -> io::Result<()> {
    let mut prose = words.topic_text(topic, Some("text"));
    if let Topic::Piece(role @ (Role::Knight | Role::Bishop | Role::Rook | Role::Queen)) = topic {
        let pawns = f64::from(values.of(role)) / f64::from(values.of(Role::Pawn).max(1));
        let pawns = words.decimal(&((10.0 * pawns).round() / 10.0).to_string());
        prose = format!("{prose} {}", text!(words, "rules-value", pawns));
    }
    say(&words.topic_text(topic, None))?;
    prose.split("\n\n").try_for_each(show_paragraph)?;

    let Lesson { fen, last_move, shown } = lesson(topic);
    let mut game = Game::new(&Board::from_fen(fen).expect("the tests show every lesson"));
    game.play_uci(last_move).expect("the tests show every lesson");
    let mut moves = game.board().legal_moves().to_vec();
    moves.retain(|&each| match shown {
        Shown::Nothing => false,
        Shown::All => true,
        Shown::From(square) => Square::parse(square) == Some(each.from()),
        Shown::Special(is_special) => is_special(each),
    });
    show_diagram(&game, &moves, &words.topic_text(topic, Some("diagram")), words)?;
    if let Shown::Special(_) = shown {
        show_diagram(
            &game.recent_after(moves[0]),
            &[],
            &words.topic_text(topic, Some("after")),
            words,
        )?;
    }
    let letters = (!board_view::is_colourful()).then(|| text!(words, "rules-legend"));
    let marks = (!moves.is_empty()).then(|| text!(words, "rules-marks"));
    let legend: Vec<_> = letters.into_iter().chain(marks).collect();
    if legend.is_empty() { Ok(()) } else { say(&format!("\n{}", legend.join(" "))) }
}

/// Its lines are joined and wrapped anew, but each numbered item starts one of its own.
fn show_paragraph(paragraph: &str) -> io::Result<()> {
    let mut items = vec![("", String::new())];
    for line in paragraph.lines() {
        match (line.split_at_checked("1. ".len()), items.last_mut()) {
            (Some((number, rest)), _) if number.ends_with(". ") => {
                items.push((number, rest.to_owned()));
            }
            (_, Some((_, text))) => text.extend([" ", line]),
            _ => {}
        }
    }
    writeln!(io::stdout())?;
    items
        .iter()
        .try_for_each(|(number, text)| writeln!(io::stdout(), "{}", beside(number, text.trim())))
}

fn show_diagram(game: &Game, moves: &[Move], caption: &str, words: Words) -> io::Result<()> {
    writeln!(io::stdout())?;
    let targets: Vec<_> = moves.iter().map(|each| each.landing()).collect();
    Diagram { game, viewer: Colour::White, targets: &targets, words }.draw()?;
    say(caption)
}
