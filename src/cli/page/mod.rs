//! The review as one HTML page. Its script knows no chess and no language: every position, legal
//! move, verdict and sentence is worked out here.

mod data;

use std::collections::{HashMap, HashSet};

use self::data::{AttemptData, GameData, PageData, PuzzleData};
use super::json;
use crate::{
    chess::{Colour, notation::pgn::Record},
    review::{Analysts, Attempt, GameName, Judgement, PlayerSummary, Review, attempts},
    search::Limits,
    words::{SummaryText, Words, text},
};

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    include_str!("scripts/common.js"),
    include_str!("scripts/board.js"),
    include_str!("scripts/game.js"),
    include_str!("scripts/practice.js"),
    include_str!("scripts/overview.js"),
    include_str!("scripts/main.js"),
);

pub struct Page {
    words: Words,
    games: Vec<GameData>,
    puzzles: Vec<PuzzleData>,
    /// The keys of the puzzles' positions.
    posed: HashSet<u64>,
    /// The verdicts on attempts, many of which are alike, with their numbers.
    verdicts: HashMap<String, usize>,
}

/// The ply of a mistake, and the moves that could be tried in its place.
pub type Puzzle = (usize, Vec<Attempt>);

impl Page {
    pub fn new(words: Words) -> Self {
        Self {
            words,
            games: Vec::new(),
            puzzles: Vec::new(),
            posed: HashSet::new(),
            verdicts: HashMap::new(),
        }
    }

    /// The mistakes and blunders of one side, or of both, in positions that are new to the page.
    pub fn puzzles(
        &mut self,
        review: &Review,
        side: Option<Colour>,
        analysts: &mut Analysts,
        limits: &Limits,
    ) -> Vec<Puzzle> {
        let posed = review.moves.iter().enumerate().filter(|(_, each)| {
            each.judgement() >= Some(Judgement::Mistake)
                && side.is_none_or(|side| each.board().turn() == side)
                && self.posed.insert(each.board().key())
        });
        posed.map(|(ply, _)| (ply, attempts(review, ply, analysts, limits))).collect()
    }

    pub fn add(
        &mut self,
        name: &GameName,
        record: &Record,
        review: &Review,
        side: Option<Colour>,
        puzzles: Vec<Puzzle>,
    ) {
        for (ply, attempts) in puzzles {
            let board = review.moves[ply].board();
            let attempts = attempts.iter().map(|attempt| {
                let verdict = attempt.fault.as_ref().map(|fault| {
                    let next = self.verdicts.len();
                    *self
                        .verdicts
                        .entry(self.words.verdict(board, attempt.chess_move, fault))
                        .or_insert(next)
                });
                AttemptData::new(board, attempt, verdict, self.words)
            });
            self.puzzles.push(PuzzleData::new(board, (self.games.len(), ply), attempts.collect()));
        }
        self.games.push(GameData::new(name, record, review, side, self.words));
    }

    pub fn html(&self, summary: Option<(&SummaryText, &PlayerSummary)>) -> String {
        let mut verdicts = vec![""; self.verdicts.len()];
        self.verdicts.iter().for_each(|(verdict, &number)| verdicts[number] = verdict);
        let data = PageData::new(&self.games, &self.puzzles, verdicts, summary, self.words);
        // Within a script element, only `<` can begin markup.
        let data = json::to_line(&data).replace('<', "\\u003c");
        let fill = |slot: &str| match slot {
            "language" => self.words.language.code.to_owned(),
            "title" => text!(self.words, "page.title"),
            "needsScript" => text!(self.words, "page.needsScript"),
            "style" => STYLE.to_owned(),
            "data" => data.clone(),
            _ => SCRIPT.to_owned(),
        };
        // One pass, so that nothing in a game can pass for a slot.
        let parts = TEMPLATE.split("@@").enumerate();
        parts
            .map(|(index, part)| if index % 2 == 0 { part.to_owned() } else { fill(part) })
            .collect()
    }
}
