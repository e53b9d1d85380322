//! Skill levels: playing weaker the way people do: thinking less, misjudging positions and overlooking replies.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::{
    chess::{Board, Move},
    eval::PieceValues,
};

pub const ELO_RANGE: RangeInclusive<u32> = 500..=2800;

/// Elo, nodes, centipawns of misjudgement, and replies overlooked in a thousand. Levels in between
/// are interpolated. `docs/strength.md` has the calibration.
const LEVELS: [[u32; 4]; 7] = [
    [500, 40, 330, 450],
    [1000, 80, 210, 180],
    [1400, 175, 156, 90],
    [1700, 370, 114, 42],
    [2000, 3000, 32, 5],
    [2300, 18_000, 0, 0],
    [2800, 300_000, 0, 0],
];

/// Against a king with no more than pawns, anyone this far ahead knows the method.
const TECHNIQUE_LEAD: i32 = 400;
const TECHNIQUE_NODES: u64 = 50_000;

/// Counted in nodes and not in time, so that a level is the same on every machine.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Skill {
    pub soft_nodes: u64,
    misjudgement: i32,
    oversight_permille: u32,
    /// Decides what is misjudged and overlooked, consistently throughout one search.
    pub(super) seed: u64,
}

impl Skill {
    pub fn new(elo: u32, board: &Board, seed: u64) -> Self {
        let upper = LEVELS.partition_point(|level| level[0] < elo).clamp(1, LEVELS.len() - 1);
        let [low, high] = [upper - 1, upper].map(|index| LEVELS[index].map(f64::from));
        let share = ((f64::from(elo) - low[0]) / (high[0] - low[0])).clamp(0.0, 1.0);
        let between = |column: usize| low[column] + share * (high[column] - low[column]);
        // Strength grows with the logarithm of the nodes.
        let soft_nodes = (low[1] * (high[1] / low[1]).powf(share)).round() as u64;
        if !board.has_non_pawn_material(!board.turn())
            && PieceValues::SCHOOLBOOK.balance(board) >= TECHNIQUE_LEAD
        {
            let soft_nodes = soft_nodes.max(TECHNIQUE_NODES);
            return Self { soft_nodes, misjudgement: 0, oversight_permille: 0, seed };
        }
        Self {
            soft_nodes,
            misjudgement: between(2) as i32,
            oversight_permille: between(3) as u32,
            seed,
        }
    }

    /// Centipawns to add to the evaluation of a position.
    pub(super) fn misjudgement(&self, board: &Board) -> i32 {
        Rng::with_seed(self.seed ^ board.key()).i32(-self.misjudgement..=self.misjudgement)
    }

    /// Whether a move is missed. It then is missed all over the tree, as a person's blind spot is,
    /// and the further ahead it lies the likelier that is.
    pub(super) fn overlooks(&self, chess_move: Move, ply: usize) -> bool {
        let draw = Rng::with_seed(self.seed ^ u64::from(chess_move.bits())).u32(..1000);
        draw < self.oversight_permille * (1 + ply as u32) / 2
    }
}
