//! The network file, whose layout `docs/formats.md` gives, and the embedded copy of one.

use std::{
    io,
    path::Path,
    sync::{Arc, LazyLock},
};

use super::{
    inputs::PIECE_INPUTS,
    network::{MAX_OUTPUT_WEIGHT, Network},
    shape::{Shape, ShapeError},
};
use crate::{eval::chances::WdlModel, io::files};

const MAGIC: &[u8; 8] = b"ROKADENN";
const VERSION: u32 = 3;
const CHECKSUM_BYTES: usize = size_of::<u32>();
/// The largest shape needs 14 MB.
const MAX_FILE_BYTES: u64 = 64 << 20;

#[cfg(not(feature = "custom-network"))]
static EMBEDDED_BYTES: &[u8] = include_bytes!("default.nnue");
#[cfg(feature = "custom-network")]
static EMBEDDED_BYTES: &[u8] = include_bytes!(env!("ROKADE_NETWORK"));

static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
    let network = Network::from_bytes(EMBEDDED_BYTES);
    Arc::new(network.expect("the embedded network is a network file"))
});

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a Rokade network file")]
    NotANetwork,
    #[error("it has format version {0}, and this Rokade reads versions 1 to {VERSION}")]
    Version(u32),
    #[error("its shape cannot be used: {0}")]
    Shape(#[from] ShapeError),
    #[error("it has {found} bytes, and its shape needs {expected}")]
    Length { found: usize, expected: usize },
    #[error("its checksum does not match, so it is damaged")]
    Checksum,
    #[error("it has an output weight beyond {MAX_OUTPUT_WEIGHT} in size")]
    OutputWeight,
    #[error("its win/draw/loss model has a number out of range")]
    Chances,
}

impl Network {
    pub fn embedded() -> Arc<Self> {
        Arc::clone(&EMBEDDED)
    }

    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        Self::from_bytes(&files::read_limited(path, MAX_FILE_BYTES)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (shape, chances, body) = read_header(bytes)?;
        let (header_bytes, Shape { width, output_buckets, .. }) = (bytes.len() - body.len(), shape);
        let weight_bytes = shape.weight_count() * size_of::<i16>();
        let content_bytes = header_bytes + weight_bytes + output_buckets * size_of::<i32>();
        let expected = content_bytes + CHECKSUM_BYTES;
        if bytes.len() != expected {
            return Err(NetworkError::Length { found: bytes.len(), expected });
        }
        let (content, checksum) = bytes.split_at(content_bytes);
        if crc32fast::hash(content).to_le_bytes() != checksum {
            return Err(NetworkError::Checksum);
        }

        let (weights, biases) = content[header_bytes..].split_at(weight_bytes);
        let weights = weights.as_chunks().0.iter().copied().map(i16::from_le_bytes);
        let biases = biases.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect();
        let network = Self::new(shape, weights, biases, chances);
        let output_weights =
            &network.weights()[shape.output_row(0) * width..shape.wide_rows() * width];
        if output_weights.iter().any(|weight| weight.unsigned_abs() > MAX_OUTPUT_WEIGHT as u16) {
            return Err(NetworkError::OutputWeight);
        }
        Ok(network)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let header =
            [&[VERSION][..], &self.shape().to_numbers(), &self.chances().to_numbers()].concat();
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(self.weights().iter().flat_map(|weight| weight.to_le_bytes()));
        bytes.extend(self.output_biases().iter().flat_map(|bias| bias.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// Also gives the bytes after the header.
fn read_header(bytes: &[u8]) -> Result<(Shape, WdlModel, &[u8]), NetworkError> {
    let mut rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
    let mut next = || {
        let (number, after) = rest.split_first_chunk().ok_or(NetworkError::NotANetwork)?;
        rest = after;
        Ok::<_, NetworkError>(u32::from_le_bytes(*number))
    };
    let (shape, chances) = match next()? {
        1 => ([next()?, next()?, next()?, PIECE_INPUTS as u32], Some(WdlModel::DEFAULT)),
        2..=VERSION => (
            [next()?, next()?, next()?, next()?],
            WdlModel::from_numbers([next()?, next()?, next()?, next()?]),
        ),
        other => return Err(NetworkError::Version(other)),
    };
    let shape = Shape::from_numbers(shape)?;
    Ok((shape, chances.ok_or(NetworkError::Chances)?, rest))
}
