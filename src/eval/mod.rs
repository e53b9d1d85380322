//! Static evaluation: material, plus a network that has learned what material leaves unexplained.

mod chances;
mod endings;
mod evaluator;
mod fade;
mod material;
pub mod nnue;
#[cfg(test)]
mod tests;

pub use chances::{WdlModel, game_phase};
pub use endings::{has_room_to_win, is_solved, work_out_bitbases};
pub use evaluator::{EvalConfig, Evaluator};
pub use fade::{faded, unfaded};
pub use material::PieceValues;
pub use nnue::{
    ATTACK_INPUTS, ATTACK_WIDTH, CENTIPAWNS_PER_UNIT, HIDDEN_SCALE, MAX_OUTPUT_WEIGHT, Network,
    OUTPUT_SCALE, PIECE_INPUTS, Shape, View, for_each_attack_input,
};
