//! `results.json`, the log of finished generations. It alone says which network is the best.

use std::{io, path::Path, time::Duration};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{checkpoint::RunProgress, events::Milestone};
use crate::{
    arena::MatchScore,
    eval::Network,
    io::files,
    train::{gate::Gate, trainer::Loss},
};

const MAX_FILE_BYTES: u64 = 256 << 20;

/// What the steps of a generation have done in this process.
#[derive(Default)]
pub struct Throughput {
    pub played: u64,
    pub playing: Duration,
    pub loss: Loss,
    pub training: Duration,
    pub validation_loss: Loss,
}

impl Throughput {
    /// Positions a second.
    pub fn play_speed(&self) -> Option<f64> {
        (self.played > 0).then(|| self.played as f64 / self.playing.as_secs_f64())
    }

    pub fn training_speed(&self) -> Option<f64> {
        (self.loss.samples > 0).then(|| self.loss.samples as f64 / self.training.as_secs_f64())
    }
}

/// What a generation did, under the keys of `docs/formats.md`. What an earlier process had finished
/// has no figures.
#[derive(Serialize)]
pub struct Figures {
    generation: u32,
    kept: bool,
    positions: u64,
    place: u64,
    seconds: f64,
    play_speed: Option<f64>,
    training_speed: Option<f64>,
    loss: Option<f64>,
    validation_loss: Option<f64>,
    width: usize,
    chance_model: [u32; 4],
    r#match: String,
    games: u64,
    elo: f64,
    error: f64,
}

impl Figures {
    pub fn new(
        progress: &RunProgress,
        time: Duration,
        throughput: &Throughput,
        network: &Network,
        score: MatchScore,
    ) -> Self {
        let tenths = |value: f64| (10.0 * value).round() / 10.0;
        // Short numbers read back exactly, so that old entries never change.
        let short = |loss: f64| (1e8 * loss).round() / 1e8;
        Self {
            generation: progress.generation,
            kept: Gate::is_passed(&score),
            positions: progress.learned,
            place: progress.place(),
            seconds: tenths(time.as_secs_f64()),
            play_speed: throughput.play_speed().map(f64::round),
            training_speed: throughput.training_speed().map(f64::round),
            loss: throughput.loss.mean().map(short),
            validation_loss: throughput.validation_loss.mean().map(short),
            width: network.shape().width,
            chance_model: network.chances().to_numbers(),
            r#match: score.to_string(),
            games: score.games(),
            elo: tenths(score.elo()),
            error: tenths(score.error()),
        }
    }
}

/// An entry of any version. It is written back as it was read, whatever else it holds.
#[derive(Default, Serialize, Deserialize)]
struct LogEntry {
    generation: u32,
    kept: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    elo: Option<f64>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

#[derive(Default)]
pub struct ResultLog {
    entries: Vec<LogEntry>,
}

impl ResultLog {
    pub fn load(path: &Path) -> io::Result<Self> {
        let entries: Vec<LogEntry> =
            serde_json::from_str(&files::read_text(path, MAX_FILE_BYTES)?)?;
        if !entries.iter().zip(1..).all(|(entry, number)| entry.generation == number) {
            return Err(io::Error::other("it does not list the generations from 1 up"));
        }
        Ok(Self { entries })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let text = serde_json::to_string_pretty(&self.entries).expect("all keys are strings");
        (text + "\n").into_bytes()
    }

    pub fn generations(&self) -> u32 {
        self.entries.len() as u32
    }

    /// The last generation that won its match, or 0.
    pub fn best_generation(&self) -> u32 {
        self.entries.iter().rfind(|entry| entry.kept).map_or(0, |entry| entry.generation)
    }

    /// The positions learned from and the place in the schedule, by the last entry that says.
    pub fn positions_and_place(&self) -> (u64, u64) {
        let of = |entry: &LogEntry| Some((entry.positions?, entry.place.or(entry.positions)?));
        self.entries.iter().rev().find_map(of).unwrap_or_default()
    }

    pub fn add(&mut self, figures: &Figures) {
        let entry = serde_json::to_value(figures).and_then(serde_json::from_value);
        self.entries.push(entry.expect("the figures hold all that an entry needs"));
    }

    /// Stands in for lost entries, of which only the last one's promotion is known.
    pub fn fill_up_to_promotion(&mut self, promoted: u32) {
        let entry = |generation| LogEntry {
            generation,
            kept: generation == promoted,
            others: Map::from_iter([("match".to_owned(), "unknown".into())]),
            ..LogEntry::default()
        };
        self.entries.extend((self.generations() + 1..=promoted).map(entry));
    }

    /// One for each generation. Entries without figures count as no time and no gain.
    pub fn milestones(&self) -> Vec<Milestone> {
        let advance = |total: &mut Milestone, entry: &LogEntry| {
            total.seconds += entry.seconds.unwrap_or(0.0);
            total.elo += entry.elo.filter(|_| entry.kept).unwrap_or(0.0);
            Some(*total)
        };
        self.entries.iter().scan(Milestone::default(), advance).collect()
    }
}
