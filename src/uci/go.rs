//! The `go` command.

use std::{
    num::{IntErrorKind, ParseIntError},
    time::Duration,
};

use crate::{
    chess::{Colour, Game, MAX_PERFT_DEPTH, Move},
    io::text::{self, Quoted},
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
/// More complaints about one line would only bury the first.
const MAX_COMPLAINTS: usize = 4;

#[derive(Default)]
pub struct Go {
    limits: Limits,
    /// White's and Black's.
    times: [Option<Duration>; 2],
    increments: [Option<Duration>; 2],
    moves_left: Option<u32>,
    pub infinite: bool,
    search_moves: Vec<String>,
    /// Asks for a count and not a search; an error if the depth was unreadable.
    pub perft: Option<Result<u8, ()>>,
    pub complaints: Vec<String>,
}

impl Go {
    pub fn unreadable(cause: String) -> Self {
        Self { complaints: vec![cause], ..Self::default() }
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
                _ => go.complain(format!(
                    "go has no field {}{}",
                    Quoted::from(field),
                    text::suggestion(field, FIELDS)
                )),
            }
        }
        go
    }

    fn complain(&mut self, complaint: String) {
        if self.complaints.len() < MAX_COMPLAINTS {
            self.complaints.push(complaint);
        }
    }

    fn read_number(&mut self, field: &str, text: &str) {
        if field == "perft" {
            let depth = text.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH).ok_or(());
            if depth.is_err() {
                self.complain(format!(
                    "go perft needs a depth from 0 to {MAX_PERFT_DEPTH}, not {}",
                    Quoted::from(text)
                ));
            }
            self.perft = Some(depth);
            return;
        }
        let Some(number) = saturating_number(text) else {
            self.complain(format!("go {field} needs a whole number, not {}", Quoted::from(text)));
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
            _ if number < 0 => self
                .complain(format!("go {field} needs a number that is not negative, not {number}")),
            "movestogo" => self.moves_left = Some(count).filter(|&moves| moves > 0),
            "depth" => self.limits.depth = Some(count as Depth),
            "mate" => self.limits.mate = Some(count),
            _ => self.limits.nodes = Some(number as u64),
        }
    }

    /// The legal moves among `searchmoves`, and complaints about the others.
    pub fn search_moves(&self, game: &Game) -> (Vec<Move>, Vec<String>) {
        let (mut moves, mut complaints) = (Vec::new(), Vec::new());
        for text in &self.search_moves {
            match game.read_uci(text) {
                Ok(chess_move) if !moves.contains(&chess_move) => moves.push(chess_move),
                Err(error) if complaints.len() < MAX_COMPLAINTS => {
                    complaints.push(format!("searchmoves: {error}"));
                }
                _ => {}
            }
        }
        if moves.is_empty() && !complaints.is_empty() {
            complaints
                .push("no legal move is left in searchmoves, so all moves are searched".to_owned());
        }
        (moves, complaints)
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
        self.infinite || self.perft.is_none() && !self.has_limit() && self.complaints.is_empty()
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
