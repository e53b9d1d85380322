//! Reading a stream of games, with no more than a game and a line in memory.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read},
    mem,
};

use super::{
    builder::{Builder, PgnError},
    record::Record,
};
use crate::{
    chess::notation::{
        movetext::{Token, is_bare_number, tokens},
        numbering::Numbering,
    },
    io::text,
};

const MAX_GAME_MEGABYTES: usize = 16;
const MAX_GAME_BYTES: usize = MAX_GAME_MEGABYTES << 20;

/// A game that could not be read. Games and lines count from 1.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("game {number}, line {line}: {fault}")]
pub struct BadGame {
    pub number: usize,
    pub line: usize,
    pub fault: PgnError,
}

/// The games of a PGN text. A bad game is an item like any other, and the next is read as if
/// nothing had happened; after an error of the stream itself there are no more.
pub struct Reader<R> {
    source: Option<BufReader<text::ByteLines<R>>>,
    finished: VecDeque<Result<Record, BadGame>>,
    draft: Draft,
    /// The text so far of a comment that spans lines.
    open_comment: Option<String>,
    games: usize,
    line: usize,
}

/// The game that is being read.
#[derive(Default)]
struct Draft {
    builder: Builder,
    stage: Section,
    /// The first, with its line. Tokens after it are only searched for the end of the game.
    fault: Option<(usize, PgnError)>,
    open_variations: usize,
    numbering: Numbering,
    has_event: bool,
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
            source: Some(BufReader::new(text::follow_byte_order_mark(source))),
            finished: VecDeque::new(),
            draft: Draft::default(),
            open_comment: None,
            games: 0,
            line: 0,
        }
    }

    fn add_line(&mut self, line: &str) {
        self.line += 1;
        self.draft.bytes += line.len();
        if self.draft.bytes > MAX_GAME_BYTES {
            self.open_comment = None;
            self.fail(PgnError::TooLarge(MAX_GAME_MEGABYTES));
        }
        // By the standard, a line that begins with `%` is for other programs.
        if line.starts_with('%') && self.open_comment.is_none() {
            return;
        }
        let rest = self.continue_comment(line);
        let mut tokens = tokens(rest).peekable();
        while let Some((token, _)) = tokens.next() {
            match token {
                Token::OpenComment(text) => self.open_comment = Some(text.to_owned()),
                Token::Number(number) => self.add_number(number),
                Token::Word(word) if is_bare_number(word) => {
                    // Without its dot it numbers a move only if one follows, unlike in `1 - 0`.
                    if tokens.peek().is_some_and(|(_, next)| next.starts_with(char::is_alphabetic))
                        && let Ok(number) = word.parse()
                    {
                        self.add_number(number);
                    }
                }
                Token::Word(word) if word.starts_with('[') => return self.add_broken_tag(rest),
                _ => self.add_token(token),
            }
        }
    }

    /// Gives back the part of a line that lies after any comment from the lines before.
    fn continue_comment<'a>(&mut self, line: &'a str) -> &'a str {
        let Some(mut comment) = self.open_comment.take() else { return line };
        // A forgotten brace must not swallow the games that follow.
        if line.starts_with("[Event \"") {
            self.add_token(Token::OpenComment(&comment));
            return line;
        }
        let Some((end, rest)) = line.split_once('}') else {
            self.open_comment = Some(comment + line);
            return "";
        };
        comment.push_str(end);
        self.add_token(Token::Comment(&comment));
        rest
    }

    /// It still parts two games, so that the fault is laid to the right one.
    fn add_broken_tag(&mut self, line: &str) {
        if line.trim_start().starts_with('[') {
            self.add_token(Token::Tag { name: "", value: "" });
        }
        self.fail(PgnError::Tag(line.trim().into()));
    }

    /// Games with neither tags nor results are parted only by their numbers.
    fn add_number(&mut self, number: u32) {
        let is_in_main_line = self.draft.open_variations == 0 && self.draft.stage != Section::Ended;
        if is_in_main_line && self.draft.numbering.goes_back_to(number) {
            match number {
                1 => self.finish_game(),
                _ => self.fail(PgnError::NumberGoesBack(number)),
            }
        }
    }

    fn add_token(&mut self, token: Token) {
        let begins_game = match token {
            Token::Tag { name, .. } => {
                self.draft.stage >= Section::Movetext || name == "Event" && self.draft.has_event
            }
            Token::Word(_) => self.draft.stage == Section::Ended,
            _ => false,
        };
        if begins_game {
            self.finish_game();
        }
        self.draft.follow(token);
        if self.draft.fault.is_none()
            && let Err(fault) = self.draft.builder.add(token)
        {
            self.fail(fault);
        }
    }

    fn fail(&mut self, fault: PgnError) {
        self.draft.fault.get_or_insert((self.line, fault));
    }

    fn finish_game(&mut self) {
        let Draft { builder, fault, .. } = mem::take(&mut self.draft);
        self.games += 1;
        let game = fault.map_or_else(|| builder.finish().map_err(|fault| (self.line, fault)), Err);
        let number = self.games;
        self.finished.push_back(game.map_err(|(line, fault)| BadGame { number, line, fault }));
    }

    fn finish_stream(&mut self) {
        if self.open_comment.take().is_some() {
            self.fail(PgnError::UnclosedComment);
        }
        if self.draft.stage != Section::Nothing || self.draft.fault.is_some() {
            self.finish_game();
        }
    }
}

impl Draft {
    /// Keeps track of how far the game has come, whether or not it is sound.
    fn follow(&mut self, token: Token) {
        match token {
            Token::Tag { name, .. } => self.has_event |= name == "Event",
            Token::Word(_) if self.open_variations == 0 => self.numbering.count_move(),
            Token::BeginVariation => self.open_variations += 1,
            Token::EndVariation => self.open_variations = self.open_variations.saturating_sub(1),
            _ => {}
        }
        self.stage = self.stage.max(match token {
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
            match read_lines(self.source.as_mut()?) {
                Ok(Some(lines)) => lines.split_inclusive('\n').for_each(|line| self.add_line(line)),
                Ok(None) => {
                    self.source = None;
                    self.finish_stream();
                }
                Err(error) => {
                    self.source = None;
                    return Some(Err(error));
                }
            }
        }
        self.finished.pop_front().map(Ok)
    }
}

/// One line, or several if they end in a bare carriage return.
fn read_lines(source: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    source.take(MAX_GAME_BYTES as u64).read_until(b'\n', &mut bytes)?;
    if bytes.contains(&0) {
        return Err(io::Error::other(
            "it is not PGN text; unpack it if it is compressed, or save it as UTF-8",
        ));
    }
    if bytes.len() == MAX_GAME_BYTES {
        return Err(io::Error::other(format!("it has a line of over {MAX_GAME_MEGABYTES} MB")));
    }
    Ok((!bytes.is_empty()).then(|| text::decode_lines(&bytes)))
}
