//! Text from outside: decoding it, and quoting it safely in messages.

use std::fmt;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Characters of the user's text that a message repeats.
const QUOTED_LENGTH: usize = 60;
const SUGGESTION_LIKENESS: u32 = 80;

/// A piece of input for an error message: in quotes, on one line and of bounded length.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Quoted(String);

impl From<&str> for Quoted {
    fn from(text: &str) -> Self {
        let mut short: String = text.chars().take(QUOTED_LENGTH).collect();
        if short.len() < text.len() {
            short.push_str("...");
        }
        Self(short.replace(char::is_control, "?"))
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "'{}'", self.0)
    }
}

/// Reads UTF-8, or else the Western Windows code page, which includes Latin-1.
pub fn decode_line(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(),
    }
}

/// Reads a text file as any common editor or shell saves it, and gives it LF line ends.
pub fn decode_file(bytes: &[u8]) -> String {
    let unmarked = match bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    };
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or(unmarked);
    let content = &bytes[mark_length..];
    // Line by line, so that a comment in a code page does not spoil a path in UTF-8.
    let text = if encoding == UTF_8 {
        content.split_inclusive(|&byte| byte == b'\n').map(decode_line).collect()
    } else {
        encoding.decode_without_bom_handling(content).0.into_owned()
    };
    // Files that have been joined still have their own byte order marks.
    text.replace("\r\n", "\n").replace('\r', "\n").replace("\n\u{feff}", "\n")
}

/// One line of printable ASCII, with everything else escaped.
pub fn to_plain_ascii(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            ' '..='~' => plain.push(letter),
            _ => plain.extend(letter.escape_default()),
        }
    }
    plain
}

/// How alike two names are, from 0 to 100.
pub fn likeness(typed: &str, known: &str) -> u32 {
    let typed: String = typed.chars().take(QUOTED_LENGTH).collect();
    (100.0 * strsim::jaro_winkler(&typed.to_lowercase(), &known.to_lowercase())) as u32
}

/// The known word nearest to `typed`, if one is near.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let nearest = known.into_iter().max_by_key(|word| likeness(typed, word));
    nearest.filter(|word| likeness(typed, word) >= SUGGESTION_LIKENESS)
}

/// The end of a sentence that names that word.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, known).map(|word| format!("; did you mean '{word}'?")).unwrap_or_default()
}
