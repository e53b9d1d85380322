//! Cutting PGN, from a file or pasted, into its tokens.
//!
//! The `pgn-reader` library reads the glyphs and results here, and the SAN in `san.rs`. It does
//! not do the cutting, because its `Reader` drops `;` comments and any word that is not English
//! SAN without a sign, and ends a game at an empty line.

use pgn_reader::{Nag, Outcome};

use super::numbering::Numbering;

/// Verdicts that some programs write as symbols, with their numeric annotation glyphs (NAGs).
const SYMBOLS: [(&[&str], u8); 9] = [
    (&["="], 10),
    (&["∞"], 13),
    (&["+=", "+/=", "⩲"], 14),
    (&["=+", "=/+", "⩱"], 15),
    (&["+/-", "±"], 16),
    (&["-/+", "∓"], 17),
    (&["+-", "+−"], 18),
    (&["-+", "−+"], 19),
    (&["□"], 7),
];
/// Far beyond the standard's 255, yet short enough that a line of broken tags is soon given up.
const MAX_TAG_LETTERS: usize = 4096;
const DOTS: [char; 2] = ['.', '…'];
/// A byte order mark, a zero-width space, and the end-of-file mark of DOS.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Token<'a> {
    /// The value still has its backslashes.
    Tag {
        name: &'a str,
        value: &'a str,
    },
    Comment(&'a str),
    /// A comment that runs on past the end of the text.
    OpenComment(&'a str),
    BeginVariation,
    EndVariation,
    /// A move number with its dot.
    Number(u32),
    Nag(Nag),
    Result(Outcome),
    /// Anything else, which had better be a move. It has lost its number, check sign and `e.p.`.
    Word(&'a str),
}

/// Each token with the text that it was made of.
pub fn tokens(mut text: &str) -> impl Iterator<Item = (Token<'_>, &str)> {
    std::iter::from_fn(move || {
        loop {
            text = text.trim_start_matches(|letter| is_gap(letter) || DOTS.contains(&letter));
            let (token, length) = first_token(text)?;
            let (written, rest) = text.split_at(length);
            text = rest;
            if token != Token::Word("") {
                return Some((token, written));
            }
        }
    })
}

/// The words of the main line. What keeps that from being found, such as a brace that is never
/// closed or a move number that goes back, is given as a word too, and so is refused as a move.
pub fn move_words(text: &str) -> impl Iterator<Item = &str> {
    let (mut words, mut open) = (Vec::new(), Vec::new());
    let mut numbering = Numbering::default();
    for (token, written) in tokens(text) {
        match token {
            Token::BeginVariation => open.push(written),
            Token::EndVariation if !open.is_empty() => drop(open.pop()),
            Token::EndVariation | Token::OpenComment(_) | Token::Tag { .. } => words.push(written),
            Token::Number(number) if open.is_empty() && numbering.goes_back_to(number) => {
                words.push(written);
            }
            Token::Word(word) if open.is_empty() => {
                if !is_bare_number(word) {
                    numbering.count_move();
                }
                words.push(word);
            }
            _ => {}
        }
    }
    words.into_iter().chain(open.into_iter().take(1))
}

/// A move number without its dot. With a zero first, it would be castling or a null move.
pub fn is_bare_number(word: &str) -> bool {
    !word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The byte at which the last move of a list begins.
pub fn start_of_last_move(list: &str) -> usize {
    move_words(list).last().map_or(0, |word| word.as_ptr().addr() - list.as_ptr().addr())
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == ',' || INVISIBLE.contains(&letter)
}

/// With its length in bytes. An empty word stands for text that carries nothing.
fn first_token(text: &str) -> Option<(Token<'_>, usize)> {
    let after_digits = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    Some(match text.chars().next()? {
        '{' => match text.find('}') {
            Some(end) => (Token::Comment(&text[1..end]), end + 1),
            None => (Token::OpenComment(&text[1..]), text.len()),
        },
        ';' => {
            let end = text.find('\n').unwrap_or(text.len());
            (Token::Comment(&text[1..end]), end)
        }
        '(' => (Token::BeginVariation, 1),
        ')' => (Token::EndVariation, 1),
        '[' if let Some(tag) = tag(text) => tag,
        '!' | '?' => {
            let length = if text[1..].starts_with(['!', '?']) { 2 } else { 1 };
            (classify(&text[..length]), length)
        }
        '0'..='9' if after_digits.starts_with(DOTS) => {
            let number = text[..text.len() - after_digits.len()].parse();
            let length = text.len() - after_digits.trim_start_matches(DOTS).len();
            (number.map_or(Token::Word(""), Token::Number), length)
        }
        _ => {
            let length = word_length(text);
            (classify(&text[..length]), length)
        }
    })
}

/// The value runs to the first quote that is followed by `]`, since many programs do not escape
/// the quotes and backslashes in it.
fn tag(text: &str) -> Option<(Token<'_>, usize)> {
    let inside = text[1..].trim_start();
    let rest =
        inside.trim_start_matches(|letter: char| letter.is_alphanumeric() || "_-".contains(letter));
    let name = Some(&inside[..inside.len() - rest.len()]).filter(|name| !name.is_empty())?;
    let quoted = rest.trim_start().strip_prefix('"')?;
    let mut is_escaped = false;
    for (end, letter) in quoted.char_indices().take(MAX_TAG_LETTERS) {
        if letter == '"'
            && let Some(after) = quoted[end + 1..].trim_start().strip_prefix(']')
            && (!is_escaped || after.trim_start().is_empty())
        {
            return Some((Token::Tag { name, value: &quoted[..end] }, text.len() - after.len()));
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    None
}

fn word_length(text: &str) -> usize {
    let ends_word = |letter: char| is_gap(letter) || "{}();$!?*[".contains(letter);
    let plain_length = |text: &str| {
        text.char_indices()
            .skip(1)
            .find(|&(_, letter)| ends_word(letter))
            .map_or(text.len(), |(end, _)| end)
    };
    let length = plain_length(text);
    let (word, rest) = text.split_at(length);
    if let [b'(', letter, b')', ..] = rest.as_bytes()
        && letter.is_ascii_alphabetic()
    {
        // The promotion in `e8(Q)`.
        return length + "(Q)".len();
    }
    let next = rest.trim_start();
    let begins_phrase = ["kort", "lang"].iter().any(|first| first.eq_ignore_ascii_case(word));
    if begins_phrase && next.get(..6).is_some_and(|second| second.eq_ignore_ascii_case("rokade")) {
        return text.len() - next.len() + plain_length(next);
    }
    length
}

fn classify(word: &str) -> Token<'_> {
    const CHECK_SIGNS: [char; 2] = ['+', '#'];
    let symbol = SYMBOLS.iter().find(|(spellings, _)| spellings.contains(&word));
    if let Some(nag) = symbol.map(|&(_, number)| Nag(number)).or_else(|| word.parse().ok()) {
        return Token::Nag(nag);
    }
    if word.starts_with(['0', '1', '½', '*'])
        && let Ok(result) = word.replace(['–', '—'], "-").replace('½', "1/2").parse()
    {
        return Token::Result(result);
    }
    let word = word.trim_end_matches(CHECK_SIGNS);
    let bare = ["e.p.", "e.p", "ep", "E.P."].into_iter().find_map(|mark| word.strip_suffix(mark));
    Token::Word(bare.unwrap_or(word).trim_end_matches(CHECK_SIGNS))
}
