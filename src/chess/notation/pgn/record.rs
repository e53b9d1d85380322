//! A game as PGN holds it: tags, and moves with their comments and variations.

use std::time::SystemTime;

use pgn_reader::Nag;

use super::error::Flaw;
use crate::chess::{
    board::Board,
    game::Game,
    notation::{fen::START_FEN, game_result::GameResult},
    types::{CastlingStyle, Colour, Move},
};

/// The seven tags that the standard requires, in its order.
pub const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Standard,
    /// The chess servers' `wild/0`: standard chess, unless a king may castle from the d-file.
    Wild,
    Chess960,
}

impl Variant {
    /// What a `Variant` tag names, in any program's spelling. None for a game that we do not play.
    pub fn named(name: &str) -> Option<Self> {
        match name.to_lowercase().replace([' ', '-', '_'], "").as_str() {
            "" | "?" | "standard" | "standardchess" | "chess" | "normal" | "regular"
            | "orthodox" | "classical" | "rapid" | "blitz" | "bullet" | "lightning" | "untimed"
            | "fromposition" | "setup" | "odds" | "oddschess" | "thematic" => Some(Self::Standard),
            "wild/0" => Some(Self::Wild),
            "chess960" | "960" | "frc" | "dfrc" | "fischerandom" | "fischerrandom"
            | "freestyle" | "wild/fr" | "wild/22" => Some(Self::Chess960),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Record {
    /// The comments that stand before the tags.
    pub preamble: Vec<String>,
    /// Names and values, in the order of the file.
    pub tags: Vec<(String, String)>,
    pub start: Board,
    pub main_line: Variation,
    pub result: GameResult,
    /// Whether the moves were read up to a result. If not, the file may have been cut off.
    pub has_end_marker: bool,
    /// The comments that stand after the result.
    pub epilogue: Vec<String>,
    pub escape_lines: EscapeLines,
    pub flaws: Vec<Flaw>,
}

/// Lines that begin with `%`. By the standard they are for other programs, so they are only kept.
#[derive(Clone, Default, Debug)]
pub struct EscapeLines {
    pub before_moves: Vec<String>,
    pub later: Vec<String>,
}

#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Variation {
    /// Those that stand before the first move.
    pub comments: Vec<String>,
    pub plies: Vec<Ply>,
    /// The comments that stand after the closing parenthesis.
    pub afterword: Vec<String>,
}

#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Ply {
    /// None for a null move, by which an annotator lets one side pass.
    pub chess_move: Option<Move>,
    /// Numeric annotation glyphs, such as `$4` for `??`.
    pub nags: Vec<Nag>,
    pub comments: Vec<String>,
    /// Lines that could have been played instead of this move.
    pub variations: Vec<Variation>,
}

impl Variation {
    pub fn of(moves: &[Move]) -> Self {
        let ply = |&chess_move| Ply { chess_move: Some(chess_move), ..Ply::default() };
        Self { plies: moves.iter().map(ply).collect(), ..Self::default() }
    }
}

impl Ply {
    pub fn san(&self, board: &Board) -> String {
        self.chess_move.map_or("--".to_owned(), |chess_move| board.san(chess_move))
    }

    /// Also those that stand after its variations.
    pub fn all_comments(&self) -> impl Iterator<Item = &String> {
        self.comments.iter().chain(self.variations.iter().flat_map(|it| &it.afterword))
    }

