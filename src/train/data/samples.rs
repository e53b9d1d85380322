//! Positions as the trainer sees them: the network's inputs and a target.
//!
//! They come in runs of neighbours from one game. Only a run's first position lists all its pieces,
//! and each later one just what has changed, which saves the trainer most of its work.

use std::{io, ops::Range};

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use crate::{
    chess::{Board, Change, Colour, Placement},
    cpu,
    eval::{CENTIPAWNS_PER_UNIT, Shape, View, for_each_attack_input},
};

/// More than samples have on average, in both views together.
const USUAL_INPUTS: usize = 48;

/// After more plies without a sample, listing all pieces is about as cheap as listing the changes.
pub(super) const MAX_GAP_PLIES: usize = 8;

/// A move puts on and takes off at most two pieces.
type Placements = ArrayVec<Placement, { 2 * MAX_GAP_PLIES }>;

/// The centipawns that stand for one unit of log-odds. They set the scale of the whole evaluation: with
/// more, deep games would make a pawn worth over twice its 100, and the network outweigh the material.
const SIGMOID_SCALE: f32 = 170.0;
/// What one unit of the network's output is worth.
pub const LOG_ODDS_PER_UNIT: f32 = CENTIPAWNS_PER_UNIT as f32 / SIGMOID_SCALE;

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The points that a score promises.
pub fn expected_points(centipawns: i32) -> f32 {
    sigmoid(log_odds(centipawns))
}

fn log_odds(centipawns: i32) -> f32 {
    centipawns as f32 / SIGMOID_SCALE
}

/// What the network should learn of a position, from the mover's side:
/// `expected_points(material + network)` should come to `target`.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Label {
    pub material: i32,
    pub target: f32,
    /// The error beyond which the loss is linear.
    pub huber_delta: f32,
}

#[derive(Clone, Copy)]
pub struct Sample {
    first_input: u32,
    /// The lengths of the lists in [`Inputs`].
    input_counts: [u8; 3],
    pub mover: Colour,
    pub output_bucket: u8,
    /// In log-odds.
    pub material: f32,
    pub target: f32,
    pub huber_delta: f32,
}

/// How a sample differs from the one before it in its run. A pair is one piece on one square, in
/// White's view and in Black's.
pub struct Inputs<'a> {
    pub on: &'a [[u16; 2]],
    pub off: &'a [[u16; 2]],
    /// The rows of this sample's attack inputs, for the mover's view.
    pub attacks: &'a [u16],
}

/// Where a run's samples and their inputs lie.
#[derive(Clone)]
pub struct Run {
    samples: Range<u32>,
    inputs: Range<u32>,
    /// White's and Black's.
    pub king_buckets: [u8; 2],
}

impl Run {
    #[inline(always)]
    pub fn samples(&self) -> Range<usize> {
        self.samples.start as usize..self.samples.end as usize
    }
}

/// Samples for one shape of network. The runs only point to them, and so are cheap to shuffle.
pub struct Samples {
    shape: Shape,
    pub runs: Vec<Run>,
    pub list: Vec<Sample>,
    inputs: Vec<u16>,
    last_views: [View; 2],
}

impl Samples {
    pub fn new(shape: Shape) -> Self {
        let (runs, list, inputs, last_views) = Default::default();
        Self { shape, runs, list, inputs, last_views }
    }

    /// Finds out now whether so many fit in memory.
    pub fn reserve(&mut self, count: usize) -> io::Result<()> {
        self.runs.try_reserve_exact(count)?;
        self.list.try_reserve_exact(count)?;
        Ok(self.inputs.try_reserve_exact(count * USUAL_INPUTS)?)
    }

    pub fn clear(&mut self) {
        self.runs.clear();
        self.list.clear();
        self.inputs.clear();
    }

