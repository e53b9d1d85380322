//! Correcting the cheap games' bias in a generation's network, by one pass over recent trunks.
//!
//! Trunks are searched, and so know better than their branches, but are only a hundredth of the
//! positions. One pass over them alone mends the few broad faults that a weak player teaches, and is
//! too short to undo the detail that only the many branches can.

use fastrand::Rng;
use rayon::ThreadPool;

use super::{
    events::LearnError,
    folder::{Folder, OwnGames},
};
use crate::{
    lookup::Tablebases,
    train::{
        data::{DataSet, Labelling},
        trainer::{Hyperparameters, Loss, Model, Optimiser, Trainer, cosine_decay},
    },
};

const LEARNING_RATE: f32 = 0.0001;
const BATCH_SIZE: usize = 8192;
const WEIGHT_DECAY: f32 = 0.01;
/// A short search's score is mostly the network's own opinion. What follows in the game is news.
const LABELLING: Labelling =
    Labelling { wdl_weight: 0.1, lambda: 0.9, huber_delta: 0.3, tables: None };

pub struct Correction<'a> {
    /// No older generation's trunks are read once there are so many positions.
    pub enough_positions: u64,
    pub tables: Option<&'a Tablebases>,
}

impl Correction<'_> {
    pub fn newest_trunks(&self, folder: &Folder, generation: u32) -> Result<DataSet, LearnError> {
        let (mut trunks, mut positions, mut has_room) = (DataSet::default(), 0, true);
        for generation in (1..=generation).rev() {
            folder.read_own_games(OwnGames::Trunks(generation), |trunk| {
                has_room &= trunks.add(trunk).is_ok();
                positions += trunk.moves.len() as u64;
            });
            if positions >= self.enough_positions {
                break;
            }
        }
        has_room.then_some(trunks).ok_or(LearnError::OutOfMemory)
    }

    /// `report` hears what share is done.
    pub fn apply(
        &self,
        model: &mut Model,
        trunks: &DataSet,
        workers: &ThreadPool,
        random: &mut Rng,
        report: impl Fn(f32) + Sync,
    ) -> Result<Loss, LearnError> {
        let hyperparameters = Hyperparameters {
            batch_size: BATCH_SIZE,
            weight_decay: WEIGHT_DECAY,
            labelling: Labelling { tables: self.tables, ..LABELLING },
            anchor: None,
        };
        let mut trainer = Trainer::new(model.shape, workers).map_err(LearnError::Start)?;
        let optimiser = &mut Optimiser::new(model.shape);
        let games = (trunks.training.games().collect(), trunks.training.quiet_positions);
        let rate = |done| {
            report(done);
            LEARNING_RATE * cosine_decay(done)
        };
        let loss = trainer.train((model, optimiser), games, hyperparameters, random, rate);
        loss.map_err(|_| LearnError::OutOfMemory)
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, sync::Mutex};

    use super::*;
    use crate::{
        chess::{START_FEN, tests::game},
        train::{
            data::{GameKind, GameRecord},
            learn::{LearnEvent, copies::Copies},
        },
    };

    /// Stores a trunk of one position.
    fn store(folder: &Folder, generation: u32, first_move: &str) {
        let game = game(START_FEN, first_move);
        let moves = vec![(game.moves()[0], generation as i16)];
        let trunk = GameRecord { start: *game.start(), moves, winner: None, kind: GameKind::Trunk };
        Copies::open(folder, OwnGames::Trunks(generation)).unwrap().add(&trunk).unwrap();
    }

    /// The generation of each trunk that a correction on three positions reads.
    fn generations_read(folder: &Folder, generation: u32) -> Vec<i16> {
        let correction = Correction { enough_positions: 3, tables: None };
        let trunks = correction.newest_trunks(folder, generation).unwrap();
        let games = trunks.training.games().chain(trunks.validation.games());
        let mut generations: Vec<_> = games.map(|game| game.unpack().moves[0].1).collect();
        generations.sort_unstable();
        generations
    }

    #[test]
    fn the_newest_trunks_are_read_each_once_and_a_missing_generation_is_passed_over() {
        let root = tempfile::tempdir().unwrap();
        let folder = Folder::open(root.path(), &|_| {}).unwrap();
        for (generation, first_move) in
            [(1, "a2a4"), (2, "b2b4"), (4, "c2c4"), (4, "d2d4"), (4, "c2c4"), (5, "e2e4")]
        {
            store(&folder, generation, first_move);
        }
        assert_eq!(generations_read(&folder, 4), [2, 4, 4]);
    }

    #[test]
    fn a_damaged_file_is_named_and_may_be_deleted() {
        let (root, warnings) = (tempfile::tempdir().unwrap(), Mutex::new(Vec::new()));
        let listener = |event: LearnEvent| {
            if let LearnEvent::Warning(text) = event {
                warnings.lock().unwrap().push(text);
            }
        };
        let folder = Folder::open(root.path(), &listener).unwrap();
        let damaged = root.path().join("g1.trunks");
        fs::write(&damaged, [u8::MAX; 100]).unwrap();
        store(&folder, 1, "e2e4");
        assert_eq!(generations_read(&folder, 1), [1]);
        assert!(warnings.lock().unwrap()[0].contains("g1.trunks: game 1, at byte 0, is damaged"));

        fs::remove_file(damaged).unwrap();
        assert_eq!(generations_read(&folder, 1), [1]);
    }
}
