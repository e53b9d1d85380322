//! What a thread keeps from one search to the next.

use std::io;

use bytemuck::{Pod, Zeroable};

use super::{correction::Corrections, principal_variation::PvTable};
use crate::{
    chess::Board,
    cpu::huge_pages::HugeBox,
    eval::{Evaluation, Evaluator},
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
    pub(super) spare_boards: SpareBoards,
}

impl Memory {
    /// Fails if the system has no memory to give.
    pub fn new(evaluation: &Evaluation) -> io::Result<Self> {
        Ok(Self {
            histories: HugeBox::zeroed()?,
            evaluator: Evaluator::new(evaluation),
            pv: PvTable::default(),
            spare_boards: SpareBoards::default(),
        })
    }

    pub fn set_evaluation(&mut self, evaluation: &Evaluation) {
        self.evaluator = Evaluator::new(evaluation);
    }

    pub fn forget(&mut self) {
        bytemuck::write_zeroes(&mut *self.histories);
    }
}

/// Boards to make moves on. A new one would have to be filled first, only to be overwritten.
#[derive(Default)]
#[expect(clippy::vec_box, reason = "they are handed out without being moved")]
pub(super) struct SpareBoards(Vec<Box<Board>>);

impl SpareBoards {
    #[inline(always)]
    pub fn take(&mut self) -> Box<Board> {
        self.0.pop().unwrap_or_else(|| {
            std::hint::cold_path();
            Box::new(Board::start())
        })
    }

    #[inline(always)]
    pub fn give_back(&mut self, board: Box<Board>) {
        self.0.push(board);
    }
}
