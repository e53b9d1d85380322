//! Skill levels: playing weaker the way people do.
//!
//! A weak level follows a beginner's habits and takes what is hanging. It loses because it thinks
//! little and overlooks replies. It misjudges positions too, but never by as much as a piece.

mod habits;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::{
    chess::{Board, Colour, Move},
    eval::PieceValues,
};

pub const ELO_RANGE: RangeInclusive<u32> = 500..=2800;

/// Elo, nodes, centipawns of misjudgement, one-step replies overlooked in a thousand, and the weight of
/// habits in per cent. Levels in between are interpolated. `docs/strength.md` has the calibration.
const LEVELS: [[u32; 5]; 7] = [
    [500, 10, 190, 620, 130],
    [1000, 50, 110, 210, 110],
    [1400, 130, 80, 85, 90],
    [1700, 400, 60, 38, 60],
    [2000, 2600, 28, 8, 20],
    [2300, 12_000, 0, 0, 0],
    [2800, 300_000, 0, 0, 0],
];

/// The first moves are routine even to a beginner: misjudgement grows to its full size over so
/// many moves, from this share of it.
const ROUTINE_MOVES: u32 = 10;
const ROUTINE_SHARE: f64 = 0.3;
/// Habits are for the opening and the middlegame: while the opponent has this much, pawns included.
const HABIT_MATERIAL: i32 = 2200;
/// Against a king with no more than pawns, anyone this far ahead knows the method.
const TECHNIQUE_LEAD: i32 = 400;
const TECHNIQUE_NODES: u64 = 50_000;

/// Counted in nodes and not in time, so that a level is the same on every machine.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Skill {
    pub soft_nodes: u64,
    misjudgement: i32,
    oversight_permille: u32,
    habit_percent: i32,
    /// The side that plays at this level, and what its habits make of the position as it stands.
    side: Colour,
    habits_at_root: i32,
    /// Decides what is misjudged and overlooked, consistently throughout one search.
    pub(super) seed: u64,
}

impl Skill {
    pub fn new(elo: u32, board: &Board, seed: u64) -> Self {
        let upper = LEVELS.partition_point(|level| level[0] < elo).clamp(1, LEVELS.len() - 1);
        let [low, high] = [upper - 1, upper].map(|index| LEVELS[index].map(f64::from));
        let share = ((f64::from(elo) - low[0]) / (high[0] - low[0])).clamp(0.0, 1.0);
        let between = |column: usize| low[column] + share * (high[column] - low[column]);
        let side = board.turn();
        let progress = f64::from(board.move_number().min(ROUTINE_MOVES)) / f64::from(ROUTINE_MOVES);
        let has_habits = PieceValues::SCHOOLBOOK.total(board, !side) >= HABIT_MATERIAL;
        let skill = Self {
            // Strength grows with the logarithm of the nodes.
            soft_nodes: (low[1] * (high[1] / low[1]).powf(share)).round() as u64,
            misjudgement: (between(2) * (ROUTINE_SHARE + (1.0 - ROUTINE_SHARE) * progress)) as i32,
            oversight_permille: between(3) as u32,
            habit_percent: if has_habits { between(4) as i32 } else { 0 },
            side,
            habits_at_root: habits::worth(board, side),
            seed,
        };
        let is_technique = !board.has_non_pawn_material(!side)
            && PieceValues::SCHOOLBOOK.balance(board) >= TECHNIQUE_LEAD;
        if is_technique {
            let soft_nodes = skill.soft_nodes.max(TECHNIQUE_NODES);
            return Self { soft_nodes, misjudgement: 0, oversight_permille: 0, ..skill };
        }
        skill
    }

    /// Centipawns to add to the evaluation of a position, for the side to move.
    pub(super) fn misjudgement(&self, board: &Board) -> i32 {
        let whim =
            Rng::with_seed(self.seed ^ board.key()).i32(-self.misjudgement..=self.misjudgement);
        if self.habit_percent == 0 {
            return whim;
        }
        let habit =
            (habits::worth(board, self.side) - self.habits_at_root) * self.habit_percent / 100;
        whim + if board.turn() == self.side { habit } else { -habit }
    }

    /// Whether a move is missed. It then is missed all over the tree, as a person's blind spot is.
    /// That is likelier the further ahead it lies, and twice as likely if it is more than a step.
    pub(super) fn overlooks(&self, chess_move: Move, ply: usize) -> bool {
        let (from, to) = (chess_move.from(), chess_move.to());
        let is_step = from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank())) == 1;
        let permille = self.oversight_permille * (1 + ply as u32) / if is_step { 2 } else { 1 };
        Rng::with_seed(self.seed ^ u64::from(chess_move.bits())).u32(..1000) < permille
    }
}
