//! A game in Portable Game Notation.

use std::{fmt::Write, time::SystemTime};

use crate::{
    chess::{
        Game, START_FEN,
        types::{CastlingStyle, Colour},
    },
    io::text,
};

const LINE_WIDTH: usize = 79;

/// How a game has ended: its winner if any, and a sentence that names the rule.
pub struct Ending {
    pub winner: Option<Colour>,
    pub reason: String,
}

/// `players` are White's name and Black's.
pub fn write(
    game: &Game,
    players: [&str; 2],
    started: SystemTime,
    ending: Option<&Ending>,
) -> String {
    let result = match ending.map(|ending| ending.winner) {
        None => "*",
        Some(None) => "1/2-1/2",
        Some(Some(Colour::White)) => "1-0",
        Some(Some(Colour::Black)) => "0-1",
    };
    let date = jiff::Zoned::try_from(started)
        .map_or("????.??.??".to_owned(), |date| date.strftime("%Y.%m.%d").to_string());
    let mut tags = vec![
        ("Event", "Casual game"),
        ("Site", "?"),
        ("Date", &date),
        ("Round", "-"),
        ("White", players[0]),
        ("Black", players[1]),
        ("Result", result),
    ];
    let fen = game.start().fen(CastlingStyle::Standard);
    if game.start().needs_chess960() {
        tags.push(("Variant", "Chess960"));
    }
    if fen != START_FEN {
        tags.extend([("SetUp", "1"), ("FEN", &fen)]);
    }

    let mut text = String::new();
    for (name, value) in tags {
        writeln!(text, "[{name} \"{}\"]", escape(value)).expect("a string takes any text");
    }
    let mut words = game.start().numbered_san(game.moves());
    words.extend(ending.map(|ending| format!("{{{}}}", ending.reason)));
    words.push(result.to_owned());
    format!("{text}\n{}\n", text::wrap(&words.join(" "), LINE_WIDTH))
}

/// Text that can neither end its tag nor start a new line.
fn escape(value: &str) -> String {
    value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ")
}
