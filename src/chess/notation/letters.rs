//! The letters and names of the pieces, in the languages that we read and write.

use crate::chess::types::Role;

/// What stands for the pieces in a printed move.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, clap::ValueEnum)]
pub enum Letters {
    /// K, Q, R, B and N
    #[default]
    English,
    /// K, D, T, L and S
    #[value(alias = "norsk")]
    Norwegian,
    /// The pieces' symbols
    #[value(alias = "figurines")]
    Figurine,
}

/// These tables are in the order of [`Role::ALL`]. No move has a letter for the pawn.
const NORWEGIAN_LETTERS: [char; 6] = ['P', 'S', 'L', 'T', 'D', 'K'];
const NORWEGIAN_NAMES: [&[&str]; 6] = [
    &["bonde", "bonden"],
    &["springer", "springeren", "hest", "hesten"],
    &["løper", "løperen"],
    &["tårn", "tårnet"],
    &["dronning", "dronningen", "dronninga"],
    &["konge", "kongen"],
];
const WHITE_FIGURINES: [char; 6] = ['♙', '♘', '♗', '♖', '♕', '♔'];
const BLACK_FIGURINES: [char; 6] = ['♟', '♞', '♝', '♜', '♛', '♚'];
/// Invisible, and often copied along with a figurine.
const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

impl Letters {
    /// Rewrites moves that are in English SAN.
    pub fn spell(self, san: &str) -> String {
        let letters = match self {
            Self::English => return san.to_owned(),
            Self::Norwegian => NORWEGIAN_LETTERS,
            Self::Figurine => WHITE_FIGURINES,
        };
        let role = |letter: char| Role::from_letter(letter).filter(|_| letter.is_ascii_uppercase());
        san.chars()
            .map(|letter| role(letter).map_or(letter, |role| letters[role.index()]))
            .collect()
    }
}

/// An English or Norwegian letter of either case. No letter means one piece in each language.
pub fn role_of_letter(letter: char) -> Option<Role> {
    let is_norwegian = |role: &Role| NORWEGIAN_LETTERS[role.index()].eq_ignore_ascii_case(&letter);
    Role::from_letter(letter).or_else(|| Role::ALL.into_iter().find(is_norwegian))
}

/// An English or Norwegian name in lower case.
pub fn role_of_name(name: &str) -> Option<Role> {
    Role::ALL
        .into_iter()
        .find(|role| role.to_string() == name || NORWEGIAN_NAMES[role.index()].contains(&name))
}

/// The same word with English capitals for the figurines of either colour.
pub fn without_figurines(word: &str) -> String {
    let english = |letter: char| {
        let is_drawn = |role: &Role| {
            [WHITE_FIGURINES, BLACK_FIGURINES].iter().any(|set| set[role.index()] == letter)
        };
        Role::ALL
            .into_iter()
            .find(is_drawn)
            .map_or(letter, |role| role.letter().to_ascii_uppercase())
    };
    word.chars().filter(|letter| !VARIATION_SELECTORS.contains(letter)).map(english).collect()
}
