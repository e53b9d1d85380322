//! What sentences are made of: pieces, moves, numbers and lists.

use clap::ValueEnum;
use fluent_bundle::{FluentArgs, FluentValue};

use super::language::Language;
use crate::{
    chess::{
        Board, Colour, Move, Outcome, Piece, Placed, Role, Square, Topic,
        notation::{Letters, MoveNumber, pgn::GameResult},
    },
    io::text::Quoted,
    review::Standing,
};

/// A message of the language, with its arguments: `text!(words, "id", piece, to = square)`.
macro_rules! text {
    ($words:expr, $id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $words.text($id, &[$((stringify!($name), $crate::words::text!(@value $name $($value)?))),*])
    };
    (@value $name:ident) => { &$name };
    (@value $name:ident $value:expr) => { &$value };
}
pub(crate) use text;

/// A language, and the letters that moves are written with.
#[derive(Clone, Copy)]
pub struct Words {
    pub language: &'static Language,
    pub letters: Letters,
}

/// What can be an argument of a message.
pub trait Spoken {
    fn spoken(&self, words: Words) -> FluentValue<'static>;
}

macro_rules! spoken_as {
    ($($kind:ty),* => |$value:ident, $words:pat_param| $spoken:expr) => {$(
        impl Spoken for $kind {
            fn spoken(&self, $words: Words) -> FluentValue<'static> {
                let $value = self;
                $spoken.into()
            }
        }
    )*};
}
spoken_as!(u8, u32, usize => |number, _| *number);
spoken_as!(String => |text, _| text.clone());
spoken_as!(&str, char, Square, Quoted, MoveNumber, GameResult => |it, _| it.to_string());
// A role is not translated, since messages select by it.
spoken_as!(Role => |role, _| role.to_string());
spoken_as!(Colour => |side, words| words.side(*side));
spoken_as!(Placed => |piece, words| words.piece_on(*piece, "the"));

impl Words {
    /// With the language's own letters, unless others are given.
    pub fn new(language: &'static Language, letters: Option<Letters>) -> Self {
        let own = || Letters::from_str(&language.format("language-letters", None), true).ok();
        Self { language, letters: letters.or_else(own).unwrap_or_default() }
    }

    /// For programs, and for the subcommands that have no other language.
    pub fn english() -> Self {
        Self::new(Language::english(), None)
    }

