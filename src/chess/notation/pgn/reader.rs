//! Reading a stream of games, with no more than a game and a line in memory. This finds where one
//! game ends and the next begins.

use std::{
    collections::VecDeque,
    io::{self, Read},
    mem,
};

use super::{
    builder::{Builder, fen_tag, looks_like_move},
    error::{BadGame, PgnError},
    record::{EscapeLines, ROSTER, Record},
};
use crate::{
    chess::{
        notation::{
            game_result::GameResult,
            movetext::{Token, is_bare_number, letter_glyph, next_token},
            numbering::{MoveNumber, Numbering},
        },
        types::Colour,
    },
    io::text::{self, Lines},
};

const MAX_GAME_MEGABYTES: usize = 16;
const MAX_GAME_BYTES: usize = MAX_GAME_MEGABYTES << 20;
/// More comments than this in a row do not introduce the next game.
const MAX_HELD_COMMENTS: usize = 1000;
/// No game has more tags. Looking for one that is repeated then stays quick.
const MAX_COMPARED_TAGS: usize = 200;

/// The games of a PGN text. A bad game is an item like any other, and the next is read as if
/// nothing had happened; after an error of the stream itself there are no more.
pub struct Reader<R> {
    source: Option<Lines<R>>,
    /// The line that is being read, and the bytes of it that have been.
    text: String,
    read: usize,
    finished: VecDeque<Result<Record, BadGame>>,
    draft: Draft,
    /// The text so far of a comment that spans lines.
    open_comment: Option<String>,
    /// Comments after an empty line, which belong to the next game if one follows.
    held_comments: Vec<String>,
    /// It belongs to the game of the move that follows it.
    held_number: Option<MoveNumber>,
    is_after_empty_line: bool,
    games: usize,
    line: usize,
}

