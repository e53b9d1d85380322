//! A player's summary as headings and rows, which the terminal and the page both show.

use serde::Serialize;

use super::phrases::{Words, text};
use crate::{
    chess::Colour,
    review::{Habit, Opening, Phase, PlayerSummary, Results, Theme},
};

const SHOWN_HABITS: usize = 3;
const SHOWN_OPENINGS: usize = 8;

#[derive(Serialize)]
pub struct SummaryText {
    pub title: String,
    pub lead: String,
    pub sections: Vec<SummarySection>,
}

#[derive(Serialize)]
pub struct SummarySection {
    pub heading: String,
    pub rows: Vec<SummaryRow>,
}

#[derive(Serialize, Default)]
pub struct SummaryRow {
    pub label: String,
    pub value: String,
    /// The length of its bar, in per cent.
    pub share: Option<f64>,
    pub note: Option<String>,
    /// The game and the ply that the note is about.
    pub place: Option<(usize, usize)>,
}

impl Words {
    /// `copies` is the number of games that were left out, since they were there already.
    pub fn player_summary(self, summary: &PlayerSummary, copies: usize) -> SummaryText {
        let (games, results) =
            (text!(self, "games", count = summary.results.games), self.results(summary.results));
        let mut lead = text!(
            self,
            "summary-faults",
            moves = summary.moves,
            faults = self.fault_counts(summary.faults)
        );
        if copies > 0 {
            lead = format!("{lead} {}", text!(self, "summary-duplicates", count = copies));
        }
        let sections = [
            ("summary-accuracy", self.accuracy_rows(summary)),
            ("summary-over-time", self.period_rows(summary)),
            ("summary-allowed", self.habit_rows(&summary.allowed())),
            ("summary-missed", self.habit_rows(&summary.missed())),
            ("summary-openings", self.opening_rows(summary)),
            ("summary-repeated", self.repeated_rows(summary)),
            ("summary-hurry", self.hurry_rows(summary)),
        ];
        let sections = sections.into_iter().filter(|(_, rows)| !rows.is_empty());
        SummaryText {
            title: text!(self, "summary-title", name = summary.name, games, results),
            lead,
            sections: sections
                .map(|(id, rows)| SummarySection { heading: self.text(id, &[]), rows })
                .collect(),
        }
    }

    fn results(self, Results { won, drawn, lost, .. }: Results) -> String {
        text!(self, "results", won, drawn, lost)
    }

    fn percent_row(self, label: String, share: f64) -> SummaryRow {
        SummaryRow {
            label,
            value: self.percent(share),
            share: Some(share),
            ..SummaryRow::default()
        }
    }

    fn accuracy_rows(self, summary: &PlayerSummary) -> Vec<SummaryRow> {
        let all = (text!(self, "summary-all"), summary.accuracy(None));
        let by_side =
            Colour::ALL.map(|side| (text!(self, "summary-as", side), summary.accuracy(Some(side))));
        let ids = ["summary-opening", "summary-middlegame", "summary-endgame"];
        let by_phase = Phase::ALL
            .map(|phase| (self.text(ids[phase as usize], &[]), summary.accuracy_in(phase)));
        let rows = [all].into_iter().chain(by_side).chain(by_phase);
        rows.filter_map(|(label, accuracy)| Some(self.percent_row(label, accuracy?))).collect()
    }

    fn period_rows(self, summary: &PlayerSummary) -> Vec<SummaryRow> {
        let periods = summary.periods();
        // Several periods within one day would all have the same label.
        let are_dated = periods.windows(2).all(|pair| pair[0].dates != pair[1].dates);
        let rows = periods.iter().map(|period| {
            let label = match period.dates.filter(|_| are_dated) {
                Some([first, last]) if first == last => first.to_owned(),
                Some([first, last]) => text!(self, "summary-dates", first, last),
                None => {
                    text!(self, "summary-places", first = period.places[0], last = period.places[1])
                }
            };
            self.percent_row(label, period.accuracy)
        });
        rows.collect()
    }

