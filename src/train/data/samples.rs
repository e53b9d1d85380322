//! The positions that are trained on, packed small enough to keep them all in memory.

use std::io::{self, Read};

use arrayvec::ArrayVec;

use super::record::Record;
use crate::{
    chess::{Board, Colour, Square},
    eval::{CENTIPAWNS_PER_UNIT, PieceValues, View},
    train::{GameFileError, GameReader},
};

/// One game in this many is held out for validation.
const VALIDATION_INTERVAL: u64 = 100;

/// A position and its labels, which are all from the mover's side.
#[derive(Clone, Copy)]
pub struct Sample {
    /// A bit for each occupied square.
    occupancy: u64,
    /// Four bits for each of those squares' pieces.
    pieces: [u8; 16],
    /// The mover's first.
    kings: [Square; 2],
    turn: Colour,
    /// 0, 1 or 2 for a loss, draw or win.
    half_points: u8,
    /// The expected points that the searches suggest, in 65535ths.
    outlook: u16,
    material: i16,
}

// 200 million of them take 6.4 GB.
const _: () = assert!(size_of::<Sample>() == 32);

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn in_units(centipawns: i16) -> f32 {
    f32::from(centipawns) / CENTIPAWNS_PER_UNIT as f32
}

/// The points that a score promises.
pub(in crate::train) fn expected_points(centipawns: i16) -> f32 {
    sigmoid(in_units(centipawns))
}

impl Sample {
    pub fn new(board: &Board, white_outlook: f32, winner: Option<Colour>) -> Self {
        let turn = board.turn();
        let outlook = if turn == Colour::White { white_outlook } else { 1.0 - white_outlook };
        let occupancy =
            board.pieces().fold(0_u64, |bits, (square, _)| bits | 1 << square.ordinal());
        let pieces = board.pieces().fold(0_u128, |bits, (square, piece)| {
            let earlier_squares = occupancy & ((1 << square.ordinal()) - 1);
            bits | (piece.index() as u128) << (4 * earlier_squares.count_ones())
        });
        Self {
            occupancy,
            pieces: pieces.to_le_bytes(),
            kings: [board.king(turn), board.king(!turn)],
            turn,
            half_points: winner.map_or(1, |winner| 2 * u8::from(winner == turn)),
            outlook: (outlook * f32::from(u16::MAX)).round() as u16,
            material: PieceValues::SCHOOLBOOK.balance(board) as i16,
        }
    }

    /// The mover's view and the opponent's.
    #[inline(always)]
    pub fn views(&self, king_buckets: usize) -> [View; 2] {
        [
            View::new(self.turn, self.kings[0], king_buckets),
            View::new(!self.turn, self.kings[1], king_buckets),
        ]
    }

    /// For each piece, its feature in each of the two views.
    #[inline(always)]
    pub fn features(&self, king_buckets: usize) -> ArrayVec<[usize; 2], 32> {
        let [own, enemy] = self.views(king_buckets);
        let (mut squares, mut pieces) = (self.occupancy, u128::from_le_bytes(self.pieces));
        let mut features = ArrayVec::new();
        while squares != 0 {
            let (piece, square) = (pieces as usize & 15, squares.trailing_zeros() as usize);
            features.push([own.feature_of(piece, square), enemy.feature_of(piece, square)]);
            squares &= squares - 1;
            pieces >>= 4;
        }
        features
    }

    /// The material balance in the network's units.
    pub fn material(&self) -> f32 {
        in_units(self.material)
    }

    /// The expected score to learn: a blend of the game's result and the searches' outlook.
    pub fn target(&self, result_weight: f32) -> f32 {
        let result = f32::from(self.half_points) / 2.0;
        result_weight * result
            + (1.0 - result_weight) * f32::from(self.outlook) / f32::from(u16::MAX)
    }
}

/// Split by whole games, since positions of one game are too alike to test each other.
#[derive(Default)]
pub struct Samples {
    pub training: Vec<Sample>,
    pub validation: Vec<Sample>,
}

impl Samples {
    /// `lookahead` is as in [`outlooks`].
    pub fn read(
        &mut self,
        reader: &mut GameReader<impl Read>,
        lookahead: f32,
    ) -> Result<(), GameFileError> {
        while let Some(record) = reader.next_game()? {
            let held_out = reader.totals.games % VALIDATION_INTERVAL == 2;
            let samples = if held_out { &mut self.validation } else { &mut self.training };
            if samples.capacity() - samples.len() < record.moves.len() {
                // Doubling would ask for far more than the largest sets need.
                let growth = record.moves.len() + samples.len() / 8;
                samples.try_reserve_exact(growth).map_err(io::Error::from)?;
            }
            add_quiet_positions(samples, &record, lookahead);
        }
        Ok(())
    }
}

/// White's expected points at each ply: that ply's score, blended with a share `lookahead` of the
/// next ply's outlook, which is TD(λ). The later searches see what a small one cannot, at no cost.
pub(in crate::train) fn outlooks(record: &Record, lookahead: f32) -> Vec<f32> {
    let mut outlook = record.winner.map_or(0.5, |winner| f32::from(winner == Colour::White));
    let mut outlooks = vec![0.0; record.moves.len()];
    for (slot, &(_, score)) in outlooks.iter_mut().zip(&record.moves).rev() {
        outlook = (1.0 - lookahead) * expected_points(score) + lookahead * outlook;
        *slot = outlook;
    }
    outlooks
}

/// The search evaluates only quiet positions, and the score of any other is about its tactics.
fn add_quiet_positions(samples: &mut Vec<Sample>, record: &Record, lookahead: f32) {
    let mut board = record.start;
    for (&(chess_move, _), outlook) in record.moves.iter().zip(outlooks(record, lookahead)) {
        if !board.in_check() && board.is_quiet(chess_move) {
            samples.push(Sample::new(&board, outlook, record.winner));
        }
        board.play(chess_move);
    }
}
