//! What a thread keeps from one search to the next.

use bytemuck::allocation::try_zeroed_box;

use super::{correction::Corrections, principal_variation::PvTable};
use crate::{
    eval::{Evaluation, Evaluator},
    search::ordering::History,
};

/// Parts of this change at every node, so no two threads' may share a cache line.
#[repr(align(128))]
pub struct Memory {
    pub(super) history: Box<History>,
    pub(super) corrections: Box<Corrections>,
    pub(super) evaluator: Evaluator,
    pub(super) pv: PvTable,
}

impl Memory {
    /// None if the system has no memory to give.
    pub fn new(evaluation: &Evaluation) -> Option<Self> {
        Some(Self {
            history: try_zeroed_box().ok()?,
            corrections: try_zeroed_box().ok()?,
            evaluator: Evaluator::new(evaluation),
            pv: PvTable::default(),
        })
    }

    pub fn set_evaluation(&mut self, evaluation: &Evaluation) {
        self.evaluator = Evaluator::new(evaluation);
    }

    pub fn forget(&mut self) {
        bytemuck::write_zeroes(&mut *self.history);
        bytemuck::write_zeroes(&mut *self.corrections);
    }
}
