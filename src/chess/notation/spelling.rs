//! The shapes in which people write moves, apart from any position.

use super::{
    letters::{role_of_letter, role_of_name, without_figurines},
    movetext::move_words,
};
use crate::chess::types::{Role, Square, Wing};

/// As in `pawn e7 takes d8 queen`.
const MAX_WORDS_IN_MOVE: usize = 5;
const D_FILE: u8 = 3;

pub fn castling_wing(text: &str) -> Option<Wing> {
    if !text.starts_with(['O', 'o', '0', 'K', 'k', 'L', 'l']) {
        return None;
    }
    let joined: String = text.to_lowercase().split_whitespace().collect();
    match joined.replace('0', "o").replace(['–', '—'], "-").as_str() {
        "o-o" | "oo" | "kortrokade" => Some(Wing::King),
        "o-o-o" | "ooo" | "langrokade" => Some(Wing::Queen),
        _ => None,
    }
}

/// Whoever writes `Nf3` would write `Bxc3` for the bishop, so their `bc3` is the pawn.
pub fn minds_case(list: &str) -> bool {
    move_words(list).any(|word| word.starts_with(['N', 'B', 'R', 'Q', 'K', 'S', 'L', 'T']))
}

/// One move, which may be spread over a few words as in `e2 e4` or `knight takes f3`, as one word.
pub fn single_word(text: &str) -> Option<String> {
    let shorten = |word: &str| {
        let lower = word.to_lowercase();
        match role_of_name(&lower) {
            Some(role) => role.letter().to_ascii_uppercase().to_string(),
            None if ["to", "til"].contains(&&*lower) => String::new(),
            None if ["takes", "slår"].contains(&&*lower) => "x".to_owned(),
            None => word.to_owned(),
        }
    };
    let words: Vec<_> = move_words(text).take(MAX_WORDS_IN_MOVE + 1).map(shorten).collect();
    (words.len() <= MAX_WORDS_IN_MOVE).then(|| words.concat())
}

/// One way to read a typed move.
#[derive(Clone, Copy)]
pub struct Spelling {
    /// None where both squares are given, and the piece is whatever stands on the first.
    pub role: Option<Role>,
    pub file: Option<u8>,
    pub rank: Option<u8>,
    pub captures: bool,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Spelling {
    /// There are two readings where a `b` may be a file or a bishop, or a `d` a file or the
    /// Norwegian queen.
    pub fn readings(word: &str, minds_case: bool) -> Vec<Self> {
        let word = without_figurines(word);
        let lower = word.to_ascii_lowercase();
        let unnamed = Self::parse(None, &lower);
        let named = lower.split_at_checked(1).and_then(|(letter, rest)| {
            Self::parse(Some(role_of_letter(letter.chars().next()?)?), rest)
        });
        let (Some(unnamed), Some(named)) = (unnamed, named) else {
            return unnamed.into_iter().chain(named).collect();
        };
        let is_capital = word.starts_with(|letter: char| letter.is_ascii_uppercase());
        let has_small_letters = word.contains(|letter: char| letter.is_ascii_lowercase());
        let gives_both_squares = unnamed.role.is_none();
        if is_capital && has_small_letters {
            return if gives_both_squares { vec![named, unnamed] } else { vec![named] };
        }
        // An English `dxe5` that is illegal must be refused, and not move the queen.
        let is_pawn_capture = word.starts_with('d') && unnamed.to.file().abs_diff(D_FILE) == 1;
        let promotes = unnamed.promotion.is_some();
        if gives_both_squares || is_pawn_capture || promotes || minds_case && !is_capital {
            vec![unnamed]
        } else {
            vec![unnamed, named]
        }
    }

    /// Reads what follows the piece's letter, if there was one, in lower case.
    fn parse(role: Option<Role>, text: &str) -> Option<Self> {
        let (route, suffix) =
            text.split_at(text.rfind(|letter: char| letter.is_ascii_digit())? + 1);
        let promotion = match suffix.trim_matches(['=', '(', ')', '/']).as_bytes() {
            [] => None,
            &[letter] => Some(role_of_letter(letter.into())?),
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
}
