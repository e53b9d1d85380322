//! One player over many games.

use std::collections::BTreeMap;

use super::{
    accuracy,
    clock::hurried_moves,
    comparison::Blame,
    judgement::Judgement,
    motifs::Theme,
    opening::Opening,
    reason::Fault,
    reviewer::{Review, ReviewedMove},
};
use crate::chess::{
    Board, Colour, Move, Role, Verdict,
    notation::pgn::{GameResult, Record},
};

const LAST_OPENING_MOVE: u32 = 10;
/// An endgame has at most so many knights, bishops, rooks and queens.
const ENDGAME_PIECES: usize = 6;
const MAX_PERIODS: usize = 5;
const LEAST_PERIOD_GAMES: usize = 2;

/// Where a game is to be found.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct GameName {
    /// None if there is only one.
    pub file: Option<String>,
    pub number: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    fn of(board: &Board) -> Self {
        let pieces = board.pieces().filter(|(_, it)| Role::MINORS_AND_MAJORS.contains(&it.role()));
        match pieces.count() {
            ..=ENDGAME_PIECES => Self::Endgame,
            _ if board.move_number() <= LAST_OPENING_MOVE => Self::Opening,
            _ => Self::Middlegame,
        }
    }
}

/// The games that a player has won, drawn and lost, among some.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, serde::Serialize)]
pub struct Results {
    pub games: usize,
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
}

impl Results {
    fn add(&mut self, verdict: Option<Verdict>) {
        self.games += 1;
        self.won += usize::from(verdict == Some(Verdict::Win));
        self.drawn += usize::from(verdict == Some(Verdict::Draw));
        self.lost += usize::from(verdict == Some(Verdict::Loss));
    }
}

/// A fault that is made again and again, with the costliest time that it was.
#[derive(Clone)]
pub struct Habit {
    pub count: usize,
    /// The game's place among those that were added, and the move's in the game.
    pub place: (usize, usize),
    pub game: GameName,
    pub board: Board,
    pub played: Move,
    pub fault: Fault,
    /// Whether the motif is the one that the reason names, and the loss.
    rank: (bool, f64),
}

/// Consecutive games.
pub struct Period<'a> {
    /// The places of the first and the last, counted from 1 in order of time.
    pub places: [usize; 2],
    pub dates: Option<[&'a str; 2]>,
    pub accuracy: f64,
}

struct GameFigures {
    date: Option<String>,
    side: Colour,
    accuracy: Option<f64>,
    by_phase: [Option<f64>; 3],
}

/// Of the moves whose clock times are known, how many there are and how many were hurried.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Hurry {
    pub moves: usize,
    pub hurried_moves: usize,
    pub blunders: usize,
    pub hurried_blunders: usize,
}

#[derive(Default)]
pub struct PlayerSummary {
    /// As the first game spells it.
    pub name: String,
    pub results: Results,
    pub moves: usize,
    /// In the order of [`Judgement::ALL`].
    pub faults: [usize; 3],
    pub hurry: Hurry,
    games: Vec<GameFigures>,
    allowed: BTreeMap<Theme, Habit>,
    missed: BTreeMap<Theme, Habit>,
    /// By the side's index.
    openings: BTreeMap<(usize, Opening), Results>,
    /// By the position's key and the move's bits.
    wrong_moves: BTreeMap<(u64, u16), Habit>,
}

impl PlayerSummary {
    pub fn add(&mut self, game: &GameName, record: &Record, review: &Review, side: Colour) {
        if self.games.is_empty() {
            record.player(side).clone_into(&mut self.name);
        }
        let by_rule =
            || Some(GameResult::won_by(record.game_after(usize::MAX).outcome()?.winner()));
        let verdict = record.result.verdict(side).or_else(|| by_rule()?.verdict(side));
        self.results.add(verdict);
        if let Some(opening) = Opening::of(record) {
            self.openings.entry((side.index(), opening)).or_default().add(verdict);
        }
        for ((ply, reviewed), is_hurried) in
            review.moves.iter().enumerate().zip(hurried_moves(record))
        {
            if reviewed.board().turn() == side && reviewed.played.is_some() {
                self.add_move(game, ply, reviewed, is_hurried);
            }
        }
        let in_phase = |phase| {
            let moves = review.moves_of(side).filter(|each| Phase::of(each.board()) == phase);
            accuracy::mean(moves.map(|each| each.accuracy))
        };
        let (date, accuracy) = (record.date(), review.accuracy(side));
        self.games.push(GameFigures { date, side, accuracy, by_phase: Phase::ALL.map(in_phase) });
    }

