//! What a thread keeps from one search to the next.

use std::io;

use bytemuck::{Pod, Zeroable};

use super::{correction::Corrections, principal_variation::PvTable};
use crate::{
    eval::{Evaluation, Evaluator},
    io::huge_pages::HugeBox,
    search::ordering::History,
};

/// Side by side, so that they share a huge page.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Histories {
    pub moves: History,
    pub corrections: Corrections,
}

/// Parts of this change at every node, so no two threads' may share a cache line.
#[repr(align(128))]
pub struct Memory {
    pub(super) histories: HugeBox<Histories>,
    pub(super) evaluator: Evaluator,
    pub(super) pv: PvTable,
}

impl Memory {
    /// Fails if the system has no memory to give.
    pub fn new(evaluation: &Evaluation) -> io::Result<Self> {
        Ok(Self {
            histories: HugeBox::zeroed()?,
            evaluator: Evaluator::new(evaluation),
            pv: PvTable::default(),
        })
    }

    pub fn set_evaluation(&mut self, evaluation: &Evaluation) {
        self.evaluator = Evaluator::new(evaluation);
    }

    pub fn forget(&mut self) {
        bytemuck::write_zeroes(&mut *self.histories);
    }
}