    fn habit_rows(self, habits: &[(&Theme, &Habit)]) -> Vec<SummaryRow> {
        let row = |&(&theme, habit): &(&Theme, &Habit)| {
            let reason = self.reason(&habit.board, habit.played, &habit.fault).unwrap_or_default();
            let game = self.game_heading(&habit.game);
            let note = text!(self, "summary-example", game, move = self.marked_move(habit), reason);
            SummaryRow {
                share: Some(100.0 * habit.count as f64 / habits[0].1.count as f64),
                ..self.habit_row(self.text(theme_id(theme), &[]), habit, note)
            }
        };
        habits.iter().take(SHOWN_HABITS).map(row).collect()
    }

    fn repeated_rows(self, summary: &PlayerSummary) -> Vec<SummaryRow> {
        let row = |habit: &Habit| {
            let (game, verdict) = (
                self.game_name(&habit.game),
                self.verdict(&habit.board, habit.played, &habit.fault),
            );
            let better = self.better_move(&habit.board, &habit.fault);
            self.habit_row(
                self.marked_move(habit),
                habit,
                text!(self, "summary-repeated-example", game, verdict, better),
            )
        };
        summary.repeated_moves().take(SHOWN_OPENINGS).map(row).collect()
    }

    fn habit_row(self, label: String, habit: &Habit, note: String) -> SummaryRow {
        let value = text!(self, "times", count = habit.count);
        SummaryRow { label, value, share: None, note: Some(note), place: Some(habit.place) }
    }

    fn marked_move(self, habit: &Habit) -> String {
        self.line(&habit.board, &[habit.played]) + habit.fault.judgement.sign()
    }

    fn opening_rows(self, summary: &PlayerSummary) -> Vec<SummaryRow> {
        let row = |(side, opening, results): (Colour, &Opening, Results)| {
            let opening = match opening {
                Opening::Named(name) => name.clone(),
                Opening::Moves(moves) => self.letters.spell(moves),
            };
            let (points, ended) =
                (2 * results.won + results.drawn, results.won + results.drawn + results.lost);
            SummaryRow {
                label: text!(self, "summary-opening-as", opening, side),
                value: self.results(results),
                share: (ended > 0).then(|| 50.0 * points as f64 / ended as f64),
                ..SummaryRow::default()
            }
        };
        summary.openings().take(SHOWN_OPENINGS).map(row).collect()
    }

    fn hurry_rows(self, summary: &PlayerSummary) -> Vec<SummaryRow> {
        let row = |id, part: usize, whole: usize| {
            (whole > 0).then(|| SummaryRow {
                label: self.text(id, &[]),
                value: text!(self, "summary-share", part, whole),
                share: Some(100.0 * part as f64 / whole as f64),
                ..SummaryRow::default()
            })
        };
        let (hurry, note) = (summary.hurry, Some(text!(self, "summary-hurry-meaning")));
        let blunders = row("summary-hurried-blunders", hurry.hurried_blunders, hurry.blunders);
        let moves = row("summary-hurried-moves", hurry.hurried_moves, hurry.moves);
        blunders.into_iter().chain(moves.map(|row| SummaryRow { note, ..row })).collect()
    }
}

fn theme_id(theme: Theme) -> &'static str {
    match theme {
        Theme::HangingPiece => "theme-hanging-piece",
        Theme::Fork => "theme-fork",
        Theme::Pin => "theme-pin",
        Theme::Skewer => "theme-skewer",
        Theme::DiscoveredAttack => "theme-discovered-attack",
        Theme::DoubleCheck => "theme-double-check",
        Theme::TrappedPiece => "theme-trapped-piece",
        Theme::CapturingDefender => "theme-capturing-defender",
        Theme::Deflection => "theme-deflection",
        Theme::Attraction => "theme-attraction",
        Theme::Intermezzo => "theme-intermezzo",
        Theme::Promotion => "theme-promotion",
        Theme::BackRankMate => "theme-back-rank-mate",
        Theme::SmotheredMate => "theme-smothered-mate",
    }
}
