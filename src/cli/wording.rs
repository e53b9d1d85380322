//! The flags that choose the language, and the letters that moves are written with.

use crate::{
    chess::notation::Letters,
    words::{Language, Words},
};

#[derive(clap::Args, Clone, Copy)]
pub struct Wording {
    #[arg(long, value_name = "CODE", value_parser = language, help = language_help())]
    language: Option<&'static Language>,
    #[command(flatten)]
    pub notation: Notation,
}

#[derive(clap::Args, Clone, Copy)]
pub struct Notation {
    /// The piece letters that are printed; all of them can always be typed [default: the language's]
    #[arg(long = "notation", value_name = "LETTERS", value_enum, ignore_case = true)]
    pub letters: Option<Letters>,
}

impl Wording {
    pub fn words(self) -> Words {
        Words::new(self.language.unwrap_or_else(Language::of_system), self.notation.letters)
    }
}

impl Notation {
    pub fn in_english(self) -> Words {
        Words::new(Language::english(), self.letters)
    }
}

/// What a suggested command needs, with a space before it, to answer in the same language.
pub fn language_flag(words: Words) -> String {
    let code = words.language.code;
    if code == Language::of_system().code { String::new() } else { format!(" --language {code}") }
}

fn language_help() -> String {
    format!("The language to answer in: {} [default: the system's, or en]", codes())
}

fn codes() -> String {
    Language::codes().collect::<Vec<_>>().join(", ")
}

fn language(code: &str) -> Result<&'static Language, String> {
    Language::named(code).ok_or_else(|| format!("the languages are {}", codes()))
}