    /// A game cannot hold a null move, so after one it starts anew from the position.
    pub fn play_in(&self, game: &mut Game) {
        match self.chess_move {
            Some(chess_move) => game.play(chess_move),
            None => *game = Game::new(&after_passing(game.board())),
        }
    }
}

/// Unlike the search's null move, this one moves both counters on, as a move would.
fn after_passing(board: &Board) -> Board {
    let mut passed = board.after_null_move();
    passed.halfmove_clock = board.halfmove_clock().saturating_add(1);
    passed.move_number = board.move_number().saturating_add(board.turn().index() as u32);
    passed
}

impl Record {
    /// The record of a game of our own. `players` are White's name and Black's.
    pub fn new(game: &Game, players: [&str; 2], started: SystemTime) -> Self {
        let date = jiff::Zoned::try_from(started)
            .map_or("????.??.??".to_owned(), |date| date.strftime("%Y.%m.%d").to_string());
        let mut tags = vec![
            ("Event", "Casual game"),
            ("Site", "?"),
            ("Date", &date),
            ("Round", "-"),
            ("White", players[0]),
            ("Black", players[1]),
            ("Result", "*"),
        ];
        let fen = game.start().fen(CastlingStyle::Standard);
        if game.start().needs_chess960() {
            tags.push(("Variant", "Chess960"));
        }
        if fen != START_FEN {
            tags.extend([("SetUp", "1"), ("FEN", &fen)]);
        }
        let tags = tags.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
        Self {
            tags,
            start: *game.start(),
            main_line: Variation::of(game.moves()),
            result: GameResult::UNKNOWN,
            has_end_marker: false,
            preamble: Vec::new(),
            epilogue: Vec::new(),
            escape_lines: EscapeLines::default(),
            flaws: Vec::new(),
        }
    }

    /// Sets the result, and gives its reason as the last comment.
    pub fn end(&mut self, winner: Option<Colour>, reason: String) {
        self.result = GameResult::won_by(winner);
        self.set_tag("Result", &self.result.to_string());
        self.last_comments().push(reason);
    }

    /// Those of the main line's last move.
    pub fn last_comments(&mut self) -> &mut Vec<String> {
        let Variation { comments, plies, .. } = &mut self.main_line;
        plies.last_mut().map_or(comments, |last| &mut last.comments)
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name)
    }

    /// The same, trimmed, unless it only says that the value is unknown.
    pub fn known_tag(&self, name: &str) -> Option<&str> {
        self.tag(name).map(str::trim).filter(|value| !["", "?", "-"].contains(value))
    }

    /// The name of the player of one side.
    pub fn player(&self, side: Colour) -> &str {
        self.tag(["White", "Black"][side.index()]).map_or("?", str::trim)
    }

    /// As `2026.01.31`, which sorts by time. The day may be unknown, but not the year.
    pub fn date(&self) -> Option<String> {
        let read = |tag| {
            let parts: Vec<_> = self.tag(tag)?.trim().split(['.', '-', '/']).collect();
            let is_year = |text: &str| text.len() == 4 && text.parse::<u16>().is_ok();
            let padded =
                |text: &str| text.parse::<u8>().map_or("??".to_owned(), |it| format!("{it:02}"));
            match parts[..] {
                [year, month, day] if is_year(year) => {
                    Some(format!("{year}.{}.{}", padded(month), padded(day)))
                }
                _ => None,
            }
        };
        ["Date", "UTCDate"].into_iter().find_map(read)
    }

    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().rfind(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => value.clone_into(old),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }

    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }

    /// Adds the tags that the standard requires, and puts its seven first.
    pub fn complete_tags(&mut self) {
        let result = self.result.to_string();
        for (name, unknown) in
            ROSTER.into_iter().zip(["?", "?", "????.??.??", "?", "?", "?", &result])
        {
            if self
                .tag(name)
                .is_none_or(|value| name == "Result" && ["", "?"].contains(&value.trim()))
            {
                self.set_tag(name, unknown);
            }
        }
        self.tags.sort_by_key(|(name, _)| {
            let place = ROSTER.iter().position(|known| known.eq_ignore_ascii_case(name));
            place.unwrap_or(ROSTER.len())
        });
        let is_fen = |(name, value): &(String, String)| {
            name.eq_ignore_ascii_case("FEN") && !value.trim().is_empty()
        };
        if let Some(fen) = self.tags.iter().position(is_fen)
            && self.tag("SetUp").is_none()
        {
            self.tags.insert(fen, ("SetUp".to_owned(), "1".to_owned()));
        }
    }

    pub fn is_chess960(&self) -> bool {
        self.start.needs_chess960()
            || self.tag("Variant").and_then(Variant::named) == Some(Variant::Chess960)
    }

    /// The game as it stood after the first `plies` of the main line.
    pub fn game_after(&self, plies: usize) -> Game {
        let mut game = Game::new(&self.start);
        self.main_line.plies.iter().take(plies).for_each(|ply| ply.play_in(&mut game));
        game
    }
}

pub fn find_tag<'a>(tags: &'a [(String, String)], wanted: &str) -> Option<&'a str> {
    tags.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| &**value)
}
