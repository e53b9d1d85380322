//! What the page's script is given. `scripts/common.js` has the same types.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    chess::{
        Board, CastlingStyle, Colour, Move, Piece, Role, Square,
        notation::{
            MoveNumber,
            pgn::{Ply, Record},
        },
    },
    cli::remarks::{after_signature, cut_out},
    review::{Attempt, GameName, Judgement, PlayerSummary, Review, ReviewedMove},
    words::{SummaryText, Words, capitalised, text},
};

#[derive(Serialize)]
pub struct PageData<'a> {
    words: BTreeMap<String, String>,
    /// By their letters in a FEN.
    pieces: BTreeMap<char, String>,
    sides: [String; 2],
    games: &'a [GameData],
    puzzles: &'a [PuzzleData],
    verdicts: Vec<&'a str>,
    summary: Option<&'a SummaryText>,
    /// Each game's date, its accuracy, and that in words.
    timeline: Vec<(Option<&'a str>, f64, String)>,
}

#[derive(Serialize)]
pub struct GameData {
    name: String,
    players: [String; 2],
    result: String,
    date: Option<String>,
    /// The index of the `--player`'s side.
    side: Option<usize>,
    summaries: [String; 2],
    accuracies: [Option<String>; 2],
    blunders: [usize; 2],
    start: String,
    /// The file's own, before the first move.
    comment: String,
    plies: Vec<PlyData>,
}

#[derive(Serialize)]
struct PlyData {
    step: StepData,
    /// White's chance after it, and its standing in words.
    chance: f64,
    standing: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<RemarkData>,
    /// The file's own.
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
}

#[derive(Serialize)]
struct RemarkData {
    /// None for a good move.
    judgement: Option<Judgement>,
    sign: &'static str,
    text: String,
    better: Vec<StepData>,
    reply: Vec<StepData>,
}

/// A move: its number, its notation, its squares in UCI, and the squares that it changes, each with
/// what then stands there. A king in check is named with a `+`.
#[derive(Serialize)]
struct StepData(String, String, String, String);

#[derive(Serialize)]
pub struct PuzzleData {
    /// What the browser remembers it by.
    key: String,
    place: (usize, usize),
    /// The best move is the first.
    attempts: Vec<AttemptData>,
}

/// A move, and for a wrong one the number of its verdict and the squares of the reply.
#[derive(Serialize)]
pub struct AttemptData(StepData, Option<usize>, String);

impl<'a> PageData<'a> {
    pub fn new(
        games: &'a [GameData],
        puzzles: &'a [PuzzleData],
        verdicts: Vec<&'a str>,
        summary: Option<(&'a SummaryText, &'a PlayerSummary)>,
        words: Words,
    ) -> Self {
        let named = |side, role| {
            (
                Piece::new(side, role).letter(),
                text!(words, "page-piece", side, role, piece = words.role_name(role)),
            )
        };
        let timeline = summary.into_iter().flat_map(|(_, figures)| figures.timeline());
        Self {
            words: words.language.attributes("page").into_iter().collect(),
            pieces: Colour::ALL
                .into_iter()
                .flat_map(|side| Role::ALL.map(|role| named(side, role)))
                .collect(),
            sides: Colour::ALL.map(|side| capitalised(&words.side(side))),
            games,
            puzzles,
            verdicts,
            summary: summary.map(|(text, _)| text),
            timeline: timeline
                .map(|(date, accuracy)| (date, accuracy.round(), words.percent(accuracy)))
                .collect(),
        }
    }
}

impl GameData {
    pub fn new(
        name: &GameName,
        record: &Record,
        review: &Review,
        side: Option<Colour>,
        words: Words,
    ) -> Self {
        let plies = record.main_line.plies.iter().zip(&review.moves);
        Self {
            name: words.game_heading(name),
            players: Colour::ALL.map(|side| record.player(side).to_owned()),
            result: record.result.to_string(),
            date: record.date(),
            side: side.map(Colour::index),
            summaries: Colour::ALL.map(|side| words.side_summary(review, side)),
            accuracies: Colour::ALL.map(|side| review.accuracy(side).map(|it| words.percent(it))),
            blunders: Colour::ALL
                .map(|side| review.fault_counts(side)[Judgement::Blunder as usize]),
            start: Square::all().map(|square| letter_at(&record.start, square)).collect(),
            comment: prose(&record.main_line.comments),
            plies: plies.map(|(ply, reviewed)| PlyData::new(ply, reviewed, words)).collect(),
        }
    }
}

