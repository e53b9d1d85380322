//! Cutting PGN, from a file or pasted, into its tokens.
//!
//! The `pgn-reader` library reads the glyphs here, and the SAN in `san.rs`. It does
//! not do the cutting, because its `Reader` drops `;` comments and any word that is not English
//! SAN without a sign, and ends a game at an empty line.

use pgn_reader::Nag;

use super::{
    game_result::GameResult,
    numbering::{MoveNumber, Numbering},
};
use crate::chess::types::Colour;

/// Verdicts that some programs write as symbols, with their numeric annotation glyphs (NAGs). A
/// symbol comes before those that it ends in.
const SYMBOLS: [(&[&str], u8); 18] = [
    (&["=/∞", "=∞", "©"], 44),
    (&["+--", "+−−"], 20),
    (&["--+", "−−+"], 21),
    (&["+=", "+/=", "⩲"], 14),
    (&["=+", "=/+", "⩱"], 15),
    (&["+/-", "+/−", "±"], 16),
    (&["-/+", "−/+", "∓"], 17),
    (&["+-", "+−", "+–"], 18),
    (&["-+", "−+", "–+"], 19),
    (&["="], 10),
    (&["∞", "~"], 13),
    (&["□"], 7),
    (&["⨀"], 22),
    (&["↑"], 36),
    (&["→"], 40),
    (&["⇆"], 132),
    (&["⊕", "⨁"], 138),
    (&["∆", "Δ"], 140),
];
/// A novelty, and a place for a diagram.
const LETTER_GLYPHS: [(&str, u8); 3] = [("N", 146), ("TN", 146), ("D", 201)];
/// How far a comment is searched for the `}` of a second `{` within it.
const MAX_NESTED_COMMENT_BYTES: usize = 4096;
/// Far beyond the standard's 255, yet short enough that a line of broken tags is soon given up.
const MAX_TAG_LETTERS: usize = 4096;
/// Results that would otherwise be cut into several tokens.
const LOOSE_RESULTS: [&str; 5] = ["1 - 0", "0 - 1", "1/2 - 1/2", "½ - ½", "0.5-0.5"];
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
    Number(MoveNumber),
    Nag(Nag),
    Result(GameResult),
    /// Anything else, which had better be a move. It has lost its number, check sign and `e.p.`.
    Word(&'a str),
}

/// The first token, the text that it was made of, and the text after it.
pub fn next_token(mut text: &str) -> Option<(Token<'_>, &str, &str)> {
    loop {
        text = text.trim_start_matches(|letter| is_gap(letter) || DOTS.contains(&letter));
        let (token, length) = first_token(text)?;
        let (written, rest) = text.split_at(length);
        if token != Token::Word("") {
            return Some((token, written, rest));
        }
        text = rest;
    }
}

/// The words of the main line. What keeps that from being found, such as a brace that is never
/// closed or a move number that is out of order, is given as a word too, and so is refused as a move.
pub fn move_words(mut text: &str) -> impl Iterator<Item = &str> {
    let (mut words, mut open) = (Vec::new(), Vec::new());
    let mut numbering = Numbering::default();
    while let Some((token, written, rest)) = next_token(text) {
        text = rest;
        match token {
            Token::BeginVariation => open.push(written),
            Token::EndVariation if !open.is_empty() => drop(open.pop()),
            Token::EndVariation | Token::OpenComment(_) | Token::Tag { .. } => words.push(written),
            Token::Number(MoveNumber(number, _))
                if open.is_empty()
                    && (numbering.jumps_to(number) || numbering.goes_back_to(number)) =>
            {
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
    if let Some(written) = LOOSE_RESULTS.into_iter().find(|it| text.starts_with(it)) {
        return Some((Token::Result(GameResult::parse(written)?), written.len()));
    }
    Some(match text.chars().next()? {
        '{' => match comment_end(text) {
            Some(end) => (Token::Comment(&text[1..end]), end + 1),
            None => (Token::OpenComment(&text[1..]), text.len()),
        },
        ';' => {
            let end = text.find('\n').unwrap_or(text.len());
            (Token::Comment(&text[1..end]), end)
        }
        '(' if let Some(time) = move_time(text) => (Token::Comment(time), time.len() + 2),
        '(' => (Token::BeginVariation, 1),
        ')' => (Token::EndVariation, 1),
        '[' if let Some(tag) = tag(text) => tag,
        '!' | '?' => {
            let length = if text[1..].starts_with(['!', '?']) { 2 } else { 1 };
            (classify(&text[..length]), length)
        }
        '0'..='9' if after_digits.starts_with(DOTS) => {
            let number = text[..text.len() - after_digits.len()].parse();
            let rest = after_digits.trim_start_matches(|it| it == ' ' || DOTS.contains(&it));
            let dots = after_digits[..after_digits.len() - rest.len()].trim_end();
            let side = if dots == "." { Colour::White } else { Colour::Black };
            let token = |number| Token::Number(MoveNumber(number, side));
            (number.map_or(Token::Word(""), token), text.len() - rest.len())
        }
        _ => {
            let word = &text[..word_length(text)];
            let length = without_joined_symbol(word).len();
            (classify(&text[..length]), length)
        }
    })
}

/// The chess servers give the time for each move in parentheses, as in `e4 (0:03)`.
fn move_time(text: &str) -> Option<&str> {
    let rest = text[1..].trim_start_matches(|it: char| it.is_ascii_digit() || ":.".contains(it));
    Some(&text[1..text.len() - rest.len()])
        .filter(|time| time.contains(':') && rest.starts_with(')'))
}

/// Comments do not nest, but some programs put braces within one. Those are followed if they pair off.
fn comment_end(text: &str) -> Option<usize> {
    let mut depth = 0;
    let paired = text.bytes().take(MAX_NESTED_COMMENT_BYTES).position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    paired.or_else(|| text.find('}'))
}

/// The move in a word such as `Nf3+-`, `e4=` or `h5N`.
fn without_joined_symbol(word: &str) -> &str {
    let is_move = |text: &&str| {
        let text = text.trim_end_matches(['+', '#']);
        text.len() > 1 && text.ends_with(|last: char| last.is_alphanumeric())
    };
    let mut symbols = SYMBOLS.iter().flat_map(|(spellings, _)| spellings.iter());
    // On the first or last rank, an `N` may be a promotion.
    let novelty = word.strip_suffix('N').filter(|it| it.ends_with(['2', '3', '4', '5', '6', '7']));
    symbols.find_map(|symbol| word.strip_suffix(symbol)).or(novelty).filter(is_move).unwrap_or(word)
}

/// The glyph that a letter stands for after a move. Typed by a person, it is more likely a piece.
pub fn letter_glyph(word: &str) -> Option<Nag> {
    LETTER_GLYPHS.iter().find(|(letters, _)| *letters == word).map(|&(_, number)| Nag(number))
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
    // Only the game's tag can tell the forfeit `0-0` from castling.
    if word.starts_with(['0', '1', '½', '*'])
        && !(word.starts_with('0') && word.ends_with('0'))
        && let Some(result) = GameResult::parse(word)
    {
        return Token::Result(result);
    }
    let word = word.trim_end_matches(CHECK_SIGNS);
    let bare = ["e.p.", "e.p", "ep", "E.P."].into_iter().find_map(|mark| word.strip_suffix(mark));
    Token::Word(bare.unwrap_or(word).trim_end_matches(CHECK_SIGNS))
}
