//! The `go` command.

use std::{
    num::{IntErrorKind, ParseIntError},
    time::Duration,
};

use super::error::UciError;
use crate::{
    chess::{Colour, Game, MAX_PERFT_DEPTH, Move},
    io::text,
    search::{Clock, Depth, Limits, MAX_PLY},
};

const FIELDS: [&str; 13] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
    "perft",
];
/// Longer times, of more than thirty years, are cut to this so that sums of them cannot overflow.
const MAX_MILLISECONDS: i64 = 1 << 40;
/// More errors about one line would only bury the first.
const MAX_ERRORS: usize = 4;

#[derive(Default)]
pub struct Go {
    limits: Limits,
    /// White's and Black's.
    times: [Option<Duration>; 2],
    increments: [Option<Duration>; 2],
    moves_left: Option<u32>,
    pub infinite: bool,
    search_moves: Vec<String>,
    pub kind: GoKind,
    pub errors: Vec<UciError>,
}

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum GoKind {
    #[default]
    Search,
    Perft(u8),
    /// A perft whose depth cannot be read, which gets no answer but the error.
    BadPerft,
}

impl Go {
    pub fn unreadable(cause: UciError) -> Self {
        Self { errors: vec![cause], ..Self::default() }
    }

    pub fn parse(arguments: &str) -> Self {
        let mut go = Self::default();
        let mut words = arguments.split_whitespace().peekable();
        while let Some(field) = words.next() {
            let mut value = || words.next_if(|word| !FIELDS.contains(word));
            match field {
                "infinite" => go.infinite = true,
                "ponder" => go.limits.ponder = true,
                "searchmoves" => {
                    let next_move = || words.next_if(|word| !resembles_field(word));
                    go.search_moves.extend(std::iter::from_fn(next_move).map(str::to_owned));
                }
                _ if FIELDS.contains(&field) => go.read_number(field, value().unwrap_or_default()),
                _ => go.add_error(UciError::UnknownField {
                    text: field.into(),
                    hint: text::suggestion(field, FIELDS),
                }),
            }
        }
        go
    }

    fn add_error(&mut self, error: UciError) {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(error);
        }
    }

    fn read_number(&mut self, field: &str, text: &str) {
        if field == "perft" {
            let depth = text.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH);
            self.kind = depth.map_or(GoKind::BadPerft, GoKind::Perft);
            if depth.is_none() {
                self.add_error(UciError::PerftDepth(text.into()));
            }
            return;
        }
        let Some(number) = saturating_number(text) else {
            self.add_error(UciError::NotANumber { field: field.to_owned(), text: text.into() });
            // With an unreadable clock, only moving at once is safe.
            if field.ends_with("time") {
                self.read_number(field, "0");
            }
            return;
        };
        // A clock past the flag is negative, and means "move now" just as zero does.
        let time = Some(Duration::from_millis(number.clamp(0, MAX_MILLISECONDS) as u64));
        let count = number.clamp(0, i32::MAX.into()) as u32;
        match field {
            "wtime" => self.times[0] = time,
            "btime" => self.times[1] = time,
            "winc" => self.increments[0] = time,
            "binc" => self.increments[1] = time,
            "movetime" => self.limits.move_time = time,
            _ if number < 0 => {
                self.add_error(UciError::Negative { field: field.to_owned(), number });
            }
            "movestogo" => self.moves_left = Some(count).filter(|&moves| moves > 0),
            "depth" => self.limits.depth = Some(count as Depth),
            "mate" => self.limits.mate = Some(count),
            _ => self.limits.nodes = Some(number as u64),
        }
    }

    /// The legal moves among `searchmoves`, and errors about the others.
    pub fn search_moves(&self, game: &Game) -> (Vec<Move>, Vec<UciError>) {
        let (mut moves, mut errors) = (Vec::new(), Vec::new());
        for text in &self.search_moves {
            match game.read_uci(text) {
                Ok(chess_move) if !moves.contains(&chess_move) => moves.push(chess_move),
                Err(error) if errors.len() < MAX_ERRORS => {
                    errors.push(UciError::SearchMove(error));
                }
                _ => {}
            }
        }
        if moves.is_empty() && !errors.is_empty() {
            errors.push(UciError::NoSearchMove);
        }
        (moves, errors)
    }

    /// A sentence for each limit that lies beyond what a search can reach.
    pub fn unreachable_limits(&self) -> impl Iterator<Item = String> {
        let depth = self.limits.depth.map(|depth| depth as usize);
        let mate = self.limits.mate.map(|moves| moves as usize);
        [("depth", depth, MAX_PLY - 1), ("mate", mate, MAX_PLY / 2)]
            .into_iter()
            .filter(|&(_, asked, most)| asked > Some(most))
            .map(|(field, _, most)| {
                format!("go {field} is at most {most}, and more counts as {most}")
            })
    }

    pub fn ponders(&self) -> bool {
        self.limits.ponder
    }

    /// Whether nothing but `stop` is meant to end this search.
    pub fn is_unlimited(&self) -> bool {
        self.infinite || self.kind == GoKind::Search && !self.has_limit() && self.errors.is_empty()
    }

    fn has_limit(&self) -> bool {
        self.has_limit_besides_clocks()
            || self.times.iter().chain(&self.increments).any(Option::is_some)
    }

    fn has_limit_besides_clocks(&self) -> bool {
        let Limits { depth, nodes, mate, move_time, .. } = self.limits;
        depth.is_some() || nodes.is_some() || mate.is_some() || move_time.is_some()
    }

    pub fn limits(&self, turn: Colour) -> Limits {
        let mut limits = self.limits.clone();
        if self.infinite {
            return Limits { move_time: None, ..limits };
        }
        // A client that gives only the other side's clock still expects a move in about that time.
        let [own, other] = [turn, !turn].map(Colour::index);
        let increment = self.increments[own];
        let stand_in = (self.has_limit() && !self.has_limit_besides_clocks())
            .then(|| self.times[other].or(increment).unwrap_or_default());
        limits.clock = self.times[own].or(stand_in).map(|remaining| Clock {
            remaining,
            increment: increment.unwrap_or_default(),
            moves_to_go: self.moves_left,
        });
        // If the only limit was unreadable, a quick move does less harm than an endless search.
        if !self.has_limit() && !self.is_unlimited() {
            limits.move_time = Some(Duration::ZERO);
        }
        limits
    }
}

/// Every move has a digit or a hyphen, so a word of letters alone was meant as a field.
fn resembles_field(word: &str) -> bool {
    word.chars().all(char::is_alphabetic) && text::nearest(word, FIELDS).is_some()
}

fn saturating_number(text: &str) -> Option<i64> {
    let saturate = |error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => Some(i64::MAX),
        IntErrorKind::NegOverflow => Some(i64::MIN),
        _ => None,
    };
    text.parse().map_or_else(saturate, Some)
}
