//! Directions, and tables indexed by the difference of two squares.
//!
//! In 0x88 coordinates a difference tells exactly how two squares lie to each other, so one
//! look-up gives the line they share and the step along it.

use super::{Colour, Square, Step};

pub const NORTH: Step = 16;
pub const EAST: Step = 1;
pub const STRAIGHT_STEPS: [Step; 4] = [NORTH, -NORTH, EAST, -EAST];
pub const DIAGONAL_STEPS: [Step; 4] = [NORTH + EAST, NORTH - EAST, -NORTH + EAST, -NORTH - EAST];
pub const KING_STEPS: [Step; 8] = [16, -16, 1, -1, 17, 15, -15, -17];
pub const KNIGHT_STEPS: [Step; 8] = [33, 31, 18, 14, -14, -18, -31, -33];

/// Added to a difference to make it a table index.
pub const ZERO_DIFFERENCE: u8 = 0x77;

/// The kind of line that two squares share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alignment {
    None,
    Diagonal,
    Straight,
}

static STEPS: [Step; 256] = DIFFERENCE_TABLES.0;
static ALIGNMENTS: [Alignment; 256] = DIFFERENCE_TABLES.1;

const DIFFERENCE_TABLES: ([Step; 256], [Alignment; 256]) = {
    let mut steps = [0; 256];
    let mut lines = [Alignment::None; 256];
    let mut direction = 0;
    while direction < KING_STEPS.len() {
        let step = KING_STEPS[direction];
        let mut distance = 1;
        while distance < 8 {
            let index = ZERO_DIFFERENCE.wrapping_add_signed(step * distance) as usize;
            steps[index] = step;
            lines[index] = if direction < STRAIGHT_STEPS.len() {
                Alignment::Straight
            } else {
                Alignment::Diagonal
            };
            distance += 1;
        }
        direction += 1;
    }
    (steps, lines)
};

pub const fn difference(from: Square, to: Square) -> usize {
    ZERO_DIFFERENCE.wrapping_add(to.bits()).wrapping_sub(from.bits()) as usize
}

/// The step that leads from one square to the other, or zero if they share no line.
pub fn step_towards(from: Square, to: Square) -> Step {
    STEPS[difference(from, to)]
}

pub fn alignment(from: Square, to: Square) -> Alignment {
    ALIGNMENTS[difference(from, to)]
}

/// The squares strictly between two others; none if they share no line.
pub fn between(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let step = step_towards(from, to);
    from.ray(step).take_while(move |&square| step != 0 && square != to)
}

/// The way `colour`'s pawns walk.
pub const fn forward(colour: Colour) -> Step {
    NORTH * colour.sign() as Step
}
