//! The quantised network: one hidden layer for each side's view, then one output.

use super::{
    attack_inputs::{ATTACK_INPUTS, ATTACK_WIDTH},
    inputs::{KING_BUCKET_COUNTS, PIECE_INPUTS, View},
    kernels::{BLOCK_LANES, Block, HIDDEN_SCALE},
};
use crate::{
    chess::{Colour, Square},
    eval::chances::ChanceModel,
};

/// The integer that stands for 1.0 in an output weight.
pub const OUTPUT_SCALE: i16 = 64;
/// Keeps an activation times an output weight within 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;
/// Centipawns in one unit of the network's output, which is one unit of log-odds in training.
pub const CENTIPAWNS_PER_UNIT: i32 = 300;

pub(super) const ATTACK_BLOCKS: usize = ATTACK_WIDTH / BLOCK_LANES;

/// That of the embedded network.
const USUAL_WIDTH: usize = 256;
const MAX_WIDTH: usize = 2048;
const MAX_OUTPUT_BUCKETS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Shape {
    /// Hidden neurons for each side.
    pub width: usize,
    /// Sets of hidden weights, chosen by where the king stands.
    pub king_buckets: usize,
    /// Sets of output weights, chosen by the number of pieces.
    pub output_buckets: usize,
    /// None or all.
    pub attack_inputs: usize,
}

impl Shape {
    /// With the inputs of the pieces alone.
    pub const fn new(width: usize, king_buckets: usize, output_buckets: usize) -> Self {
        Self { width, king_buckets, output_buckets, attack_inputs: 0 }
    }

    /// The same with the attack map's inputs too.
    #[must_use]
    pub const fn with_attack_inputs(self) -> Self {
        Self { attack_inputs: ATTACK_INPUTS, ..self }
    }

    /// As files hold it.
    pub fn to_numbers(self) -> [u32; 4] {
        let inputs = PIECE_INPUTS + self.attack_inputs;
        [self.width, self.king_buckets, self.output_buckets, inputs].map(|size| size as u32)
    }

    pub fn from_numbers(numbers: [u32; 4]) -> Result<Self, String> {
        let [width, king_buckets, output_buckets, inputs] = numbers.map(|size| size as usize);
        let counts = [PIECE_INPUTS, PIECE_INPUTS + ATTACK_INPUTS];
        if !counts.contains(&inputs) {
            return Err(format!("there are {inputs} inputs, not one of {counts:?}"));
        }
        Self { width, king_buckets, output_buckets, attack_inputs: inputs - PIECE_INPUTS }.check()
    }

    /// # Errors
    /// Says which number is one that the engine cannot use.
    pub fn check(self) -> Result<Self, String> {
        let Self { width, king_buckets, output_buckets, attack_inputs } = self;
        if !(1..=MAX_WIDTH).contains(&width) || !width.is_multiple_of(BLOCK_LANES) {
            Err(format!("the width is {width}, not a multiple of {BLOCK_LANES} up to {MAX_WIDTH}"))
        } else if !KING_BUCKET_COUNTS.contains(&king_buckets) {
            Err(format!("there are {king_buckets} king buckets, not one of {KING_BUCKET_COUNTS:?}"))
        } else if !(1..=MAX_OUTPUT_BUCKETS).contains(&output_buckets) {
            Err(format!("there are {output_buckets} output buckets, not 1 to {MAX_OUTPUT_BUCKETS}"))
        } else if attack_inputs > 0 && width < ATTACK_WIDTH {
            Err(format!("the width is {width}, and attack inputs need {ATTACK_WIDTH} or more"))
        } else {
            Ok(self)
        }
    }

    #[inline(always)]
    pub fn view(self, side: Colour, king: Square) -> View {
        View::new(side, king, self.king_buckets)
    }

    /// The piece inputs of all king buckets together.
    pub fn features(self) -> usize {
        self.king_buckets * PIECE_INPUTS
    }

    /// The output bucket for a position of 2 to 32 pieces.
    pub fn output_bucket(self, piece_count: usize) -> usize {
        (piece_count - 1) * self.output_buckets / 32
    }

    /// The first of a bucket's two rows of output weights.
    pub fn output_row(self, bucket: usize) -> usize {
        self.features() + 1 + 2 * bucket
    }

    /// The first of the attack inputs' rows. It follows a row for each feature, one for the hidden
    /// biases, and two for each output bucket.
    pub fn attack_row(self) -> usize {
        self.output_row(self.output_buckets)
    }

    /// The number of 16-bit weights.
    pub fn weight_count(self) -> usize {
        self.attack_row() * self.width + self.attack_inputs * ATTACK_WIDTH
    }

    /// The row and the neuron of each weight, in the order of a file.
    pub fn places(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.attack_row() + self.attack_inputs).flat_map(move |row| {
            let width = if row < self.attack_row() { self.width } else { ATTACK_WIDTH };
            (0..width).map(move |neuron| (row, neuron))
        })
    }
}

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
        &self.blocks[index * self.length..(index + 1) * self.length]
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    shape: Shape,
    /// In the order of [`Shape::places`].
    rows: Vec<Block>,
    /// In units of `1 / (HIDDEN_SCALE * OUTPUT_SCALE)`.
    output_biases: Vec<i32>,
    chances: ChanceModel,
}

impl Network {
    /// # Panics
    /// If the lengths do not fit the shape.
    pub fn new(
        shape: Shape,
        weights: &[i16],
        output_biases: Vec<i32>,
        chances: ChanceModel,
    ) -> Self {
        assert_eq!(weights.len(), shape.weight_count());
        assert_eq!(output_biases.len(), shape.output_buckets);
        Self { shape, rows: bytemuck::pod_collect_to_vec(weights), output_biases, chances }
    }

    /// What its scores mean in games.
    pub fn chances(&self) -> ChanceModel {
        self.chances
    }

    #[must_use]
    pub fn with_chances(self, chances: ChanceModel) -> Self {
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

    /// Does `work` with the rows. For the usual width it is compiled once more, with no loops.
    #[inline(always)]
    pub(super) fn with_rows<T>(&self, work: impl FnOnce(Rows) -> T) -> T {
        if self.shape.width == USUAL_WIDTH {
            work(Rows { length: USUAL_WIDTH / BLOCK_LANES, ..self.rows() })
        } else {
            std::hint::cold_path();
            work(self.rows())
        }
    }

    /// The attack inputs' short rows, if it has any.
    #[inline(always)]
    pub(super) fn attack_rows(&self) -> Option<&[[Block; ATTACK_BLOCKS]; ATTACK_INPUTS]> {
        self.rows.as_rchunks().1.last_chunk().filter(|_| self.shape.attack_inputs > 0)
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
