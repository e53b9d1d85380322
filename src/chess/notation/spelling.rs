//! The shapes in which people write moves, apart from any position.

use crate::chess::types::{Role, Square, Wing};

/// As in `pawn e7 takes d8 queen`.
const MAX_WORDS_IN_MOVE: usize = 5;

pub fn castling_wing(text: &str) -> Option<Wing> {
    if !text.starts_with(['O', 'o', '0']) {
        return None;
    }
    match text.replace(['o', '0'], "O").replace('–', "-").as_str() {
        "O-O" | "OO" => Some(Wing::King),
        "O-O-O" | "OOO" => Some(Wing::Queen),
        _ => None,
    }
}

/// The moves of a text, without their numbers, check marks, comments in `!?` and `e.p.`.
pub fn move_words(text: &str) -> impl Iterator<Item = &str> {
    const MARKS: [char; 4] = ['+', '#', '!', '?'];
    let words = text.split(|letter: char| letter.is_whitespace() || letter == ',').map(|word| {
        let after_number = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let is_numbered = after_number.starts_with(['.', '…']);
        let word = if is_numbered { after_number.trim_start_matches(['.', '…']) } else { word };
        let word = word.trim_end_matches(MARKS);
        let bare =
            ["e.p.", "e.p", "ep", "E.P."].into_iter().find_map(|suffix| word.strip_suffix(suffix));
        bare.unwrap_or(word).trim_end_matches(MARKS)
    });
    words.filter(|word| !word.is_empty())
}

/// Whoever writes `Nf3` would write `Bxc3` for the bishop, so their `bxc3` is the pawn.
pub fn minds_case(list: &str) -> bool {
    move_words(list).any(|word| word.starts_with(['N', 'B', 'R', 'Q', 'K']))
}

/// One move, which may be spread over a few words as in `e2 e4` or `knight takes f3`, as one word.
pub fn single_word(text: &str) -> Option<String> {
    let shorten = |word: &str| {
        let lower = word.to_lowercase();
        match Role::ALL.into_iter().find(|role| role.to_string() == lower) {
            Some(role) => role.letter().to_ascii_uppercase().to_string(),
            None if lower == "to" => String::new(),
            None if lower == "takes" => "x".to_owned(),
            None => word.to_owned(),
        }
    };
    let words: Vec<_> = move_words(text).take(MAX_WORDS_IN_MOVE + 1).map(shorten).collect();
    (words.len() <= MAX_WORDS_IN_MOVE).then(|| words.concat())
}

/// The byte at which the last move of a list begins.
pub fn start_of_last_move(list: &str) -> usize {
    move_words(list).last().map_or(0, |word| word.as_ptr().addr() - list.as_ptr().addr())
}

/// One way to read a typed move.
#[derive(Clone, Copy)]
pub struct Spelling {
    /// None where both squares are given, and the piece is whatever stands on the first.
    pub role: Option<Role>,
    file: Option<u8>,
    rank: Option<u8>,
    pub captures: bool,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Spelling {
    /// There are two readings where a `b` may be a file or a bishop.
    pub fn readings(word: &str, minds_case: bool) -> Vec<Self> {
        let lower = word.to_ascii_lowercase();
        let unnamed = Self::parse(None, &lower);
        let named = lower.split_at_checked(1).and_then(|(letter, rest)| {
            Self::parse(Some(Role::from_letter(letter.chars().next()?)?), rest)
        });
        let names_bishop =
            word.starts_with('B') && word.contains(|letter: char| letter.is_ascii_lowercase());
        match (unnamed, named) {
            (Some(_), Some(bishop)) if names_bishop => vec![bishop],
            (Some(unnamed), Some(_))
                if unnamed.role.is_none() || minds_case && word.starts_with('b') =>
            {
                vec![unnamed]
            }
            _ => unnamed.into_iter().chain(named).collect(),
        }
    }

    /// Reads what follows the piece's letter, if there was one, in lower case.
    fn parse(role: Option<Role>, text: &str) -> Option<Self> {
        let (route, suffix) =
            text.split_at(text.rfind(|letter: char| letter.is_ascii_digit())? + 1);
        let promotion = match suffix.trim_matches(['=', '(', ')', '/']).as_bytes() {
            [] => None,
            &[letter] => Some(Role::from_letter(letter.into())?),
            _ => return None,
        };
        let (origin, to) = route.split_at_checked(route.len().checked_sub(2)?)?;
        let to = Square::parse(to)?;
        let captures = origin.ends_with(['x', ':']);
        let (file, rank) = match *origin.strip_suffix(['x', ':', '-']).unwrap_or(origin).as_bytes()
        {
            [] => (None, None),
            [file @ b'a'..=b'h'] => (Some(file - b'a'), None),
            [rank @ b'1'..=b'8'] if role.is_some() => (None, Some(rank - b'1')),
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => (Some(file - b'a'), Some(rank - b'1')),
            _ => return None,
        };
        let spelling = Self { role, file, rank, captures, to, promotion };
        match (role, file, rank) {
            (None | Some(Role::Pawn), None, _) if !captures => {
                Some(Self { role: Some(Role::Pawn), file: Some(to.file()), ..spelling })
            }
            (None, Some(file), None) if file == to.file() && !captures => None,
            (None, _, None) => Some(Self { role: Some(Role::Pawn), ..spelling }),
            _ => Some(spelling),
        }
    }

    pub fn may_start_on(self, square: Square) -> bool {
        self.file.is_none_or(|file| file == square.file())
            && self.rank.is_none_or(|rank| rank == square.rank())
    }

    /// Where the piece is said to stand, as the end of a sentence.
    pub fn place(self) -> String {
        let corner = Square::new(self.file.unwrap_or(0), self.rank.unwrap_or(0));
        match (self.file, self.rank) {
            (Some(_), Some(_)) => format!(" on {corner}"),
            (Some(_), None) => format!(" on the {} file", corner.file_letter()),
            (None, Some(_)) => format!(" on rank {}", corner.rank_digit()),
            (None, None) => String::new(),
        }
    }
}
