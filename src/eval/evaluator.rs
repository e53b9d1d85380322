//! Material plus the positional term, following a line of moves.

use std::sync::Arc;

use super::{
    Network, PieceValues, VectorPath,
    nnue::{Cpu, CpuTask, accumulator::Accumulators},
};
use crate::chess::{Board, Change, Placement};

/// What positions are judged by.
#[derive(Clone)]
pub struct Evaluation {
    pub piece_values: PieceValues,
    /// Without one, the evaluation is material alone.
    pub network: Option<Arc<Network>>,
    pub vector_path: VectorPath,
}

impl Evaluation {
    /// Schoolbook material and the given network.
    pub fn with_network(network: Option<Arc<Network>>) -> Self {
        Self { piece_values: PieceValues::SCHOOLBOOK, network, vector_path: VectorPath::best() }
    }

    /// The material and positional terms of one position, in centipawns from White's side.
    pub fn terms(&self, board: &Board) -> (i32, i32) {
        let (sign, material) = (board.turn().sign(), self.piece_values.balance(board));
        (sign * material, sign * (Evaluator::new(self).score_afresh(board) - material))
    }
}

/// The counts of one position of the line.
#[derive(Clone, Copy, Default)]
struct Counts {
    white_material_lead: i32,
    piece_count: usize,
}

/// Scores the last position of a line that grows and shrinks a move at a time.
pub struct Evaluator {
    piece_values: PieceValues,
    vector_path: VectorPath,
    counts: Counts,
    earlier_counts: Vec<Counts>,
    pub(super) accumulators: Option<Accumulators>,
}

impl Evaluator {
    pub fn new(evaluation: &Evaluation) -> Self {
        Self {
            piece_values: evaluation.piece_values,
            vector_path: evaluation.vector_path,
            counts: Counts::default(),
            earlier_counts: Vec::new(),
            accumulators: evaluation.network.clone().map(Accumulators::new),
        }
    }

    /// Starts a new line at `board`.
    pub fn reset(&mut self, cpu: impl Cpu, board: &Board) {
        let white_material_lead = board.turn().sign() * self.piece_values.balance(board);
        self.counts = Counts { white_material_lead, piece_count: board.piece_count() };
        self.earlier_counts.clear();
        if let Some(accumulators) = &mut self.accumulators {
            cpu.run(
                #[inline(always)]
                || accumulators.reset(cpu, board),
            );
        }
    }

    /// Extends the line to `board`, to which `change` has led.
    #[inline(always)]
    pub fn push(&mut self, cpu: impl Cpu, change: Change, board: &Board) {
        self.earlier_counts.push(self.counts);
        let worth =
            |(piece, _): Placement| piece.colour().sign() * self.piece_values.of(piece.role());
        match change {
            Change::Step { from, to } if from.0 != to.0 => {
                self.counts.white_material_lead += worth(to) - worth(from);
            }
            Change::Capture { from, to, victim } => {
                self.counts.white_material_lead += worth(to) - worth(from) - worth(victim);
                self.counts.piece_count -= 1;
            }
            Change::Step { .. } | Change::Castling { .. } => {}
        }
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.push(cpu, change, board);
        }
    }

    /// Takes back the last [`Self::push`].
    #[inline(always)]
    pub fn pop(&mut self) {
        self.counts = self.earlier_counts.pop().unwrap_or_default();
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.pop();
        }
    }

    /// The number of pieces in the last position.
    pub fn piece_count(&self) -> usize {
        self.counts.piece_count
    }

    /// Starts a new line at `board`, and scores it.
    pub fn score_afresh(&mut self, board: &Board) -> i32 {
        self.vector_path.run(FreshScore(self, board))
    }

    /// Centipawns for the side to move on `board`, the last position of the line.
    #[inline(always)]
    pub fn score(&mut self, cpu: impl Cpu, board: &Board) -> i32 {
        let material = board.turn().sign() * self.counts.white_material_lead;
        let Some(accumulators) = &mut self.accumulators else { return material };
        material + accumulators.score(cpu, board, self.counts.piece_count)
    }
}

struct FreshScore<'a>(&'a mut Evaluator, &'a Board);

impl CpuTask for FreshScore<'_> {
    type Output = i32;

    fn run_on(self, cpu: impl Cpu) -> i32 {
        let Self(evaluator, board) = self;
        evaluator.reset(cpu, board);
        cpu.run(
            #[inline(always)]
            || evaluator.score(cpu, board),
        )
    }
}
