//! Extended Position Description: a position, and operations such as `bm Ra8#; id "back rank";`.

use super::{error::MoveError, fen::FenError};
use crate::{
    chess::board::DroppedRight,
    chess::{
        board::{Board, Setup},
        game::Game,
        movegen::MAX_PERFT_DEPTH,
    },
    io::text::Quoted,
};

/// Pieces, turn, castling and en passant. A FEN's two counters may follow them.
const POSITION_FIELDS: usize = 4;
/// The operations that stand for the two counters, and the counters' values without them.
const COUNTERS: [(&str, &str); 2] = [("hmvc", "0"), ("fmvn", "1")];

/// The operations that Rokade acts on. They are known in either case, and where the `;` before
/// them has been left out.
pub const KNOWN_OPCODES: [&str; 6] = ["am", "bm", "dm", "id", "hmvc", "fmvn"];

/// Why a line of a test suite cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum EpdError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("a quote is not closed, and hides the operations after it")]
    OpenQuote,
    #[error("{0} needs a value")]
    NoOperand(&'static str),
    #[error("{0} is given more than once")]
    Repeated(&'static str),
    #[error("{0} is not a number of moves to mate")]
    MateLength(Quoted),
    #[error("it has no bm, am or dm to test")]
    NothingToTest,
    #[error("expected ';' after the position, not {0}")]
    NoSeparator(Quoted),
    #[error("expected ';' before {0}")]
    JoinedCount(Quoted),
    #[error("{0} is not a count such as D2 400")]
    PerftCount(Quoted),
    #[error("there is no count such as ;D2 400 after the position")]
    NoPerftCount,
}

/// A line of EPD, or a FEN with or without operations.
pub struct Epd<'a> {
    fields: Vec<&'a str>,
    /// All that follows the position.
    pub rest: &'a str,
    pub operations: Vec<Operation>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Operation {
    pub opcode: String,
    /// A quoted string is one operand, and has lost its quotes.
    pub operands: Vec<String>,
}

impl<'a> Epd<'a> {
    /// Splits a line, which cannot fail: the last `;` or quote may be missing.
    pub fn split(line: &'a str) -> Self {
        let (mut fields, mut rest) = (Vec::new(), line.trim());
        while fields.len() < POSITION_FIELDS + COUNTERS.len() {
            let word = rest.split(|letter| ends_word(letter) || letter == '#').next().unwrap_or("");
            let is_opcode = fields.len() >= POSITION_FIELDS && !resembles_counter(word);
            if word.is_empty() || is_opcode {
                break;
            }
            fields.push(word);
            rest = rest[word.len()..].trim_start();
        }
        Self { fields, rest, operations: operations(rest) }
    }

    /// The operands of each operation with this opcode.
    pub fn all(&self, opcode: &str) -> impl Iterator<Item = &[String]> {
        let found = self.operations.iter().filter(move |operation| operation.opcode == opcode);
        found.map(|operation| operation.operands.as_slice())
    }

    /// Refuses what would leave a known operation without effect.
    pub fn check_operations(&self) -> Result<(), EpdError> {
        // A string that is not closed runs to the end of the line.
        let last = self.operations.last().and_then(|operation| operation.operands.last());
        let is_open =
            |text: &&String| self.rest.ends_with(text.as_str()) && !self.rest.ends_with('"');
        let after_separators =
            last.filter(is_open).into_iter().flat_map(|text| text.split(';').skip(1));
        if after_separators.flat_map(str::split_whitespace).any(|word| known_opcode(word).is_some())
        {
            return Err(EpdError::OpenQuote);
        }
        if let Some(opcode) =
            ["am", "bm", "dm"].into_iter().find(|opcode| self.all(opcode).any(<[_]>::is_empty))
        {
            return Err(EpdError::NoOperand(opcode));
        }
        match COUNTERS.into_iter().find(|(opcode, _)| self.all(opcode).count() > 1) {
            Some((opcode, _)) => Err(EpdError::Repeated(opcode)),
            None => Ok(()),
        }
    }

    /// The board, and a sentence for each right that had to be dropped.
    pub fn board(&self) -> Result<(Board, Vec<DroppedRight>), FenError> {
        Board::from_fen_with_dropped_rights(&self.fen())
    }

    /// The same as the start of a game, which keeps the en passant square as it was written.
    pub fn game(&self) -> Result<(Game, Vec<DroppedRight>), FenError> {
        let (board, remarks) = self.board()?;
        let written = Setup::from_fen(&self.fen())?.en_passant;
        Ok((Game::new(&board).after_double_step(written), remarks))
    }

    fn fen(&self) -> String {
        let mut fields = self.fields.clone();
        if fields.len() >= POSITION_FIELDS {
            let written = fields.split_off(POSITION_FIELDS);
            for (index, (opcode, default)) in COUNTERS.into_iter().enumerate() {
                let operand = self.all(opcode).flatten().next();
                fields.push(
                    operand.map(String::as_str).or(written.get(index).copied()).unwrap_or(default),
                );
            }
        }
        fields.join(" ")
    }
}

/// A mistyped counter is better refused as one than skipped as an opcode. `O-O` is a move.
fn resembles_counter(word: &str) -> bool {
    !word.starts_with(char::is_alphabetic) && !word.starts_with("0-0")
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || letter == ';'
}

fn known_opcode(word: &str) -> Option<&'static str> {
    KNOWN_OPCODES.into_iter().find(|known| known.eq_ignore_ascii_case(word))
}

