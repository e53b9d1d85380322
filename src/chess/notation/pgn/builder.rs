//! Putting one game together from its tokens, with every move tried on the board.

use std::mem;

use pgn_reader::Nag;

use super::{
    error::{Flaw, PgnError},
    record::{EscapeLines, Ply, Record, Variant, Variation, find_tag},
};
use crate::chess::{
    board::Board,
    game::Game,
    notation::{
        error::{MAX_GAME_PLIES, MoveError},
        game_result::GameResult,
        movetext::{Token, letter_glyph},
        numbering::MoveNumber,
    },
    types::{Colour, Move},
};

/// Writing and dropping a record recurse this deep.
const MAX_VARIATION_DEPTH: usize = 200;
/// A token takes up to 250 bytes in a record.
const MAX_TOKENS: usize = 1_000_000;
const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "@@@@"];
/// The glyphs `+--` and `--+`, which are forfeits if nothing follows them.
const CRUSHING_LEADS: [Nag; 2] = [Nag(20), Nag(21)];

/// A line that is still being read.
struct OpenLine {
    line: Variation,
    game: Game,
    /// Where a variation on the last move starts.
    before_last_move: Board,
    /// Where a variation starts in [`Builder::variation_text`].
    text_start: usize,
}

impl OpenLine {
    fn new(start: &Board, comments: Vec<String>, text_start: usize) -> Self {
        let line = Variation { comments, ..Variation::default() };
        Self { line, game: Game::new(start), before_last_move: *start, text_start }
    }
}

/// The main line's last token, if that may be a forfeit too. It is one if it stays the last.
enum Forfeit {
    /// `0-0`, which has been played as castling.
    Castled,
    /// `0-0`, and why it is no move.
    Unplayable(PgnError),
    Glyph(GameResult),
}

#[derive(Default)]
pub struct Builder {
    pub tags: Vec<(String, String)>,
    pub escape_lines: EscapeLines,
    preamble: Vec<String>,
    /// Those that come before the movetext has begun.
    first_comments: Vec<String>,
    start: Option<Board>,
    /// The main line, then the variations that are open within it.
    lines: Vec<OpenLine>,
    marker: Option<GameResult>,
    epilogue: Vec<String>,
    flaws: Vec<Flaw>,
    tokens: usize,

    /// The number that stands before the next move.
    number: Option<MoveNumber>,
    /// What the written numbers are ahead of the board's, which is free in a set-up position.
    number_offset: Option<i64>,
    /// A glyph that may instead be the letter of the next move's piece.
    loose_letter: Option<String>,
    forfeit: Option<Forfeit>,
    /// Whether a comment looks as if it had lost its `}`, and run on through the next one.
    has_fused_comment: bool,
    /// The open variations as they were written, in case one turns out to be bad.
    variation_text: String,
    /// While a bad variation is being passed over, the open ones within it.
    skipped_depth: Option<usize>,
}

impl Builder {
    /// `line` is the token's place in the file.
    pub fn add(&mut self, token: Token, written: &str, line: usize) -> Result<(), PgnError> {
        self.tokens += 1;
        if self.tokens > MAX_TOKENS {
            return Err(PgnError::TooManyTokens(MAX_TOKENS));
        }
        let is_in_variation = self.lines.len() > 1;
        if is_in_variation {
            let text = if let Token::Comment(text) = token { text } else { written };
            self.variation_text.extend([text, " "]);
        }
        if self.skipped_depth.is_some() {
            return self.skip(token);
        }
        match self.add_token(token, written) {
            Err(error @ (PgnError::TooDeep(_) | PgnError::UnclosedComment)) => Err(error),
            Err(error) if is_in_variation => {
                self.flaws.push(Flaw::BadVariation { line, error });
                self.skipped_depth = Some(usize::from(token == Token::BeginVariation));
                Ok(())
            }
            result => result,
        }
    }

