//! The opening of a game: by the name that its file gives it, or else by its first moves.

use crate::chess::{Board, Move, notation::pgn::Record};

const NAMING_PLIES: usize = 4;
/// The name of a family of openings ends in one of these.
const LAST_WORDS: [&str; 7] =
    ["Opening", "Game", "Defense", "Defence", "Gambit", "Attack", "System"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Opening {
    Named(String),
    /// In English SAN, with numbers.
    Moves(String),
}

impl Opening {
    /// Variations are left out, so that a player's games fall into a few groups.
    pub fn of(record: &Record) -> Option<Self> {
        let tag = |name| record.known_tag(name);
        let by_name =
            tag("Opening").and_then(|name| name.split([':', ',']).next()).map(str::to_owned);
        let name = by_name.or_else(|| tag("ECOUrl").and_then(family_in_address));
        name.map(Self::Named).or_else(|| {
            let plies = record.main_line.plies.iter().take(NAMING_PLIES);
            let moves: Vec<Move> = plies.map_while(|ply| ply.chess_move).collect();
            let is_usual = record.start.key() == Board::start().key();
            (is_usual && !moves.is_empty())
                .then(|| Self::Moves(record.start.numbered_san(&moves).join(" ")))
        })
    }
}

/// Chess.com gives the name only as the end of a link, such as `Kings-Pawn-Opening-1...e5`.
fn family_in_address(address: &str) -> Option<String> {
    let name = address.rsplit('/').next()?.split("...").next()?;
    let words: Vec<_> =
        name.split('-').take_while(|it| it.starts_with(char::is_alphabetic)).collect();
    let length = words
        .iter()
        .position(|word| LAST_WORDS.contains(word))
        .map_or(words.len(), |last| last + 1);
    (length > 0).then(|| words[..length].join(" "))
}
