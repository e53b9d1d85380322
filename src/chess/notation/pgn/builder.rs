//! Putting one game together from its tokens, with every move tried on the board.

use pgn_reader::Outcome;

use super::record::{Ply, Record, Variant, Variation, find_tag};
use crate::{
    chess::{
        board::Board,
        game::Game,
        notation::{
            error::{MAX_GAME_PLIES, MoveError},
            fen::FenError,
            movetext::Token,
        },
        types::{Colour, Move},
    },
    io::text::Quoted,
};

/// Writing and dropping a record recurse this deep.
const MAX_VARIATION_DEPTH: usize = 200;
const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "@@@@"];
/// What is wrong with a game.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum PgnError {
    #[error("it is a game of {0}, and Rokade plays only standard chess and Chess960")]
    Variant(Quoted),
    #[error("its FEN tag cannot be used: {0}")]
    Fen(#[from] FenError),
    #[error("{side}'s move {number}{}: {cause}", if *.is_variation { " in a variation" } else { "" })]
    Move { side: Colour, number: u32, is_variation: bool, cause: MoveError },
    #[error("{0} is not a tag; write it like [White \"Carlsen, Magnus\"]")]
    Tag(Quoted),
    #[error(
        "its move numbers go back to {0}; correct the number, or put a result between two games"
    )]
    NumberGoesBack(u32),
    #[error("a null move cannot answer a check")]
    NullMoveInCheck,
    #[error("a '(' begins a variation, but there is no move before it to replace")]
    EarlyVariation,
    #[error("a ')' has no '(' before it")]
    UnopenedVariation,
    #[error("a variation's '(' is never closed")]
    UnclosedVariation,
    #[error("a comment's '{{' is never closed")]
    UnclosedComment,
    #[error("its variations are nested more than {MAX_VARIATION_DEPTH} deep")]
    TooDeep,
    #[error("it is longer than the limit of {0} MB")]
    TooLarge(usize),
}

/// A line that is still being read.
struct OpenLine {
    line: Variation,
    game: Game,
    /// Where a variation on the last move starts.
    before_last_move: Board,
}

impl OpenLine {
    fn new(start: &Board, comments: Vec<String>) -> Self {
        let line = Variation { comments, plies: Vec::new() };
        Self { line, game: Game::new(start), before_last_move: *start }
    }
}

#[derive(Default)]
pub struct Builder {
    tags: Vec<(String, String)>,
    /// Those that come before the movetext has begun.
    first_comments: Vec<String>,
    start: Option<Board>,
    /// The main line, then the variations that are open within it.
    lines: Vec<OpenLine>,
    result: Option<Outcome>,
}

impl Builder {
    pub fn add(&mut self, token: Token) -> Result<(), PgnError> {
        match token {
            Token::Tag { name, value } => self.tags.push((name.to_owned(), unescape(value))),
            Token::Comment(text) => self.comments().push(text.to_owned()),
            Token::OpenComment(_) => return Err(PgnError::UnclosedComment),
            Token::BeginVariation => self.begin_variation()?,
            Token::EndVariation => self.end_variation()?,
            Token::Nag(nag) => match self.innermost()?.line.plies.last_mut() {
                Some(last) => last.nags.push(nag),
                None => self.comments().push(nag.to_string()),
            },
            Token::Result(result) if self.lines.len() <= 1 => self.result = Some(result),
            Token::Result(result) => self.comments().push(result.to_string()),
            Token::Number(_) => {}
            Token::Word(word) => self.add_move(word)?,
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Record, PgnError> {
        let main_line = std::mem::take(&mut self.innermost()?.line);
        let start =
            self.start.filter(|_| self.lines.len() == 1).ok_or(PgnError::UnclosedVariation)?;
        let result = self.result.or_else(|| find_tag(&self.tags, "Result")?.parse().ok());
        let result = result.unwrap_or(Outcome::Unknown).as_str();
        Ok(Record {
            tags: self.tags,
            start,
            main_line,
            result,
            has_end_marker: self.result.is_some(),
        })
    }

    /// The line that is being read. The first call ends the tags, and sets up the board.
    fn innermost(&mut self) -> Result<&mut OpenLine, PgnError> {
        if self.lines.is_empty() {
            let start = self.start.insert(starting_position(&self.tags)?);
            self.lines.push(OpenLine::new(start, std::mem::take(&mut self.first_comments)));
        }
        Ok(self.lines.last_mut().expect("the main line is there"))
    }

    /// Where a comment now belongs.
    fn comments(&mut self) -> &mut Vec<String> {
        let Some(OpenLine { line: Variation { comments, plies }, .. }) = self.lines.last_mut()
        else {
            return &mut self.first_comments;
        };
        plies.last_mut().map_or(comments, |last| &mut last.comments)
    }

    fn add_move(&mut self, word: &str) -> Result<(), PgnError> {
        let is_variation = self.lines.len() > 1;
        let open = self.innermost()?;
        let board = *open.game.board();
        let (side, number) = (board.turn(), board.move_number());
        let refuse = |cause| PgnError::Move { side, number, is_variation, cause };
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
        let parent = self.innermost()?;
        parent.line.plies.last().ok_or(PgnError::EarlyVariation)?;
        let variation = OpenLine::new(&parent.before_last_move, Vec::new());
        self.lines.push(variation);
        if self.lines.len() > MAX_VARIATION_DEPTH { Err(PgnError::TooDeep) } else { Ok(()) }
    }

    fn end_variation(&mut self) -> Result<(), PgnError> {
        let Some(variation) = self.lines.pop() else { return Err(PgnError::UnopenedVariation) };
        let replaced = self.lines.last_mut().and_then(|parent| parent.line.plies.last_mut());
        let replaced = replaced.ok_or(PgnError::UnopenedVariation)?;
        if variation.line.plies.is_empty() {
            replaced.comments.extend(variation.line.comments);
        } else {
            replaced.variations.push(variation.line);
        }
        Ok(())
    }
}

/// The forgiving reader takes UCI moves and other letters too, and names the rule that is broken.
fn read_move(game: &Game, word: &str) -> Result<Move, MoveError> {
    game.board().read_san(word).map_or_else(|| game.read_word(word, true), Ok)
}

fn starting_position(tags: &[(String, String)]) -> Result<Board, PgnError> {
    let variant = find_tag(tags, "Variant").unwrap_or_default();
    if Variant::named(variant).is_none() {
        return Err(PgnError::Variant(variant.into()));
    }
    let fen = find_tag(tags, "FEN").filter(|fen| !fen.trim().is_empty());
    Ok(fen.map_or_else(|| Ok(Board::start()), Board::from_fen)?)
}

/// A backslash before anything but a quote or another backslash is itself, as in a Windows path.
fn unescape(value: &str) -> String {
    value.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}
