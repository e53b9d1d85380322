//! The record of the game, and the file that is kept up to date with it.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{
    chess::{
        Colour, Game,
        notation::pgn::{Record, Variation},
    },
    cli::{
        configuration::warn,
        failure::{CliResult, Failure},
        pgn_file,
    },
    engine::ENGINE_NAME,
    io::files,
    search::ELO_RANGE,
};

pub struct Scoresheet {
    pub record: Record,
    pub human: Colour,
    pub elo: u32,
    pub path: Option<PathBuf>,
}

impl Scoresheet {
    pub fn new(game: &Game, human: Colour, elo: u32, path: Option<&Path>) -> CliResult<Self> {
        path.map(pgn_file::create).transpose()?;
        let engine = name_at_level(elo);
        let players = Colour::ALL.map(|side| if side == human { "Player" } else { &engine });
        let record = Record::new(game, players, SystemTime::now());
        Ok(Self { record, human, elo, path: path.map(Path::to_owned) })
    }

    /// The file will be written over, so it must be an unfinished game of ours and nothing more.
    pub fn resume(path: &Path, new_elo: Option<u32>) -> CliResult<Self> {
        let refuse = |why| Failure::unusable(path, format!("{why}; --from plays on from any game"));
        files::open_regular(path).map_err(|error| Failure::unusable(path, error))?;
        let (mut record, has_more) = pgn_file::read_game(path, NonZeroUsize::MIN)?;
        let level = |side: Colour| Some((side, level_in_name(record.tag(&side.to_string())?)?));
        let has_null_move = record.main_line.plies.iter().any(|ply| ply.chess_move.is_none());
        let ours = Colour::ALL.into_iter().find_map(level).filter(|_| !has_null_move);
        let (engine, saved_elo) = ours.ok_or_else(|| refuse("it was not saved by rokade play"))?;
        if has_more {
            return Err(refuse("it holds several games"));
        }
        if record.result != "*" {
            return Err(refuse("the game is finished"));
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

    /// Moves that still stand keep whatever the player has written about them.
    pub fn follow(&mut self, game: &Game) {
        let plies = &mut self.record.main_line.plies;
        let pairs = plies.iter().zip(game.moves());
        let kept = pairs.take_while(|&(ply, &played)| ply.chess_move == Some(played)).count();
        plies.truncate(kept);
        plies.extend(Variation::of(&game.moves()[kept..]).plies);
    }

    /// Whether the file is up to date. A full disk is no reason to end the game.
    pub fn save(&self) -> bool {
        let Some(path) = &self.path else { return true };
        let saved = files::replace(path, self.record.to_string().as_bytes());
        saved.map_err(|error| warn(&[format!("cannot write {}: {error}", path.display())])).is_ok()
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
