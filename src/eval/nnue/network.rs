//! The quantised network: one hidden layer for each side's view, then one output.

use super::{
    attack_inputs::{ATTACK_INPUTS, ATTACK_WIDTH},
    kernels::{BLOCK_LANES, Block, HIDDEN_SCALE},
    shape::Shape,
};
use crate::{cpu::huge_pages::HugeSlice, eval::chances::WdlModel};

/// The integer that stands for 1.0 in an output weight.
pub const OUTPUT_SCALE: i16 = 64;
/// Keeps an activation times an output weight within 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;
/// Centipawns in one unit of the network's output.
pub const CENTIPAWNS_PER_UNIT: i32 = 300;

pub(super) const ATTACK_BLOCKS: usize = ATTACK_WIDTH / BLOCK_LANES;

/// A network's weights, a row at a time.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    blocks: &'a [Block],
    /// The blocks in a row.
    pub length: usize,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub fn get(self, index: usize) -> &'a [Block] {
        &self.blocks[index * self.length..][..self.length]
    }
}

#[derive(Clone, PartialEq)]
pub struct Network {
    shape: Shape,
    /// In the order of [`Shape::places`].
    rows: HugeSlice<Block>,
    /// In units of `1 / (HIDDEN_SCALE * OUTPUT_SCALE)`.
    output_biases: Vec<i32>,
    chances: WdlModel,
}

impl Network {
    /// # Panics
    /// If the lengths do not fit the shape.
    pub fn new(
        shape: Shape,
        weights: impl ExactSizeIterator<Item = i16>,
        output_biases: Vec<i32>,
        chances: WdlModel,
    ) -> Self {
        assert_eq!(weights.len(), shape.weight_count());
        assert_eq!(output_biases.len(), shape.output_buckets);
        let mut rows = HugeSlice::zeroed_or_abort(weights.len() / BLOCK_LANES);
        for (place, weight) in bytemuck::cast_slice_mut(&mut rows).iter_mut().zip(weights) {
            *place = weight;
        }
        Self { shape, rows, output_biases, chances }
    }

    /// What its scores mean in games.
    pub fn chances(&self) -> WdlModel {
        self.chances
    }

    #[must_use]
    pub fn with_chances(self, chances: WdlModel) -> Self {
        Self { chances, ..self }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn weights(&self) -> &[i16] {
        bytemuck::cast_slice(&self.rows)
    }

    pub fn output_biases(&self) -> &[i32] {
        &self.output_biases
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> Rows<'_> {
        Rows { blocks: &self.rows, length: self.shape.width / BLOCK_LANES }
    }

    /// The attack inputs' short rows: for each input, one for each of `VIEWS`.
    #[inline(always)]
    pub(super) fn attack_rows<const VIEWS: usize>(&self) -> &[[[Block; ATTACK_BLOCKS]; VIEWS]] {
        self.rows.as_rchunks().1.as_rchunks().1.last_chunk::<ATTACK_INPUTS>().expect("it has them")
    }

    pub(super) fn hidden_biases(&self) -> &[Block] {
        self.rows().get(self.shape.features())
    }

    /// Turns the weighted sum of squared activations into centipawns.
    pub(super) fn centipawns(&self, sum: i32, bucket: usize) -> i32 {
        let (hidden, output) = (i64::from(HIDDEN_SCALE), i64::from(OUTPUT_SCALE));
        let units = i64::from(sum) + i64::from(self.output_biases[bucket]) * hidden;
        (units * i64::from(CENTIPAWNS_PER_UNIT) / (hidden * hidden * output)) as i32
    }
}
