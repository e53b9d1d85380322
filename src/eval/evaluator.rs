//! Material plus the positional term, following a line of moves.

use std::sync::Arc;

use super::{Network, PieceValues, endings, nnue::accumulator::Accumulators};
use crate::{
    chess::{Board, Change},
    cpu::{Cpu, CpuTask, VectorPath},
};

/// What positions are judged by.
#[derive(Clone)]
pub struct EvalConfig {
    pub piece_values: PieceValues,
    /// Without one, the evaluation is material alone.
    pub network: Option<Arc<Network>>,
    pub vector_path: VectorPath,
}

impl EvalConfig {
    /// Schoolbook material and the given network.
    pub fn with_network(network: Option<Arc<Network>>) -> Self {
        Self { piece_values: PieceValues::SCHOOLBOOK, network, vector_path: VectorPath::best() }
    }

    /// The material and positional terms of one position, in centipawns from White's side.
    pub fn terms(&self, board: &Board) -> (i32, i32) {
        let (sign, material) = (board.turn().sign(), self.piece_values.balance(board));
        let mut evaluator = Evaluator::new(self);
        let learned = evaluator.learned_score_afresh(board);
        (sign * material, sign * (evaluator.with_ending_rules(learned, board) - material))
    }
}

/// Scores the last position of a line that grows and shrinks a move at a time.
pub struct Evaluator {
    piece_values: PieceValues,
    vector_path: VectorPath,
    pub(super) accumulators: Option<Accumulators>,
}

impl Evaluator {
    pub fn new(evaluation: &EvalConfig) -> Self {
        Self {
            piece_values: evaluation.piece_values,
            vector_path: evaluation.vector_path,
            accumulators: evaluation.network.clone().map(Accumulators::new),
        }
    }

    /// Starts a new line at `board`.
    pub fn reset(&mut self, cpu: impl Cpu, board: &Board) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.reset(cpu, board);
        }
    }

    /// Extends the line to `board`, which `change` has led to.
    #[inline(always)]
    pub fn push(&mut self, cpu: impl Cpu, change: Change, board: &Board) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.push(cpu, change, board);
        }
    }

    /// Takes back the last [`Self::push`].
    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.pop();
        }
    }

    /// Starts a new line at `board`, and scores it without the rules for endings.
    pub fn learned_score_afresh(&mut self, board: &Board) -> i32 {
        self.vector_path.run(FreshScore(self, board))
    }

    /// Centipawns for the side to move on `board`, the last position of the line.
    #[inline(always)]
    pub fn score(&mut self, cpu: impl Cpu, board: &Board) -> i32 {
        let learned = self.learned_score(cpu, board);
        self.with_ending_rules(learned, board)
    }

    #[inline(always)]
    fn learned_score(&mut self, cpu: impl Cpu, board: &Board) -> i32 {
        let material = self.piece_values.balance(board);
        let Some(accumulators) = &mut self.accumulators else { return material };
        material + accumulators.score(cpu, board)
    }

    /// A search's score for `board`, kept to what the bitbases allow.
    #[inline(always)]
    pub fn within_known_result(&self, score: i32, board: &Board) -> i32 {
        if self.accumulators.is_some() { endings::within_known_result(score, board) } else { score }
    }

    /// Plain material stays plain.
    #[inline(always)]
    fn with_ending_rules(&self, score: i32, board: &Board) -> i32 {
        if self.accumulators.is_some() { endings::corrected(score, board) } else { score }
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
            || evaluator.learned_score(cpu, board),
        )
    }
}
