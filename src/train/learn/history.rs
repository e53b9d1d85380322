//! `results.json`, the log of finished generations. It alone says which network is the best.

use std::{io, path::Path};

use serde_json::{Value, json};

use crate::{arena::Tally, eval::Network, io::files};

const MAX_FILE_BYTES: u64 = 256 << 20;

/// What a generation did. Steps that an earlier process had finished have no figures.
#[derive(Default)]
pub struct Figures {
    /// In the whole folder.
    pub positions: u64,
    pub seconds: f64,
    pub play_speed: Option<f64>,
    pub training_speed: Option<f64>,
    pub loss: Option<f64>,
    pub validation_loss: Option<f64>,
    pub tally: Tally,
    pub is_kept: bool,
}

/// The best network after a generation.
#[derive(Clone, Copy, Default)]
pub struct Milestone {
    /// Of work, since the run began.
    pub seconds: f64,
    /// The sum of the gains that the matches measured.
    pub elo: f64,
}

/// Entries stay as they were read, whatever else they hold.
#[derive(Default)]
pub struct History {
    entries: Vec<Value>,
}

impl History {
    pub fn load(path: &Path) -> io::Result<Self> {
        let entries: Vec<Value> = serde_json::from_str(&files::read_text(path, MAX_FILE_BYTES)?)?;
        let is_sound = |(entry, number): (&Value, u32)| {
            entry["generation"] == number && entry["kept"].is_boolean()
        };
        if !entries.iter().zip(1..).all(is_sound) {
            return Err(io::Error::other("it does not list the generations from 1 up"));
        }
        Ok(Self { entries })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        format!("{:#}\n", json!(self.entries)).into_bytes()
    }

    pub fn generations(&self) -> u32 {
        self.entries.len() as u32
    }

    /// The last generation that won its match, or 0.
    pub fn best_generation(&self) -> u32 {
        self.entries
            .iter()
            .rposition(|entry| entry["kept"] == true)
            .map_or(0, |index| index as u32 + 1)
    }

    /// How many the last generation had, if its entry says.
    pub fn positions(&self) -> Option<u64> {
        self.entries.last().map_or(Some(0), |entry| entry["positions"].as_u64())
    }

    pub fn add(&mut self, figures: &Figures, network: &Network) {
        let Figures { tally, .. } = figures;
        let tenths = |value: f64| (10.0 * value).round() / 10.0;
        // Short numbers read back exactly, so that old entries never change.
        let short = |loss: f64| (1e8 * loss).round() / 1e8;
        self.entries.push(json!({
            "generation": self.generations() + 1,
            "positions": figures.positions,
            "seconds": tenths(figures.seconds),
            "play_speed": figures.play_speed.map(f64::round),
            "training_speed": figures.training_speed.map(f64::round),
            "loss": figures.loss.map(short),
            "validation_loss": figures.validation_loss.map(short),
            "width": network.shape().width,
            "chance_model": network.chances().to_numbers(),
            "match": tally.to_string(),
            "games": tally.games(),
            "elo": tenths(tally.elo()),
            "error": tenths(tally.error()),
            "kept": figures.is_kept,
        }));
    }

    /// Stands in for lost entries, of which only the last one's promotion is known.
    pub fn fill_up_to_promotion(&mut self, promoted: u32) {
        let entry = |generation| json!({ "generation": generation, "match": "unknown", "kept": generation == promoted });
        self.entries.extend((self.generations() + 1..=promoted).map(entry));
    }

    /// One for each generation. Entries without figures, as `generations.py` once wrote them,
    /// count as no time and no gain.
    pub fn milestones(&self) -> Vec<Milestone> {
        let advance = |total: &mut Milestone, entry: &Value| {
            total.seconds += entry["seconds"].as_f64().unwrap_or(0.0);
            total.elo += entry["elo"].as_f64().filter(|_| entry["kept"] == true).unwrap_or(0.0);
            Some(*total)
        };
        self.entries.iter().scan(Milestone::default(), advance).collect()
    }
}
