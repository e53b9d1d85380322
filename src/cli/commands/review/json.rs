//! A review for programs. It is the same in every language.

use std::collections::BTreeMap;

use serde::Serialize;

use super::selection::Selected;
use crate::{
    chess::{CastlingStyle, Colour, notation::pgn::Ply},
    cli::json::{MoveJson, san_line},
    review::{
        Habit, Hurry, Judgement, Merit, Opening, Phase, PlayerSummary, Results, Review,
        ReviewedMove, Theme,
    },
    words::Words,
};

#[derive(Serialize)]
pub struct GameJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    game: usize,
    tags: BTreeMap<&'a str, &'a str>,
    accuracy: BySideJson,
    moves: Vec<ReviewedMoveJson>,
}

#[derive(Serialize)]
struct BySideJson {
    white: Option<f64>,
    black: Option<f64>,
}

#[derive(Serialize)]
struct ReviewedMoveJson {
    san: String,
    uci: String,
    centipawns: Option<i32>,
    mate: Option<i32>,
    chance: f64,
    best_move: Option<MoveJson>,
    judgement: Option<Judgement>,
    reason: Option<String>,
    better_line: Option<Vec<String>>,
    refutation: Option<Vec<String>>,
    merit: Option<&'static str>,
    motifs: Vec<Theme>,
}

impl<'a> GameJson<'a> {
    pub fn new(Selected { name, record, .. }: &'a Selected, review: &'a Review) -> Self {
        let style =
            if record.is_chess960() { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
        let moves = record.main_line.plies.iter().zip(&review.moves);
        Self {
            file: name.file.as_deref(),
            game: name.number,
            tags: record.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect(),
            accuracy: BySideJson::new(|side| review.accuracy(side)),
            moves: moves
                .map(|(ply, reviewed)| ReviewedMoveJson::new(ply, reviewed, style))
                .collect(),
        }
    }
}

impl BySideJson {
    fn new(accuracy: impl Fn(Colour) -> Option<f64>) -> Self {
        let [white, black] = Colour::ALL.map(|side| accuracy(side).map(to_tenths));
        Self { white, black }
    }
}

impl ReviewedMoveJson {
    fn new(ply: &Ply, reviewed: &ReviewedMove, style: CastlingStyle) -> Self {
        let (board, fault) = (reviewed.board(), reviewed.fault.as_ref().zip(reviewed.played));
        Self {
            san: ply.san(board),
            uci: reviewed.played.map_or("0000".to_owned(), |played| played.uci(style)),
            centipawns: reviewed.after.centipawns(),
            mate: reviewed.after.mate(),
            chance: to_tenths(reviewed.after.chance(Colour::White)),
            best_move: reviewed.best_move().map(|best| MoveJson::new(board, best, style)),
            judgement: reviewed.judgement(),
            reason: fault.and_then(|(fault, played)| Words::english().reason(board, played, fault)),
            better_line: fault.map(|(fault, _)| san_line(board, &fault.better_line)),
            refutation: fault
                .map(|(fault, played)| san_line(&board.after(played), &fault.refutation)),
            merit: reviewed.merit.as_ref().map(|merit| match merit {
                Merit::Sacrifice(_) => "sacrifice",
                Merit::OnlyMove => "onlyMove",
                Merit::Punishes(_) => "punishes",
            }),
            motifs: reviewed.themes(),
        }
    }
}

#[derive(Serialize)]
pub struct SummaryJson<'a> {
    summary: PlayerJson<'a>,
}

#[derive(Serialize)]
struct PlayerJson<'a> {
    player: &'a str,
    #[serde(flatten)]
    results: Results,
    copies: usize,
    moves: usize,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
    accuracy: AccuracyJson,
    over_time: Vec<PeriodJson<'a>>,
    allowed: Vec<HabitJson<'a>>,
    missed: Vec<HabitJson<'a>>,
    openings: Vec<OpeningJson<'a>>,
    repeated: Vec<HabitJson<'a>>,
    clock: Option<Hurry>,
}

#[derive(Serialize)]
struct AccuracyJson {
    all: Option<f64>,
    #[serde(flatten)]
    by_side: BySideJson,
    opening: Option<f64>,
    middlegame: Option<f64>,
    endgame: Option<f64>,
}

#[derive(Serialize)]
struct PeriodJson<'a> {
    games: usize,
    dates: Option<[&'a str; 2]>,
    accuracy: f64,
}

#[derive(Serialize)]
struct HabitJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    motif: Option<Theme>,
    count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    game: usize,
    fen: String,
    san: String,
    reason: Option<String>,
}

#[derive(Serialize)]
struct OpeningJson<'a> {
    name: &'a str,
    colour: &'static str,
    #[serde(flatten)]
    results: Results,
}

impl<'a> SummaryJson<'a> {
    pub fn new(summary: &'a PlayerSummary, copies: usize) -> Self {
        let [inaccuracies, mistakes, blunders] = summary.faults;
        let [opening, middlegame, endgame] =
            Phase::ALL.map(|it| summary.accuracy_in(it).map(to_tenths));
        let (all, by_side) = (
            summary.accuracy(None).map(to_tenths),
            BySideJson::new(|side| summary.accuracy(Some(side))),
        );
        let by_motif = |habits: Vec<(&Theme, &'a Habit)>| {
            habits.into_iter().map(|(&theme, habit)| HabitJson::new(Some(theme), habit)).collect()
        };
        let periods = summary.periods().into_iter().map(|period| PeriodJson {
            games: period.places[1] - period.places[0] + 1,
            dates: period.dates,
            accuracy: to_tenths(period.accuracy),
        });
        let openings = summary.openings().map(
            |(side, Opening::Named(name) | Opening::Moves(name), results)| OpeningJson {
                name,
                colour: ["white", "black"][side.index()],
                results,
            },
        );
        let summary = PlayerJson {
            player: &summary.name,
            results: summary.results,
            copies,
            moves: summary.moves,
            inaccuracies,
            mistakes,
            blunders,
            accuracy: AccuracyJson { all, by_side, opening, middlegame, endgame },
            over_time: periods.collect(),
            allowed: by_motif(summary.allowed()),
            missed: by_motif(summary.missed()),
            openings: openings.collect(),
            repeated: summary.repeated_moves().map(|habit| HabitJson::new(None, habit)).collect(),
            clock: Some(summary.hurry).filter(|hurry| hurry.moves > 0),
        };
        Self { summary }
    }
}

impl<'a> HabitJson<'a> {
    fn new(motif: Option<Theme>, habit: &'a Habit) -> Self {
        let Habit { count, ref game, ref board, played, ref fault, .. } = *habit;
        Self {
            motif,
            count,
            file: game.file.as_deref(),
            game: game.number,
            fen: board.fen(CastlingStyle::Standard),
            san: board.san(played),
            reason: Words::english().reason(board, played, fault),
        }
    }
}

fn to_tenths(percent: f64) -> f64 {
    (10.0 * percent).round() / 10.0
}