/// The game that is being read.
#[derive(Default)]
struct Draft {
    builder: Builder,
    section: Section,
    /// The first, with its line. Tokens after it are only searched for the end of the game.
    error: Option<(usize, PgnError)>,
    open_variations: usize,
    numbering: Numbering,
    has_event: bool,
    /// How many tags came before the last empty line among them, and how many such lines there are.
    tags_before_gap: usize,
    gaps: usize,
    bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
enum Section {
    #[default]
    Nothing,
    Tags,
    Movetext,
    Ended,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: Some(text::lines(source, MAX_GAME_BYTES)),
            text: String::new(),
            read: 0,
            finished: VecDeque::new(),
            draft: Draft::default(),
            open_comment: None,
            held_comments: Vec::new(),
            held_number: None,
            is_after_empty_line: false,
            games: 0,
            line: 0,
        }
    }

    fn begin_line(&mut self, line: String) {
        self.line += 1;
        self.read = match self.open_comment.take() {
            Some(comment) => self.continue_comment(comment, &line),
            None if line.starts_with('%') => {
                self.keep_escape_line(&line);
                line.len()
            }
            None => 0,
        };
        self.is_after_empty_line |= line.trim().is_empty() && self.open_comment.is_none();
        self.text = line;
    }

    fn keep_escape_line(&mut self, line: &str) {
        self.count_bytes(line.len());
        let Draft { builder, section, error: None, .. } = &mut self.draft else { return };
        let EscapeLines { before_moves, later } = &mut builder.escape_lines;
        let kept = if *section < Section::Movetext { before_moves } else { later };
        kept.push(line.trim_end().to_owned());
    }

    /// Gives the bytes of `line` that belong to a comment from the lines before.
    fn continue_comment(&mut self, mut comment: String, line: &str) -> usize {
        // A forgotten brace must not swallow the games that follow.
        if begins_game_after(&comment, line) {
            self.add_token(Token::OpenComment(&comment), "");
            self.draft.section = Section::Ended;
            return 0;
        }
        let Some(end) = line.find('}') else {
            self.count_bytes(line.len());
            comment.push_str(line);
            self.open_comment = Some(comment).filter(|_| self.draft.bytes <= MAX_GAME_BYTES);
            return line.len();
        };
        comment.push_str(&line[..end]);
        self.add_token(Token::Comment(&comment), &line[..end]);
        end + 1
    }

    /// Reads on in the line, to its end or to that of a game.
    fn read_tokens(&mut self) {
        let text = mem::take(&mut self.text);
        let mut rest = &text[self.read..];
        while self.finished.is_empty() {
            let Some((token, written, after)) = next_token(rest) else {
                rest = "";
                break;
            };
            if self.is_between_games() && is_prose(token, rest) {
                self.add_token(Token::Comment(rest.trim()), rest);
                rest = "";
                break;
            }
            rest = after;
            match token {
                Token::OpenComment(text) => self.open_comment = Some(text.to_owned()),
                Token::Number(number) => self.add_number(number),
                // Without its dot it numbers a move only if one follows, unlike in `1 0`.
                Token::Word(word) if is_bare_number(word) => {
                    if rest.trim_start().starts_with(char::is_alphabetic)
                        && let Ok(number) = word.parse()
                    {
                        self.add_number(MoveNumber(number, Colour::White));
                    }
                }
                Token::Word(word) if word.starts_with('[') => {
                    self.add_broken_tag(&text);
                    rest = "";
                }
                _ => self.add_token(token, written),
            }
        }
        self.read = text.len() - rest.len();
        self.text = text;
    }

    fn is_between_games(&self) -> bool {
        matches!(self.draft.section, Section::Nothing | Section::Ended)
            && self.draft.open_variations == 0
            && self.held_number.is_none()
    }

    /// It still parts two games, so that the fault is laid to the right one.
    fn add_broken_tag(&mut self, line: &str) {
        if line.trim_start().starts_with('[') {
            self.add_token(Token::Tag { name: "", value: "" }, line);
        }
        self.fail(PgnError::Tag(line.trim().into()));
    }

    /// Games with neither tags nor results are parted only by their numbers.
    fn add_number(&mut self, number: MoveNumber) {
        let draft = &mut self.draft;
        let is_in_main_line = draft.open_variations == 0 && draft.section != Section::Ended;
        if is_in_main_line && draft.numbering.goes_back_to(number.0) {
            match number.0 {
                1 => self.finish_game(),
                _ => self.fail(PgnError::NumberGoesBack(number.0)),
            }
        }
        self.held_number = Some(number);
    }

    fn add_token(&mut self, token: Token, written: &str) {
        self.count_bytes(written.len());
        if let Token::Comment(text) = token
            && self.is_after_empty_line
            && self.draft.section >= Section::Movetext
            && self.draft.bytes <= MAX_GAME_BYTES
            && self.held_comments.len() < MAX_HELD_COMMENTS
        {
            return self.held_comments.push(text.to_owned());
        }
        match token {
            Token::Tag { name, .. } => self.part_games_before_tag(name),
            Token::Word(_)
                if self.draft.section == Section::Ended && self.draft.open_variations == 0 =>
            {
                self.finish_game();
            }
            _ => {}
        }
        self.release_comments();
        if !matches!(token, Token::Comment(_))
            && let Some(number) =
                self.held_number.take().filter(|_| matches!(token, Token::Word(_)))
        {
            self.build(Token::Number(number), &number.to_string());
        }
        self.is_after_empty_line = false;
        self.draft.follow(token);
        self.build(token, written);
    }

    /// A game may be all tags. An empty line then parts it from the next, but may also be a stray.
    fn part_games_before_tag(&mut self, name: &str) {
        let draft = &mut self.draft;
        if draft.section >= Section::Movetext || name == "Event" && draft.has_event {
            return self.finish_game();
        }
        if self.is_after_empty_line && !draft.builder.tags.is_empty() {
            (draft.tags_before_gap, draft.gaps) = (draft.builder.tags.len(), draft.gaps + 1);
        }
        let earlier = &draft.builder.tags[..draft.tags_before_gap.min(MAX_COMPARED_TAGS)];
        let is_repeated = earlier.iter().any(|(known, _)| known == name);
        // Programs write the FEN after the roster.
        let is_roster_again =
            draft.gaps == 1 && fen_tag(earlier).is_some() && ROSTER.contains(&name);
        if is_repeated || is_roster_again {
            let later = draft.builder.tags.split_off(draft.tags_before_gap);
            let has_broken_tag = later.iter().any(|(name, _)| name.is_empty());
            let error = draft.error.take_if(|_| has_broken_tag);
            self.finish_game();
            self.draft.error = error;
            self.draft.has_event = later.iter().any(|(name, _)| name == "Event");
            self.draft.builder.tags = later;
        }
    }

    fn release_comments(&mut self) {
        for comment in mem::take(&mut self.held_comments) {
            self.build(Token::Comment(&comment), "");
        }
    }

    fn build(&mut self, token: Token, written: &str) {
        if self.draft.error.is_none()
            && let Err(error) = self.draft.builder.add(token, written, self.line)
        {
            self.fail(error);
        }
    }

    fn count_bytes(&mut self, bytes: usize) {
        self.draft.bytes += bytes;
        if self.draft.bytes > MAX_GAME_BYTES {
            self.fail(PgnError::TooManyMegabytes(MAX_GAME_MEGABYTES));
        }
    }

    fn fail(&mut self, error: PgnError) {
        self.draft.error.get_or_insert((self.line, error));
    }

    fn finish_game(&mut self) {
        let Draft { builder, error, .. } = mem::take(&mut self.draft);
        self.games += 1;
        let game = error.map_or_else(|| builder.finish().map_err(|error| (self.line, error)), Err);
        let number = self.games;
        self.finished.push_back(game.map_err(|(line, error)| BadGame { number, line, error }));
    }

    fn finish_stream(&mut self) {
        self.release_comments();
        if self.open_comment.take().is_some() {
            self.fail(PgnError::UnclosedComment);
        }
        if self.draft.section != Section::Nothing || self.draft.error.is_some() {
            self.finish_game();
        }
    }
}

