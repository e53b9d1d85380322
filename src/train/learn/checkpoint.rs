//! All that the stream goes on from, and its file, whose layout `docs/formats.md` gives.

use std::{io, path::Path};

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::intake::Ledger;
use crate::{
    eval::Shape,
    io::files,
    train::trainer::{Model, Optimiser},
};

const MAGIC: &[u8; 8] = b"ROKADECP";
const VERSION: u32 = 2;
/// The version, the four numbers of the shape, the bytes of the progress and the optimiser's steps.
const HEADER_NUMBERS: usize = 7;
/// The largest shape needs about 140 MB.
const MAX_FILE_BYTES: u64 = 512 << 20;

/// Float weights with the optimiser's state, neither of which a network file holds.
pub struct Checkpoint {
    pub model: Model,
    pub optimiser: Optimiser,
    /// Of the model over the last steps. It has less of the labels' noise, and so plays the games.
    pub average: Model,
}

/// How far a run has come.
#[derive(Default, Serialize, Deserialize)]
pub struct RunProgress {
    /// The place in the schedule at which the folder began.
    pub begun_at: u64,
    /// The positions that have been learned from in the folder.
    pub learned: u64,
    /// The generation at work, and how many had been learned from before it.
    pub generation: u32,
    pub learned_before: u64,
    pub ledger: Ledger,
}

impl RunProgress {
    pub fn place(&self) -> u64 {
        self.begun_at.saturating_add(self.learned)
    }

    /// The place at which the generation at work began.
    pub fn generation_start(&self) -> u64 {
        self.begun_at.saturating_add(self.learned_before)
    }
}

impl Checkpoint {
    pub fn new(model: Model) -> Self {
        Self { optimiser: Optimiser::new(model.shape), average: model.clone(), model }
    }

    /// The optimiser starts anew.
    ///
    /// # Panics
    /// If `shape` is smaller in any way.
    pub fn grow(&mut self, shape: Shape, random: &Rng) {
        // Both get the same new weights.
        let grown = |model: &Model| model.grown(shape, &mut random.clone()).expect("it is larger");
        let (model, average) = (grown(&self.model), grown(&self.average));
        *self = Self { model, optimiser: Optimiser::new(shape), average };
    }

    pub fn to_bytes(&self, progress: &RunProgress) -> Vec<u8> {
        let progress = serde_json::to_vec(progress).expect("it holds only numbers");
        let shape = self.model.shape.to_numbers();
        let header = [&[VERSION][..], &shape, &[progress.len() as u32, self.optimiser.steps]];
        let values =
            self.model.columns().chain(self.optimiser.columns()).chain(self.average.columns());
        let mut bytes = MAGIC.to_vec();
        for numbers in header.into_iter().chain(values) {
            bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        }
        bytes.extend(progress);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Version 1 has no progress.
    pub fn load(path: &Path) -> io::Result<(Self, Option<RunProgress>)> {
        Self::from_bytes(&files::read_limited(path, MAX_FILE_BYTES)?).ok_or_else(|| {
            io::Error::new(io::ErrorKind::InvalidData, "it is damaged, or of a later version")
        })
    }

    fn from_bytes(bytes: &[u8]) -> Option<(Self, Option<RunProgress>)> {
        let (content, checksum) = bytes.split_last_chunk()?;
        if crc32fast::hash(content).to_le_bytes() != *checksum {
            return None;
        }
        let (mut rest, mut header) = (content.strip_prefix(MAGIC)?, [0; HEADER_NUMBERS]);
        read_numbers(&mut rest, &mut header)?;
        let [version, shape @ .., progress_bytes, steps] = header;
        let mut checkpoint = Self::new(Model::zeroed(Shape::from_numbers(shape).ok()?));
        checkpoint.optimiser.steps = steps;
        match version {
            1 => checkpoint.read_version_1(rest).map(|()| (checkpoint, None)),
            VERSION => {
                let Self { model, optimiser, average } = &mut checkpoint;
                (model.columns_mut().chain(optimiser.columns_mut()).chain(average.columns_mut()))
                    .try_for_each(|column| read_numbers(&mut rest, column))?;
                let progress = serde_json::from_slice(rest).ok()?;
                (rest.len() == progress_bytes as usize).then_some((checkpoint, Some(progress)))
            }
            _ => None,
        }
    }

    /// It has no average, and every column has as many rows as the first, some of them unused.
    fn read_version_1(&mut self, mut rest: &[u8]) -> Option<()> {
        let lengths: Vec<_> = self.model.columns().map(<[u32]>::len).collect();
        for column in self.model.columns_mut() {
            read_numbers(&mut rest, column)?;
            read_numbers(&mut rest, &mut vec![0; lengths[0] - column.len()])?;
        }
        for (column, length) in self.optimiser.columns_mut().zip(&lengths) {
            // A weight has two moments.
            let (own, common) = column.split_at_mut(2 * length);
            read_numbers(&mut rest, own)?;
            read_numbers(&mut rest, &mut vec![0; 2 * (lengths[0] - length)])?;
            read_numbers(&mut rest, common)?;
        }
        self.average = self.model.clone();
        rest.is_empty().then_some(())
    }
}

fn read_numbers(bytes: &mut &[u8], numbers: &mut [u32]) -> Option<()> {
    let source = bytes.split_off(..size_of_val(numbers))?;
    for (number, bytes) in numbers.iter_mut().zip(source.as_chunks().0) {
        *number = u32::from_le_bytes(*bytes);
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checkpoint_reads_back_and_any_damage_is_noticed() {
        let (shape, mut random) = (Shape::new(96, 4, 2).with_attack_inputs(), Rng::with_seed(1));
        let mut checkpoint = Checkpoint::new(Model::random(shape, &mut random));
        checkpoint.average = Model::random(shape, &mut random);
        checkpoint.optimiser.steps = 7;
        checkpoint.optimiser.columns_mut().for_each(|column| column.fill_with(|| random.u32(..)));
        let mut bytes = checkpoint.to_bytes(&RunProgress { learned: 5, ..RunProgress::default() });

        let (loaded, progress) = Checkpoint::from_bytes(&bytes).unwrap();
        assert!(loaded.to_bytes(&progress.unwrap()) == bytes);
        assert!(Checkpoint::from_bytes(&bytes[..bytes.len() - 4]).is_none());
        bytes[100] ^= 1;
        assert!(Checkpoint::from_bytes(&bytes).is_none());
    }

    #[test]
    fn version_1_gives_the_weights_and_moments_that_it_was_written_with() {
        let packed = include_bytes!("../../../tests/fixtures/f1c3bd3/learn.tar.bz2");
        let folder = tempfile::tempdir().unwrap();
        tar::Archive::new(bzip2::read::BzDecoder::new(&packed[..])).unpack(&folder).unwrap();
        let path = |name| folder.path().join("learn").join(name);
        let (checkpoint, progress) = Checkpoint::load(&path("checkpoint")).unwrap();
        let network = crate::eval::Network::load(&path("n2.nnue")).unwrap();
        assert!(progress.is_none() && checkpoint.average.quantise(network.chances()) == network);
        // In every column, the hidden biases have had gradients of either sign.
        for column in checkpoint.optimiser.columns() {
            let (means, squares) = column.as_chunks::<64>().0[768].split_at(32);
            assert!(means.iter().any(|&bits| f32::from_bits(bits) < -1e-9));
            assert!(squares.iter().all(|&bits| f32::from_bits(bits) > 0.0));
        }
    }
}