fn operations(text: &str) -> Vec<Operation> {
    let mut rest = text;
    let mut operations = Vec::new();
    while !rest.is_empty() {
        let mut words = Vec::new();
        while let Some(word) = next_word(&mut rest, !words.is_empty()) {
            words.push(word);
            if known_opcode(rest.trim_start().split(ends_word).next().unwrap_or("")).is_some() {
                break;
            }
        }
        if !words.is_empty() {
            let written = words.remove(0);
            let opcode = known_opcode(&written).map_or(written, str::to_owned);
            operations.push(Operation { opcode, operands: words });
        }
    }
    operations
}

/// Takes a word or a quoted string off `rest`, or else the end of the operation.
fn next_word(rest: &mut &str, is_operand: bool) -> Option<String> {
    let text = rest.trim_start();
    // Mate suites write a mate in three as `bm #3`. Any other word with `#` first is a comment.
    let is_mate = |after: &str| {
        is_operand
            && after.trim_start_matches('-').starts_with(|digit: char| digit.is_ascii_digit())
    };
    let (word, after) = match text.split_at_checked(1) {
        _ if text.is_empty() => (None, ""),
        Some((";", after)) => (None, after),
        Some(("#", after)) if !is_mate(after) => (None, ""),
        Some(("\"", after)) => {
            let (string, after) = quoted_string(after);
            (Some(string), after)
        }
        _ => {
            let (word, after) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
            (Some(word.to_owned()), after)
        }
    };
    *rest = after;
    word
}

/// The text up to the closing quote, with `\"` and `\\` as python-chess writes them, and the rest.
fn quoted_string(text: &str) -> (String, &str) {
    let (mut string, mut letters) = (String::new(), text.chars());
    while let Some(letter) = letters.next().filter(|&letter| letter != '"') {
        let is_escape = letter == '\\' && letters.as_str().starts_with(['"', '\\']);
        string.extend(if is_escape { letters.next() } else { Some(letter) });
    }
    (string, letters.as_str())
}

/// The depths and leaf counts of a line such as `FEN ;D1 20 ;D2 400`.
pub fn perft_counts(line: &str) -> Result<Vec<(u8, u64)>, EpdError> {
    // No count is a move or a mate, so here every `#` starts a comment.
    let epd = Epd::split(line.split('#').next().unwrap_or_default());
    let describes_position = |operation: &Operation| {
        operation.opcode == "id" || COUNTERS.iter().any(|&(opcode, _)| opcode == operation.opcode)
    };
    let first = epd.operations.first().filter(|_| !epd.rest.starts_with(';'));
    if let Some(first) = first.filter(|&first| !describes_position(first)) {
        return Err(EpdError::NoSeparator(first.opcode.as_str().into()));
    }
    let descriptions = epd.operations.iter().filter(|&operation| describes_position(operation));
    let mut extra_words = descriptions.flat_map(|operation| operation.operands.iter().skip(1));
    if let Some(word) = extra_words.find(|word| perft_depth(word).is_some()) {
        return Err(EpdError::JoinedCount(word.as_str().into()));
    }
    let entries = epd.operations.iter().filter(|&operation| !describes_position(operation));
    let counts = entries.map(perft_count).collect::<Result<Vec<_>, _>>()?;
    if counts.is_empty() {
        return Err(EpdError::NoPerftCount);
    }
    Ok(counts)
}

fn perft_count(Operation { opcode, operands }: &Operation) -> Result<(u8, u64), EpdError> {
    let leaves = operands.join(" ");
    perft_depth(opcode)
        .zip(leaves.strip_suffix(".0").unwrap_or(&leaves).parse().ok())
        .ok_or_else(|| EpdError::PerftCount(format!("{opcode} {leaves}").trim_end().into()))
}

fn perft_depth(opcode: &str) -> Option<u8> {
    opcode.strip_prefix(['D', 'd'])?.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::CastlingStyle;

    const POSITION: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";

    fn read(rest: &str) -> Vec<String> {
        let show = |Operation { opcode, operands }| format!("{opcode}:{}", operands.join("|"));
        Epd::split(&format!("{POSITION}{rest}")).operations.into_iter().map(show).collect()
    }

    #[test]
    fn operations_have_words_strings_and_mates_as_operands() {
        assert_eq!(
            read(r#" bm Ra8# Ra7;id "a; \"b\" # c\d"; noop;dm 1 # a comment; am Kd1"#),
            ["bm:Ra8#|Ra7", r#"id:a; "b" # c\d"#, "noop:", "dm:1"]
        );
        assert_eq!(read(" 3 9 bm #-2; c0 \"Schön"), ["bm:#-2", "c0:Schön"]);
        assert_eq!(read(r#" id "am" BM Kd2 am Kd1"#), ["id:am", "bm:Kd2", "am:Kd1"]);
        assert_eq!(read(";;ø 1"), ["ø:1"]);
        assert!(read("#1 of the suite").is_empty());
    }

    #[test]
    fn hmvc_and_fmvn_set_the_counters() {
        let fen = |rest: &str| {
            let board = Epd::split(&format!("{POSITION} {rest}")).board();
            board.map(|(board, _)| board.fen(CastlingStyle::Standard).replace(POSITION, ""))
        };
        assert_eq!(fen("id \"hmvc 1\"; fmvn 60; hmvc 97;").unwrap(), " 97 60");
        assert_eq!(fen("fmvn 60").unwrap(), " 0 60");
        assert_eq!(fen("5 7 hmvc 9;").unwrap(), " 9 7");
        assert!(fen("hmvc -1;").unwrap_err().to_string().contains("half-move clock is '-1'"));
    }
}
