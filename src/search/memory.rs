//! What a thread keeps from one search to the next.

use bytemuck::{Zeroable, allocation};

use super::{MAX_PLY, correction::Corrections, history::History};
use crate::{
    chess::Move,
    eval::{Evaluation, Evaluator},
};

#[derive(Zeroable)]
pub struct Lessons {
    pub history: History,
    pub corrections: Corrections,
}

/// Parts of this change at every node, so no two threads' may share a cache line.
#[repr(align(128))]
pub struct Memory {
    pub lessons: Box<Lessons>,
    pub evaluator: Evaluator,
    /// The best line found from each ply.
    pub variations: Vec<Vec<Move>>,
}

impl Memory {
    /// None if the system has no memory to give.
    pub fn new(evaluation: &Evaluation) -> Option<Self> {
        Some(Self {
            lessons: allocation::try_zeroed_box().ok()?,
            evaluator: Evaluator::new(evaluation),
            variations: vec![Vec::new(); MAX_PLY + 2],
        })
    }

    pub fn forget(&mut self) {
        bytemuck::write_zeroes(&mut *self.lessons);
    }
}