/// Whether the rest of a line, which begins with `first`, is a title, a rule or a remark such as
/// `Black resigns`. Between games, that is a comment.
fn is_prose(first: Token, rest: &str) -> bool {
    matches!(first, Token::Word(_) | Token::BeginVariation)
        && rest.split_whitespace().all(|word| !looks_like_move(word) && !word.contains(['[', '{']))
}

/// Whether `line` is the first of a game, though a comment is still open.
fn begins_game_after(comment: &str, line: &str) -> bool {
    let ends_game = || {
        let last_word = comment.rsplit(char::is_whitespace).take(8).find(|word| !word.is_empty());
        last_word.and_then(GameResult::parse).is_some()
    };
    // What follows the comment's end must not complete a tag that begins within it.
    match next_token(line.split('}').next().unwrap_or_default()) {
        Some((Token::Tag { name, .. }, ..)) => {
            ROSTER.contains(&name) || name == "FEN" || comment.ends_with("\n\n") || ends_game()
        }
        Some((Token::Number(MoveNumber(1, Colour::White)), ..)) => {
            comment.ends_with("\n\n") && ends_game()
        }
        _ => false,
    }
}

impl Draft {
    /// Keeps track of how far the game has come, whether or not it is sound.
    fn follow(&mut self, token: Token) {
        match token {
            Token::Tag { name, .. } => self.has_event |= name == "Event",
            Token::Word(word) if self.open_variations == 0 && letter_glyph(word).is_none() => {
                self.numbering.count_move();
            }
            Token::BeginVariation => self.open_variations += 1,
            Token::EndVariation => self.open_variations = self.open_variations.saturating_sub(1),
            _ => {}
        }
        self.section = self.section.max(match token {
            Token::Comment(_) => Section::Nothing,
            Token::Tag { .. } => Section::Tags,
            Token::Result(_) if self.open_variations == 0 => Section::Ended,
            _ => Section::Movetext,
        });
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Result<Record, BadGame>>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.finished.is_empty() {
            if self.read < self.text.len() {
                self.read_tokens();
                continue;
            }
            match self.source.as_mut()?.next().map(|line| line.and_then(refuse_binary)) {
                Some(Ok(line)) => self.begin_line(line),
                Some(Err(error)) => {
                    self.source = None;
                    return Some(Err(error));
                }
                None => {
                    self.source = None;
                    self.finish_stream();
                }
            }
        }
        self.finished.pop_front().map(Ok)
    }
}

fn refuse_binary(line: String) -> io::Result<String> {
    let binary = || io::Error::new(io::ErrorKind::InvalidData, "it is not PGN text");
    if line.contains('\0') { Err(binary()) } else { Ok(line) }
}
