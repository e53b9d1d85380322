//! All that training goes on from, and its file, whose layout `docs/formats.md` gives.

use std::{io, path::Path};

use super::{model::Model, optimiser::Optimiser};
use crate::{eval::Shape, io::files};

const MAGIC: &[u8; 8] = b"ROKADECP";
const VERSION: u32 = 1;
/// The version, the four numbers of the shape, the generation and the optimiser's steps.
const HEADER_NUMBERS: usize = 7;
/// The largest shape needs about 140 MB.
const MAX_FILE_BYTES: u64 = 512 << 20;

/// Float weights with the optimiser's state, neither of which a network file holds.
pub struct Checkpoint {
    pub model: Model,
    pub(super) optimiser: Optimiser,
    /// The generation of `learn` that trained it last.
    pub generation: u32,
}

impl Checkpoint {
    pub fn new(model: Model) -> Self {
        Self { optimiser: Optimiser::new(model.shape), model, generation: 0 }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [VERSION].into_iter().chain(self.model.shape.to_numbers());
        let header = header.chain([self.generation, self.optimiser.steps]);
        let values: [&[u32]; 2] = [
            bytemuck::cast_slice(&self.model.tiles),
            bytemuck::cast_slice(&self.optimiser.moments),
        ];
        let mut bytes = MAGIC.to_vec();
        bytes
            .extend(header.chain(values.into_iter().flatten().copied()).flat_map(u32::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn load(path: &Path) -> io::Result<Self> {
        Self::from_bytes(&files::read_limited(path, MAX_FILE_BYTES)?).ok_or_else(|| {
            io::Error::new(io::ErrorKind::InvalidData, "it is damaged, or of another version")
        })
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (content, checksum) = bytes.split_last_chunk()?;
        if crc32fast::hash(content).to_le_bytes() != *checksum {
            return None;
        }
        let (numbers, _) = content.strip_prefix(MAGIC)?.as_chunks();
        let numbers: Vec<_> = numbers.iter().copied().map(u32::from_le_bytes).collect();
        let (&[VERSION, shape @ .., generation, steps], values) =
            numbers.split_first_chunk::<HEADER_NUMBERS>()?
        else {
            return None;
        };
        let mut checkpoint = Self::new(Model::zeroed(Shape::from_numbers(shape).ok()?));
        let weights: &mut [u32] = bytemuck::cast_slice_mut(&mut checkpoint.model.tiles);
        let moments: &mut [u32] = bytemuck::cast_slice_mut(&mut checkpoint.optimiser.moments);
        if values.len() != weights.len() + moments.len() {
            return None;
        }
        weights.copy_from_slice(&values[..weights.len()]);
        moments.copy_from_slice(&values[weights.len()..]);
        (checkpoint.generation, checkpoint.optimiser.steps) = (generation, steps);
        Some(checkpoint)
    }
}
