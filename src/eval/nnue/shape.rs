//! The sizes of a network, and where each of its weights lies.

use super::{
    attack_inputs::{ATTACK_INPUTS, ATTACK_WIDTH},
    inputs::{KING_BUCKET_COUNTS, PIECE_INPUTS, View},
    kernels::BLOCK_LANES,
};
use crate::chess::{Colour, Square};

const MAX_WIDTH: usize = 2048;
const MAX_OUTPUT_BUCKETS: usize = 16;
/// With the attack inputs in no view, in the mover's, and in both.
const INPUT_COUNTS: [usize; 3] =
    [PIECE_INPUTS, PIECE_INPUTS + ATTACK_INPUTS, PIECE_INPUTS + 2 * ATTACK_INPUTS];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Shape {
    /// Hidden neurons for each side.
    pub width: usize,
    /// Sets of hidden weights, chosen by where the king stands.
    pub king_buckets: usize,
    /// Sets of output weights, chosen by the number of pieces.
    pub output_buckets: usize,
    /// The views that the attack inputs feed, each through weights of its own: none, the mover's,
    /// or the mover's and the opponent's.
    pub attack_views: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum ShapeError {
    #[error("there are {0} inputs, not one of {INPUT_COUNTS:?}")]
    Inputs(usize),
    #[error("the width is {0}, not a multiple of {BLOCK_LANES} up to {MAX_WIDTH}")]
    Width(usize),
    #[error("there are {0} king buckets, not one of {KING_BUCKET_COUNTS:?}")]
    KingBuckets(usize),
    #[error("there are {0} output buckets, not 1 to {MAX_OUTPUT_BUCKETS}")]
    OutputBuckets(usize),
    #[error("the width is {0}, and attack inputs need {ATTACK_WIDTH} or more")]
    TooNarrow(usize),
}

impl Shape {
    /// With the inputs of the pieces alone.
    pub const fn new(width: usize, king_buckets: usize, output_buckets: usize) -> Self {
        Self { width, king_buckets, output_buckets, attack_views: 0 }
    }

    /// The same with the attack inputs in both views.
    #[must_use]
    pub const fn with_attack_inputs(self) -> Self {
        Self { attack_views: 2, ..self }
    }

    /// As files hold it.
    pub fn to_numbers(self) -> [u32; 4] {
        let inputs = INPUT_COUNTS[self.attack_views];
        [self.width, self.king_buckets, self.output_buckets, inputs].map(|size| size as u32)
    }

    pub fn from_numbers(numbers: [u32; 4]) -> Result<Self, ShapeError> {
        let [width, king_buckets, output_buckets, inputs] = numbers.map(|size| size as usize);
        let attack_views = INPUT_COUNTS.iter().position(|&count| count == inputs);
        let attack_views = attack_views.ok_or(ShapeError::Inputs(inputs))?;
        Self { width, king_buckets, output_buckets, attack_views }.check()
    }

    pub fn check(self) -> Result<Self, ShapeError> {
        let Self { width, king_buckets, output_buckets, attack_views } = self;
        if !(1..=MAX_WIDTH).contains(&width) || !width.is_multiple_of(BLOCK_LANES) {
            Err(ShapeError::Width(width))
        } else if !KING_BUCKET_COUNTS.contains(&king_buckets) {
            Err(ShapeError::KingBuckets(king_buckets))
        } else if !(1..=MAX_OUTPUT_BUCKETS).contains(&output_buckets) {
            Err(ShapeError::OutputBuckets(output_buckets))
        } else if attack_views > 0 && width < ATTACK_WIDTH {
            Err(ShapeError::TooNarrow(width))
        } else {
            Ok(self)
        }
    }

    /// Whether a network of this shape can be made to judge exactly as any of `other` does.
    pub fn contains(self, other: Self) -> bool {
        self.width >= other.width
            && self.attack_views >= other.attack_views
            && self.king_buckets.is_multiple_of(other.king_buckets)
            && self.output_buckets.is_multiple_of(other.output_buckets)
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

    /// The rows of the whole width: one for each feature, one for the hidden biases, and two for
    /// each output bucket. The attack inputs' short rows follow them.
    pub fn wide_rows(self) -> usize {
        self.output_row(self.output_buckets)
    }

    /// An attack input's row for the mover's view. That for the opponent's is the next.
    pub fn attack_row(self, input: usize) -> usize {
        self.wide_rows() + input * self.attack_views
    }

    pub fn rows(self) -> usize {
        self.attack_row(ATTACK_INPUTS)
    }

    /// The number of 16-bit weights.
    pub fn weight_count(self) -> usize {
        self.wide_rows() * self.width + (self.rows() - self.wide_rows()) * ATTACK_WIDTH
    }

    /// The row and the neuron of each weight, in the order of a file.
    pub fn places(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows()).flat_map(move |row| {
            let width = if row < self.wide_rows() { self.width } else { ATTACK_WIDTH };
            (0..width).map(move |neuron| (row, neuron))
        })
    }
}