impl PlyData {
    fn new(ply: &Ply, reviewed: &ReviewedMove, words: Words) -> Self {
        let (board, chance) = (reviewed.board(), reviewed.after.chance(Colour::White));
        let pass = || {
            StepData(
                MoveNumber::of(board).to_string(),
                ply.san(board),
                String::new(),
                String::new(),
            )
        };
        let standing = words.standing(reviewed.after, Colour::White);
        Self {
            step: reviewed.played.map_or_else(pass, |played| StepData::new(board, played, words)),
            chance: chance.round(),
            standing: format!("{} · {}", capitalised(&standing), words.percent(chance)),
            remark: reviewed.played.and_then(|played| RemarkData::new(reviewed, played, words)),
            comment: prose(ply.all_comments()),
        }
    }
}

/// Comments as one text, without their commands for programs or an earlier review.
fn prose<'a>(comments: impl IntoIterator<Item = &'a String>) -> String {
    let unwanted = |inside: &str| inside.starts_with('%') || after_signature(inside).is_some();
    let kept: Vec<_> = comments.into_iter().map(|it| cut_out(it, unwanted).0).collect();
    kept.join(" ").trim().to_owned()
}

impl RemarkData {
    fn new(reviewed: &ReviewedMove, played: Move, words: Words) -> Option<Self> {
        let (board, sign, judgement) = (reviewed.board(), reviewed.sign(), reviewed.judgement());
        let Some(fault) = &reviewed.fault else {
            let text = words.merit(reviewed.merit.as_ref()?);
            return Some(Self { judgement, sign, text, better: Vec::new(), reply: Vec::new() });
        };
        let text = [
            words.verdict(board, played, fault),
            words.swing(reviewed),
            words.better_line(reviewed, fault),
        ];
        let better = StepData::line(board, &fault.better_line, words);
        let reply = StepData::line(&board.after(played), &fault.refutation, words);
        Some(Self { judgement, sign, text: text.join(" "), better, reply })
    }
}

impl StepData {
    fn new(board: &Board, chess_move: Move, words: Words) -> Self {
        let after = board.after(chess_move);
        let touched =
            Square::all().filter(|&square| board.piece_at(square) != after.piece_at(square));
        let changes = touched.map(|square| format!("{square}{}", letter_at(&after, square)));
        let check = after.in_check().then(|| format!("{}+", after.king(after.turn())));
        let (number, squares) =
            (MoveNumber::of(board).to_string(), chess_move.uci(CastlingStyle::Standard));
        Self(number, words.san(board, chess_move), squares, changes.chain(check).collect())
    }

    fn line(start: &Board, moves: &[Move], words: Words) -> Vec<Self> {
        let next = |board: &mut Board, &each| {
            Some(Self::new(&std::mem::replace(board, board.after(each)), each, words))
        };
        moves.iter().scan(*start, next).collect()
    }
}

impl PuzzleData {
    pub fn new(board: &Board, place: (usize, usize), attempts: Vec<AttemptData>) -> Self {
        let fen = board.fen(CastlingStyle::Standard);
        Self { key: fen.split(' ').take(2).collect::<Vec<_>>().join(" "), place, attempts }
    }
}

impl AttemptData {
    pub fn new(board: &Board, attempt: &Attempt, verdict: Option<usize>, words: Words) -> Self {
        let reply = attempt.fault.as_ref().and_then(|fault| fault.refutation.first());
        let reply = reply.map(|reply| reply.uci(CastlingStyle::Standard)).unwrap_or_default();
        Self(StepData::new(board, attempt.chess_move, words), verdict, reply)
    }
}

fn letter_at(board: &Board, square: Square) -> char {
    board.piece_at(square).map_or('.', Piece::letter)
}
