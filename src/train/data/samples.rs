//! Positions as the trainer sees them: the network's inputs and a target.

use std::io;

use crate::{
    chess::Board,
    eval::{CENTIPAWNS_PER_UNIT, Shape},
};

/// More than positions have on average, in both views together.
const USUAL_INPUTS: usize = 64;

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The points that a score promises.
pub fn expected_points(centipawns: i32) -> f32 {
    sigmoid(in_units(centipawns))
}

fn in_units(centipawns: i32) -> f32 {
    centipawns as f32 / CENTIPAWNS_PER_UNIT as f32
}

/// What the network should learn of a position, from the mover's side:
/// `expected_points(material + network)` should come to `target`.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Label {
    pub material: i32,
    pub target: f32,
}

#[derive(Clone, Copy)]
pub struct Sample {
    first_input: u32,
    /// In the mover's view and the opponent's.
    input_counts: [u8; 2],
    pub output_bucket: u8,
    /// In the network's units.
    pub material: f32,
    pub target: f32,
}

/// Samples for one shape of network. Their inputs lie apart, so that `list` is cheap to shuffle.
pub struct Samples {
    shape: Shape,
    pub list: Vec<Sample>,
    inputs: Vec<u16>,
}

impl Samples {
    pub fn new(shape: Shape) -> Self {
        Self { shape, list: Vec::new(), inputs: Vec::new() }
    }

    /// Finds out now whether so many fit in memory.
    pub fn reserve(&mut self, count: usize) -> io::Result<()> {
        self.list.try_reserve_exact(count)?;
        Ok(self.inputs.try_reserve_exact(count * USUAL_INPUTS)?)
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.inputs.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, board: &Board, label: Label) {
        let first_input = self.inputs.len() as u32;
        let mut input_counts = [0; 2];
        for (count, side) in input_counts.iter_mut().zip([board.turn(), !board.turn()]) {
            let before = self.inputs.len();
            let view = self.shape.view(side, board.king(side));
            view.active(board, |input| self.inputs.push(input as u16));
            *count = (self.inputs.len() - before) as u8;
        }
        self.list.push(Sample {
            first_input,
            input_counts,
            output_bucket: self.shape.output_bucket(board.piece_count()) as u8,
            material: in_units(label.material),
            target: label.target,
        });
    }

    /// Becomes a copy of some of `source`'s samples, with their inputs side by side.
    #[inline(always)]
    pub fn gather(&mut self, source: &Self, samples: &[Sample]) {
        self.clear();
        for sample in samples {
            let count = sample.input_counts.into_iter().map(usize::from).sum();
            self.list.push(Sample { first_input: self.inputs.len() as u32, ..*sample });
            self.inputs.extend_from_slice(&source.inputs[sample.first_input as usize..][..count]);
        }
    }

    /// The inputs that are on, in the mover's view and in the opponent's.
    #[inline(always)]
    pub fn inputs_of(&self, sample: &Sample) -> [&[u16]; 2] {
        let [own_count, enemy_count] = sample.input_counts;
        let (own, rest) = self.inputs[sample.first_input as usize..].split_at(own_count.into());
        [own, &rest[..enemy_count.into()]]
    }

    /// Those of all samples, one after another.
    pub fn all_inputs(&self) -> &[u16] {
        &self.inputs
    }
}
