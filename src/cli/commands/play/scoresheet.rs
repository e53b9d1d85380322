//! The record of the game, and the file that is kept up to date with it.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::SystemTime,
};

use clap::ValueEnum;

use crate::{
    chess::{
        Colour, Game,
        notation::{
            Letters,
            pgn::{GameResult, Record, Variation},
        },
    },
    cli::{
        configuration::warn,
        failure::{CliResult, Failure},
        pgn_file,
    },
    engine::ENGINE_NAME,
    io::files,
    search::ELO_RANGE,
    words::{Words, text},
};

/// Tags that keep how the game is played, for when it is resumed.
const COACH_TAG: &str = "Coach";
const NOTATION_TAG: &str = "Notation";

pub struct Scoresheet {
    pub record: Record,
    pub human: Colour,
    pub elo: u32,
    pub path: Option<PathBuf>,
}

impl Scoresheet {
    pub fn new(game: &Game, human: Colour, elo: u32) -> Self {
        let engine = name_at_level(elo);
        let players = Colour::ALL.map(|side| if side == human { "Player" } else { &engine });
        Self { record: Record::new(game, players, SystemTime::now()), human, elo, path: None }
    }

    /// Saves the game in a new file, now and from now on.
    pub fn move_to(&mut self, path: &Path, words: Words) -> CliResult {
        pgn_file::check_new(path, words)?;
        files::create(path, self.record.to_string().as_bytes())
            .map_err(|error| Failure::Failed(pgn_file::unwritable(path, &error, words)))?;
        self.path = Some(path.to_owned());
        Ok(())
    }

    /// The file will be written over, so it must be an unfinished game of ours and nothing more.
    pub fn resume(path: &Path, new_elo: Option<u32>, words: Words) -> CliResult<Self> {
        let refuse = |why| {
            pgn_file::unusable(
                path,
                &text!(words, "resume-refused", cause = text!(words, why)),
                words,
            )
        };
        files::open_regular(path)
            .map_err(|error| pgn_file::unusable(path, &words.file_error(&error), words))?;
        let (mut record, has_more) = pgn_file::read_game(path, NonZeroUsize::MIN, words)?;
        let level = |side: Colour| Some((side, level_in_name(record.player(side))?));
        let has_null_move = record.main_line.plies.iter().any(|ply| ply.chess_move.is_none());
        let ours = Colour::ALL.into_iter().find_map(level).filter(|_| !has_null_move);
        let (engine, saved_elo) = ours.ok_or_else(|| refuse("resume-not-ours"))?;
        if has_more {
            return Err(refuse("resume-several"));
        }
        if record.result != GameResult::UNKNOWN {
            return Err(refuse("resume-finished"));
        }
        if let Some(elo) = new_elo {
            record.set_tag(&engine.to_string(), &name_at_level(elo));
        }
        Ok(Self {
            record,
            human: !engine,
            elo: new_elo.unwrap_or(saved_elo),
            path: Some(path.to_owned()),
        })
    }

    pub fn is_coached(&self) -> bool {
        self.record.tag(COACH_TAG) == Some("on")
    }

    pub fn set_coached(&mut self, is_on: bool) {
        if is_on { self.record.set_tag(COACH_TAG, "on") } else { self.record.remove_tag(COACH_TAG) }
    }

    /// Notes the letters that a flag has chosen. With no flag, gives those that one chose before.
    pub fn keep_letters(&mut self, chosen: Option<Letters>) -> Option<Letters> {
        if let Some(value) = chosen.and_then(|letters| letters.to_possible_value()) {
            self.record.set_tag(NOTATION_TAG, value.get_name());
        }
        Letters::from_str(self.record.tag(NOTATION_TAG)?, true).ok()
    }

    /// Moves that still stand keep whatever the player has written about them.
    pub fn follow(&mut self, game: &Game) {
        let plies = &mut self.record.main_line.plies;
        let pairs = plies.iter().zip(game.moves());
        let kept = pairs.take_while(|&(ply, &played)| ply.chess_move == Some(played)).count();
        plies.truncate(kept);
        plies.extend(Variation::of(&game.moves()[kept..]).plies);
    }

    /// Whether the file is up to date. A full disk is no reason to end the game.
    pub fn save(&self, words: Words) -> bool {
        let Some(path) = &self.path else { return true };
        let saved = files::replace(path, self.record.to_string().as_bytes());
        saved.map_err(|error| warn(&[pgn_file::unwritable(path, &error, words)])).is_ok()
    }
}

fn name_at_level(elo: u32) -> String {
    format!("{ENGINE_NAME} (level {elo})")
}

/// Whichever version wrote the name.
fn level_in_name(name: &str) -> Option<u32> {
    let (_version, level) = name.strip_prefix("Rokade ")?.split_once("(level ")?;
    level.strip_suffix(')')?.parse().ok().filter(|elo| ELO_RANGE.contains(elo))
}