    fn add_token(&mut self, token: Token, written: &str) -> Result<(), PgnError> {
        if !matches!(token, Token::Comment(_))
            && let Some(Forfeit::Unplayable(error)) = self.forfeit.take()
            && !matches!(token, Token::Result(_))
        {
            return Err(error);
        }
        match token {
            Token::Tag { name, value } => {
                if self.tags.is_empty() {
                    self.preamble = mem::take(&mut self.first_comments);
                }
                self.tags.push((name.to_owned(), unescape(value)));
            }
            Token::Comment(text) => {
                self.has_fused_comment |= !written.starts_with(';') && looks_fused(text);
                self.comments().push(text.to_owned());
            }
            Token::OpenComment(_) => return Err(PgnError::UnclosedComment),
            Token::BeginVariation => self.begin_variation()?,
            Token::EndVariation => self.end_variation()?,
            Token::Nag(nag) => self.add_glyph(nag, written)?,
            Token::Result(result) if self.lines.len() <= 1 => self.marker = Some(result),
            Token::Result(result) => self.comments().push(result.to_string()),
            Token::Number(number) => self.number = Some(number),
            Token::Word(word) if word.starts_with('}') => return Err(PgnError::UnopenedComment),
            Token::Word(word) => self.add_word(word)?,
        }
        Ok(())
    }

