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
        data::{DataSet, GameRecord, Labelling},
        trainer::{Hyperparameters, Loss, Model, Optimiser, Trainer, cosine_decay},
    },
};

const LEARNING_RATE: f32 = 0.0002;
const BATCH_SIZE: usize = 8192;
const WEIGHT_DECAY: f32 = 0.01;
/// The searches' own scores teach most here. The trunks are too few to average out what follows them.
const LABELLING: Labelling =
    Labelling { wdl_weight: 0.0, lambda: 0.3, huber_delta: 0.2, tables: None };

pub struct Correction<'a> {
    /// No further generation's trunks are read once there are so many positions.
    pub positions: u64,
    pub tables: Option<&'a Tablebases>,
}

/// Finding them among the branches again would mean reading billions of positions.
pub fn store_trunks(
    folder: &Folder,
    generation: u32,
    trunks: &[GameRecord],
) -> Result<(), LearnError> {
    let (path, mut writer) = folder.game_writer(OwnGames::Trunks(generation))?;
    trunks.iter().try_for_each(|trunk| writer.append(trunk)).map_err(LearnError::unwritable(&path))
}

impl Correction<'_> {
    pub fn newest_trunks(&self, folder: &Folder, generation: u32) -> Result<DataSet, LearnError> {
        let (mut trunks, mut positions, mut has_room) = (DataSet::default(), 0, true);
        for generation in (1..=generation).rev() {
            folder.read_own_games(OwnGames::Trunks(generation), |trunk| {
                has_room &= trunks.add(trunk).is_ok();
                positions += trunk.moves.len() as u64;
            });
            if positions >= self.positions {
                break;
            }
        }
        has_room.then_some(trunks).ok_or(LearnError::OutOfMemory)
    }

    pub fn apply(
        &self,
        model: &mut Model,
        trunks: &DataSet,
        workers: &ThreadPool,
        random: &mut Rng,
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
        let rate = |done| LEARNING_RATE * cosine_decay(done);
        let loss = trainer.train((model, optimiser), games, hyperparameters, random, rate);
        loss.map_err(|_| LearnError::OutOfMemory)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        chess::{START_FEN, tests::game},
        train::data::GameKind,
    };

    #[test]
    fn only_the_newest_generations_are_read_and_a_missing_one_is_passed_over() {
        let root = tempfile::tempdir().unwrap();
        let folder = Folder::open(root.path(), &|_| {}).unwrap();
        let game = game(START_FEN, "e2e4");
        for generation in [1, 2, 4, 4, 5] {
            let moves = vec![(game.moves()[0], generation as i16)];
            let trunk =
                GameRecord { start: *game.start(), moves, winner: None, kind: GameKind::Trunk };
            store_trunks(&folder, generation, &[trunk]).unwrap();
        }
        let trunks = Correction { positions: 3, tables: None }.newest_trunks(&folder, 4).unwrap();
        let games = trunks.training.games().chain(trunks.validation.games());
        let mut scores: Vec<_> = games.map(|game| game.unpack().moves[0].1).collect();
        scores.sort_unstable();
        assert_eq!(scores, [2, 4, 4]);
    }
}