    fn add_move(
        &mut self,
        game: &GameName,
        ply: usize,
        reviewed: &ReviewedMove,
        is_hurried: Option<bool>,
    ) {
        self.moves += 1;
        if let Some(is_hurried) = is_hurried {
            let is_blunder = reviewed.judgement() == Some(Judgement::Blunder);
            self.hurry.moves += 1;
            self.hurry.hurried_moves += usize::from(is_hurried);
            self.hurry.blunders += usize::from(is_blunder);
            self.hurry.hurried_blunders += usize::from(is_blunder && is_hurried);
        }
        let (Some(fault), Some(played)) = (&reviewed.fault, reviewed.played) else { return };
        self.faults[fault.judgement as usize] += 1;
        let (board, place) = (*reviewed.board(), (self.games.len(), ply));
        let habit = |is_named| Habit {
            count: 1,
            place,
            game: game.clone(),
            board,
            played,
            fault: fault.clone(),
            rank: (is_named, reviewed.loss()),
        };
        note(&mut self.wrong_moves, (board.key(), played.bits()), habit(true));
        for reason in fault.reasons() {
            let habits =
                if reason.blame == Blame::Misses { &mut self.missed } else { &mut self.allowed };
            for &theme in &reason.point.themes {
                note(habits, theme, habit(reason.point.named_theme() == Some(theme)));
            }
        }
    }

    /// The mean of the games' accuracies, with one colour or with both.
    pub fn accuracy(&self, side: Option<Colour>) -> Option<f64> {
        let games = self.games.iter().filter(|game| side.is_none_or(|side| game.side == side));
        mean(games.filter_map(|game| game.accuracy))
    }

    pub fn accuracy_in(&self, phase: Phase) -> Option<f64> {
        mean(self.games.iter().filter_map(|game| game.by_phase[phase as usize]))
    }

    /// Each game's date and accuracy: by date if all have one, and else in the order of the files.
    pub fn timeline(&self) -> Vec<(Option<&str>, f64)> {
        let mut games: Vec<_> = self
            .games
            .iter()
            .filter_map(|game| Some((game.date.as_deref(), game.accuracy?)))
            .collect();
        if games.iter().all(|(date, _)| date.is_some()) {
            games.sort_by_key(|(date, _)| *date);
        } else {
            for (date, _) in &mut games {
                *date = None;
            }
        }
        games
    }

    /// The timeline in a few equal parts.
    pub fn periods(&self) -> Vec<Period<'_>> {
        let games = self.timeline();
        let count = (games.len() / LEAST_PERIOD_GAMES).min(MAX_PERIODS);
        let period = |part: usize| {
            let [start, end] = [part, part + 1].map(|part| part * games.len() / count);
            let dates = games[start].0.zip(games[end - 1].0).map(Into::into);
            let accuracy = mean(games[start..end].iter().map(|game| game.1))?;
            Some(Period { places: [start + 1, end], dates, accuracy })
        };
        (0..count).filter(|_| count > 1).filter_map(period).collect()
    }

    /// The most frequent first, as with the next three.
    pub fn allowed(&self) -> Vec<(&Theme, &Habit)> {
        by_count(&self.allowed, |habit| habit.count)
    }

    pub fn missed(&self) -> Vec<(&Theme, &Habit)> {
        by_count(&self.missed, |habit| habit.count)
    }

    pub fn openings(&self) -> impl Iterator<Item = (Colour, &Opening, Results)> {
        let openings = by_count(&self.openings, |results| results.games).into_iter();
        openings.map(|((side, opening), &results)| (Colour::ALL[*side], opening, results))
    }

    pub fn repeated_moves(&self) -> impl Iterator<Item = &Habit> {
        let habits = by_count(&self.wrong_moves, |habit| habit.count).into_iter();
        habits.map(|(_, habit)| habit).filter(|habit| habit.count > 1)
    }
}

fn note<K: Ord>(habits: &mut BTreeMap<K, Habit>, key: K, mut new: Habit) {
    if let Some(old) = habits.remove(&key) {
        new = Habit { count: old.count + 1, ..if old.rank >= new.rank { old } else { new } };
    }
    habits.insert(key, new);
}

fn by_count<K, V>(map: &BTreeMap<K, V>, count: impl Fn(&V) -> usize) -> Vec<(&K, &V)> {
    let mut entries: Vec<_> = map.iter().collect();
    entries.sort_by_key(|(_, value)| std::cmp::Reverse(count(value)));
    entries
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| sum / count)
}