    /// Adds a position. With the `changes` that lead to it from the last one added, it goes into the
    /// same run, unless a king's move has changed a view.
    #[inline(always)]
    pub fn push(
        &mut self,
        simd: impl Simd,
        board: &Board,
        changes: Option<&[Change]>,
        label: Label,
    ) {
        let views = Colour::ALL.map(|side| self.shape.view(side, board.king(side)));
        let changes = changes.filter(|_| views == self.last_views);
        self.last_views = views;
        let first_input = self.inputs.len();
        let mut add =
            |placement| self.inputs.extend(views.map(|view| view.input(placement) as u16));
        let (on, off) = if let Some(changes) = changes {
            let (on, off) = net_changes(changes);
            (on.into_iter().map(&mut add).count(), off.into_iter().map(add).count())
        } else {
            (board.pieces().map(|(square, piece)| add((piece, square))).count(), 0)
        };
        let first_attack = self.inputs.len();
        if self.shape.attack_views > 0 {
            let shape = self.shape;
            for_each_attack_input(
                simd,
                board,
                #[inline(always)]
                |input| self.inputs.push(shape.attack_row(input) as u16),
            );
        }

        let (sample, first_input) = (self.list.len() as u32, first_input as u32);
        let (samples_end, inputs_end) = (sample + 1, self.inputs.len() as u32);
        match self.runs.last_mut().filter(|_| changes.is_some()) {
            Some(run) => (run.samples.end, run.inputs.end) = (samples_end, inputs_end),
            None => self.runs.push(Run {
                samples: sample..samples_end,
                inputs: first_input..inputs_end,
                king_buckets: views.map(|view| view.king_bucket() as u8),
            }),
        }
        self.list.push(Sample {
            first_input,
            input_counts: [on, off, self.inputs.len() - first_attack].map(|count| count as u8),
            mover: board.turn(),
            output_bucket: self.shape.output_bucket(board.piece_count()) as u8,
            material: log_odds(label.material),
            target: label.target,
            huber_delta: label.huber_delta,
        });
    }

    /// Adds a copy of one of `source`'s runs.
    #[inline(always)]
    pub fn copy_run(&mut self, source: &Self, run: &Run) {
        let (first_sample, first_input) = (self.list.len() as u32, self.inputs.len() as u32);
        self.list.extend(source.list[run.samples()].iter().map(|sample| Sample {
            first_input: sample.first_input - run.inputs.start + first_input,
            ..*sample
        }));
        self.inputs
            .extend_from_slice(&source.inputs[run.inputs.start as usize..run.inputs.end as usize]);
        self.runs.push(Run {
            samples: first_sample..self.list.len() as u32,
            inputs: first_input..self.inputs.len() as u32,
            king_buckets: run.king_buckets,
        });
    }

    /// Starts loading a run that will soon be copied.
    #[inline(always)]
    pub fn prefetch(&self, run: &Run) {
        cpu::prefetch(&self.list[run.samples.start as usize]);
        cpu::prefetch(&self.inputs[run.inputs.start as usize]);
    }

    #[inline(always)]
    pub fn inputs_of(&self, sample: &Sample) -> Inputs<'_> {
        let [on, off, attacks] = sample.input_counts.map(usize::from);
        let inputs = &self.inputs[sample.first_input as usize..][..2 * (on + off) + attacks];
        let (pairs, attacks) = inputs.split_at(2 * (on + off));
        let (on, off) = pairs.as_chunks().0.split_at(on);
        Inputs { on, off, attacks }
    }

    /// Those of all samples, one after another.
    pub fn all_inputs(&self) -> &[u16] {
        &self.inputs
    }
}

/// The pieces that are put on and taken off in all. In an exchange, many are both.
#[inline(always)]
fn net_changes(changes: &[Change]) -> (Placements, Placements) {
    let (mut on, mut off) = (Placements::new(), Placements::new());
    for change in changes {
        for departure in change.departures() {
            match on.iter().position(|&arrival| arrival == departure) {
                Some(index) => _ = on.swap_remove(index),
                None => off.push(departure),
            }
        }
        on.extend(change.arrivals());
    }
    (on, off)
}
