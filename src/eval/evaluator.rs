//! Material plus the positional term, following a line of moves.

use std::sync::Arc;

use fearless_simd::dispatch;

use super::{
    Network, PieceValues, VectorPath,
    nnue::{
        accumulator::Accumulators,
        kernels::{Plain, Vector},
    },
};
use crate::chess::{Board, Move, Role};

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
        let mut evaluator = Evaluator::new(self);
        evaluator.reset(board);
        let sign = board.turn().sign();
        (sign * self.piece_values.balance(board), sign * evaluator.positional(board))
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
    pub fn reset(&mut self, board: &Board) {
        let white_material_lead = board.turn().sign() * self.piece_values.balance(board);
        self.counts = Counts { white_material_lead, piece_count: board.piece_count() };
        self.earlier_counts.clear();
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.reset(board);
        }
    }

    /// Extends the line by a move that is about to be made on `board`.
    #[inline]
    pub fn push(&mut self, board: &Board, chess_move: Move) {
        self.earlier_counts.push(self.counts);
        let (values, sign) = (&self.piece_values, board.turn().sign());
        if let Some(victim) = board.victim(chess_move) {
            self.counts.white_material_lead += sign * values.of(victim);
            self.counts.piece_count -= 1;
        }
        if let Some(role) = chess_move.promotion() {
            self.counts.white_material_lead += sign * (values.of(role) - values.of(Role::Pawn));
        }
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.push(board, chess_move);
        }
    }

    /// Takes back the last [`Self::push`].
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

    /// Centipawns for the side to move on `board`, the last position of the line.
    pub fn score(&mut self, board: &Board) -> i32 {
        board.turn().sign() * self.counts.white_material_lead + self.positional(board)
    }

    fn positional(&mut self, board: &Board) -> i32 {
        let Some(accumulators) = &mut self.accumulators else { return 0 };
        let piece_count = self.counts.piece_count;
        match self.vector_path {
            VectorPath::Plain => accumulators.score(Plain, board, piece_count),
            VectorPath::Vector(level) => {
                dispatch!(level, simd => accumulators.score(Vector(simd), board, piece_count))
            }
        }
    }
}
