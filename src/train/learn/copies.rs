//! A file that the run copies games to, each only once however often it is brought.

use std::{collections::HashSet, path::PathBuf};

use super::{
    events::LearnError,
    folder::{Folder, OwnGames},
};
use crate::train::data::{GameRecord, GameWriter};

pub struct Copies {
    path: PathBuf,
    writer: GameWriter,
    identities: HashSet<u64>,
}

impl Copies {
    pub fn open(folder: &Folder, games: OwnGames) -> Result<Self, LearnError> {
        let mut identities = HashSet::new();
        folder.read_own_games(games, |record| {
            identities.insert(record.identity());
        });
        let (path, writer) = folder.game_writer(games)?;
        Ok(Self { path, writer, identities })
    }

    pub fn add(&mut self, record: &GameRecord) -> Result<(), LearnError> {
        if self.identities.insert(record.identity()) {
            self.writer.append(record).map_err(LearnError::unwritable(&self.path))?;
        }
        Ok(())
    }
}