    pub fn text(self, id: &str, arguments: &[(&'static str, &dyn Spoken)]) -> String {
        let arguments: FluentArgs =
            arguments.iter().map(|(name, it)| (*name, it.spoken(self))).collect();
        self.language.format(id, Some(&arguments))
    }

    /// As it stands within a sentence.
    pub fn side(self, side: Colour) -> String {
        self.text(["white", "black"][side.index()], &[])
    }

    /// In one of the forms `the`, `a`, `free`, `no` and `several`.
    pub fn role(self, role: Role, form: &str) -> String {
        self.text(&format!("{role}.{form}"), &[])
    }

    pub fn role_name(self, role: Role) -> String {
        self.text(&role.to_string(), &[])
    }

    pub(super) fn piece_on(self, Placed(role, square): Placed, form: &str) -> String {
        text!(self, "piece-on", piece = self.role(role, form), square)
    }

    /// What stands for a piece on a board without colours.
    pub fn board_letter(self, piece: Piece) -> char {
        let letters = text!(self, "board-letters");
        let letter = letters.chars().nth(piece.role().index()).unwrap_or(piece.letter());
        if piece.colour() == Colour::White { letter } else { letter.to_ascii_lowercase() }
    }

    pub fn san(self, board: &Board, chess_move: Move) -> String {
        self.letters.spell(&board.san(chess_move))
    }

    /// Such as `3...Nf6 4.O-O`.
    pub fn line(self, board: &Board, moves: &[Move]) -> String {
        self.letters.spell(&board.numbered_san(moves).join(" "))
    }

    /// A move in notation, and in words for whoever is still learning that.
    pub fn described(self, board: &Board, chess_move: Move) -> String {
        let (from, to) = (chess_move.from(), chess_move.landing());
        let piece = self.role_name(board.mover(chess_move).role());
        let mut said = match board.placed(to) {
            _ if chess_move.is_castling() => text!(self, "move-castles"),
            _ if chess_move.is_en_passant() => text!(self, "move-en-passant", from, to),
            Some(victim) => text!(self, "move-takes", piece, from, victim),
            None => text!(self, "move-goes", piece, from, to),
        };
        if let Some(role) = chess_move.promotion() {
            said = text!(self, "move-promotes", move = said, piece = self.role(role, "a"));
        }
        format!("{} ({said})", self.san(board, chess_move))
    }

    /// With no full stop.
    pub fn outcome(self, outcome: Outcome) -> String {
        capitalised(&match outcome {
            Outcome::Checkmate { winner } => text!(self, "end-checkmate", side = winner),
            Outcome::Stalemate => text!(self, "end-stalemate"),
            Outcome::Repetition => text!(self, "end-repetition"),
            Outcome::FiftyMoves => text!(self, "end-fifty-moves"),
            Outcome::InsufficientMaterial => text!(self, "end-insufficient-material"),
        })
    }

    /// A number that has been written with a point.
    pub fn decimal(self, number: &str) -> String {
        number.replace('.', &text!(self, "decimal-mark"))
    }

    /// Centipawns as pawns, with a sign.
    pub fn pawns(self, centipawns: i32) -> String {
        self.decimal(&format!("{:+.2}", f64::from(centipawns) / 100.0))
    }

    pub fn percent(self, share: f64) -> String {
        text!(self, "percent", number = format!("{share:.0}"))
    }

    /// White's, as `+1.25`, `#-3`, `won` or `lost`.
    pub fn score(self, standing: Standing) -> String {
        match standing {
            Standing::Centipawns(lead) => self.pawns(lead),
            Standing::Won { winner, .. } => {
                self.text(["score-won", "score-lost"][winner.index()], &[])
            }
            Standing::Mate { winner, moves } => format!("#{}", winner.sign() * moves as i32),
        }
    }

    /// The same in words, with any lead as `side` sees it.
    pub fn standing(self, standing: Standing, side: Colour) -> String {
        match standing {
            Standing::Centipawns(_) => {
                text!(self, "standing-lead", score = self.pawns(standing.lead(side)), side)
            }
            Standing::Won { winner, .. } => text!(self, "standing-won", side = winner),
            Standing::Mate { winner, moves: 0 } => text!(self, "standing-mated", side = winner),
            Standing::Mate { winner, moves } => {
                text!(self, "standing-mates", side = winner, moves = self.count(moves))
            }
        }
    }

    /// A small number as a word.
    pub(super) fn count(self, number: u32) -> String {
        text!(self, "small-number", number)
    }

    /// `joint` is `list-and` or `list-or`.
    pub(super) fn list(self, mut items: Vec<String>, joint: &str) -> String {
        let last = items.pop().unwrap_or_default();
        if items.is_empty() { last } else { text!(self, joint, first = items.join(", "), last) }
    }

    /// The word that asks for a topic of the rules.
    pub fn topic_name(self, topic: Topic) -> String {
        self.language.list(&format!("{}.names", topic_id(topic))).swap_remove(0)
    }

    /// A topic's heading for no `part`, or else its `text`, `diagram` or `after`.
    pub fn topic_text(self, topic: Topic, part: Option<&str>) -> String {
        self.text(&part.into_iter().fold(topic_id(topic), |id, part| format!("{id}.{part}")), &[])
    }

    /// The topic that has this name in any language.
    pub fn topic_named(name: &str) -> Option<Topic> {
        let name = name.to_lowercase();
        let is_named = |topic: &Topic| {
            let id = format!("{}.names", topic_id(*topic));
            Language::all().iter().any(|language| language.list(&id).contains(&name))
        };
        Topic::ALL.into_iter().find(is_named)
    }
}

fn topic_id(topic: Topic) -> String {
    let name = match topic {
        Topic::Piece(role) => return format!("rules-{role}"),
        Topic::Setup => "rules-setup",
        Topic::Check => "rules-check",
        Topic::Mate => "rules-mate",
        Topic::Draws => "rules-draws",
        Topic::Promotion => "rules-promotion",
        Topic::Castling => "rules-castling",
        Topic::EnPassant => "rules-en-passant",
        Topic::Notation => "rules-notation",
    };
    name.to_owned()
}

/// A phrase as the start of a sentence.
pub fn capitalised(phrase: &str) -> String {
    let mut letters = phrase.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