    /// Passes over a token of a bad variation, which at its end becomes a comment.
    fn skip(&mut self, token: Token) -> Result<(), PgnError> {
        match (token, &mut self.skipped_depth) {
            (Token::OpenComment(_), _) => return Err(PgnError::UnclosedComment),
            (Token::BeginVariation, Some(depth)) => *depth += 1,
            (Token::EndVariation, Some(depth @ 1..)) => *depth -= 1,
            (Token::EndVariation, _) => {
                let start = self.lines.pop().map_or(0, |bad| bad.text_start);
                let text =
                    self.variation_text[start..].strip_suffix(") ").unwrap_or_default().trim_end();
                let comment = format!("({text})");
                self.comments().push(comment);
                (self.skipped_depth, self.number) = (None, None);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Record, PgnError> {
        let mut main_line = mem::take(&mut self.innermost()?.line);
        let start =
            self.start.filter(|_| self.lines.len() == 1).ok_or(PgnError::UnclosedVariation)?;
        if self.has_fused_comment {
            return Err(PgnError::UnclosedComment);
        }
        match self.forfeit.take() {
            Some(Forfeit::Castled) => {
                self.epilogue
                    .extend(main_line.plies.pop().into_iter().flat_map(|ply| ply.comments));
            }
            Some(Forfeit::Glyph(result)) => {
                main_line.plies.last_mut().map(|last| last.nags.pop());
                self.marker = Some(result);
            }
            Some(Forfeit::Unplayable(_)) | None => {}
        }
        let marker = self.marker.filter(|&marker| marker != GameResult::UNKNOWN);
        let result = self.settle_result(marker, &start, &main_line);
        let is_played_out = result != GameResult::UNKNOWN && !result.is_forfeit();
        if self.marker.is_none() && is_played_out && !main_line.plies.is_empty() {
            self.flaws.push(Flaw::NoEndMarker);
        }
        let Self { preamble, tags, epilogue, escape_lines, flaws, .. } = self;
        let has_end_marker = marker.is_some();
        Ok(Record {
            preamble,
            tags,
            start,
            main_line,
            result,
            has_end_marker,
            epilogue,
            escape_lines,
            flaws,
        })
    }

    fn tagged_result(&self) -> Option<GameResult> {
        GameResult::parse(find_tag(&self.tags, "Result")?)
    }

    /// Where the tag and the marker differ, a mate decides, and else the marker. The tag follows.
    fn settle_result(
        &mut self,
        marker: Option<GameResult>,
        start: &Board,
        main_line: &Variation,
    ) -> GameResult {
        let Some(tagged) = self.tagged_result() else {
            return marker.unwrap_or(GameResult::UNKNOWN);
        };
        let is_same = |marker: GameResult| {
            Colour::ALL.iter().all(|&side| marker.verdict(side) == tagged.verdict(side))
        };
        let Some(marker) = marker.filter(|&marker| !is_same(marker)) else { return tagged };
        let mut game = Game::new(start);
        main_line.plies.iter().for_each(|ply| ply.play_in(&mut game));
        let is_tag_right =
            game.board().is_checkmate() && tagged.winner() == Some(!game.board().turn());
        let (kept, dropped) = if is_tag_right { (tagged, marker) } else { (marker, tagged) };
        self.flaws
            .extend((tagged != GameResult::UNKNOWN).then_some(Flaw::TwoResults { kept, dropped }));
        for (_, value) in self.tags.iter_mut().filter(|(it, _)| it.eq_ignore_ascii_case("Result")) {
            *value = kept.to_string();
        }
        kept
    }

    /// The line that is being read. The first call ends the tags, and sets up the board.
    fn innermost(&mut self) -> Result<&mut OpenLine, PgnError> {
        if self.lines.is_empty() {
            let start = self.start.insert(starting_position(&self.tags)?);
            self.number_offset = fen_tag(&self.tags).is_none().then_some(0);
            self.lines.push(OpenLine::new(start, mem::take(&mut self.first_comments), 0));
        }
        Ok(self.lines.last_mut().expect("the main line is there"))
    }

    /// Where a comment now belongs.
    fn comments(&mut self) -> &mut Vec<String> {
        match self.lines.last_mut() {
            _ if self.marker.is_some() => &mut self.epilogue,
            None => &mut self.first_comments,
            Some(OpenLine { line: Variation { comments, plies, .. }, .. }) => {
                plies.last_mut().map_or(comments, |Ply { comments, variations, .. }| {
                    variations.last_mut().map_or(comments, |last| &mut last.afterword)
                })
            }
        }
    }

    fn add_glyph(&mut self, nag: Nag, written: &str) -> Result<(), PgnError> {
        let forfeit = GameResult::parse(written)
            .filter(|&result| CRUSHING_LEADS.contains(&nag) || self.tagged_result() == Some(result))
            .filter(|_| self.lines.len() <= 1 && self.marker.is_none());
        self.forfeit = forfeit.map(Forfeit::Glyph);
        match self.innermost()?.line.plies.last_mut() {
            Some(last) => last.nags.push(nag),
            None if forfeit.is_some() => {}
            None => self.comments().push(nag.to_string()),
        }
        Ok(())
    }

    fn add_word(&mut self, word: &str) -> Result<(), PgnError> {
        let (number, loose_letter) = (self.number.take(), self.loose_letter.take());
        let open = self.innermost()?;
        let (due, has_moved) = (MoveNumber::of(open.game.board()), !open.line.plies.is_empty());
        if let Some(nag) = letter_glyph(word).filter(|_| number.is_none() && has_moved) {
            self.loose_letter = Some(word.to_owned());
            return self.add_glyph(nag, word);
        }
        if let Some(letter) = loose_letter.filter(|_| number.is_none())
            && read_move(&open.game, &format!("{letter}{word}")).is_ok()
        {
            return Err(PgnError::LooseLetter(format!("{letter} {word}").as_str().into()));
        }
        if word
            .strip_prefix('P')
            .is_some_and(|rest| open.game.board().read_san(&format!("N{rest}")).is_some())
        {
            return Err(PgnError::PawnOrKnight(word.into()));
        }
        if let Some(written) = number {
            self.check_number(written, due)?;
        }
        let played = self.add_move(word);
        let may_be_forfeit = number.is_none()
            && self.lines.len() == 1
            && GameResult::parse(word).is_some_and(|result| self.tagged_result() == Some(result));
        if !may_be_forfeit {
            return played;
        }
        self.forfeit = Some(played.map_or_else(Forfeit::Unplayable, |()| Forfeit::Castled));
        Ok(())
    }

    /// A number that is ahead of the game means that moves are missing, and those after it would
    /// make another game. Many people give Black's moves a single dot.
    fn check_number(&mut self, written: MoveNumber, due: MoveNumber) -> Result<(), PgnError> {
        let ahead = i64::from(written.0) - i64::from(due.0);
        let offset = *self.number_offset.get_or_insert(ahead);
        if ahead > offset || written.1 == Colour::Black && due.1 == Colour::White {
            let due = MoveNumber((i64::from(due.0) + offset).max(0) as u32, due.1);
            return Err(PgnError::NumberJumps { due, written });
        }
        if ahead < offset && self.lines.len() == 1 {
            return Err(PgnError::NumberGoesBack(written.0));
        }
        Ok(())
    }

    fn add_move(&mut self, word: &str) -> Result<(), PgnError> {
        let open = self.innermost()?;
        let board = *open.game.board();
        let refuse = |cause| PgnError::Move { at: MoveNumber::of(&board), cause };
        let chess_move = match NULL_MOVES.contains(&word) {
            _ if open.line.plies.len() == MAX_GAME_PLIES => Err(refuse(MoveError::GameTooLong)),
            true if board.in_check() => Err(PgnError::NullMoveInCheck),
            true => Ok(None),
            false => read_move(&open.game, word).map(Some).map_err(refuse),
        }?;
        let ply = Ply { chess_move, ..Ply::default() };
        ply.play_in(&mut open.game);
        open.line.plies.push(ply);
        open.before_last_move = board;
        Ok(())
    }

    fn begin_variation(&mut self) -> Result<(), PgnError> {
        if self.lines.len() <= 1 {
            self.variation_text.clear();
        }
        let text_start = self.variation_text.len();
        (self.number, self.loose_letter) = (None, None);
        let parent = self.innermost()?;
        parent.line.plies.last().ok_or(PgnError::EarlyVariation)?;
        let variation = OpenLine::new(&parent.before_last_move, Vec::new(), text_start);
        self.lines.push(variation);
        let is_too_deep = self.lines.len() > MAX_VARIATION_DEPTH;
        if is_too_deep { Err(PgnError::TooDeep(MAX_VARIATION_DEPTH)) } else { Ok(()) }
    }

    fn end_variation(&mut self) -> Result<(), PgnError> {
        (self.number, self.loose_letter) = (None, None);
        let mut variation = self.lines.pop().ok_or(PgnError::UnopenedVariation)?.line;
        let replaced = self.lines.last_mut().and_then(|parent| parent.line.plies.last_mut());
        let replaced = replaced.ok_or(PgnError::UnopenedVariation)?;
        if variation.plies.is_empty() {
            self.comments().extend(variation.comments);
        } else {
            variation.plies.shrink_to_fit();
            replaced.variations.push(variation);
        }
        Ok(())
    }
}

/// Whether a comment has a `{` that is not closed within it, after what may be moves or a result.
fn looks_fused(comment: &str) -> bool {
    let before = comment.rsplit_once('{').filter(|(_, after)| !after.contains('}'));
    before.is_some_and(|(before, _)| {
        before.split_whitespace().any(|word| {
            looks_like_move(word) || word.starts_with('$') || GameResult::parse(word).is_some()
        })
    })
}

/// Whether a word may be a move in any language, or hold one.
pub fn looks_like_move(word: &str) -> bool {
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    word.as_bytes().windows(2).any(is_square)
        || ["O-O", "0-0"].iter().any(|castling| word.contains(castling))
        || NULL_MOVES.contains(&word)
}

/// The forgiving reader takes UCI moves and other letters too, and names the rule that is broken.
fn read_move(game: &Game, word: &str) -> Result<Move, MoveError> {
    game.board().read_san(word).map_or_else(|| game.read_word(word, true), Ok)
}

pub fn fen_tag(tags: &[(String, String)]) -> Option<&str> {
    find_tag(tags, "FEN").filter(|fen| !fen.trim().is_empty())
}

fn starting_position(tags: &[(String, String)]) -> Result<Board, PgnError> {
    let name = find_tag(tags, "Variant").unwrap_or_default();
    let variant = Variant::named(name).ok_or_else(|| PgnError::Variant(name.into()))?;
    let start = fen_tag(tags).map_or_else(|| Ok(Board::start()), Board::from_fen);
    let start = start.map_err(PgnError::Fen)?;
    if variant == Variant::Wild && start.needs_chess960() {
        return Err(PgnError::Variant(name.into()));
    }
    Ok(start)
}

/// A backslash before anything but a quote or another backslash is itself, as in a Windows path.
fn unescape(value: &str) -> String {
    value.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}
