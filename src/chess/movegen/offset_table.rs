//! Up to eight moves made at once, by adding a row of offsets to one move.
//!
//! The generator gathers which of eight candidates are open into a byte. The byte then picks a row
//! that holds just those, packed together, so that a single vector store lists them.

use fearless_simd::{Simd, prelude::*, u16x8};

use crate::chess::types::{
    Step,
    geometry::{KING_STEPS, KNIGHT_STEPS},
};

pub const ROW_WIDTH: usize = 8;

/// What to add to a move's bits for each candidate that is present.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Offsets(pub [i16; ROW_WIDTH]);

/// Each subset of eight candidates.
pub struct OffsetTable([Offsets; 256]);

pub static KNIGHT_OFFSETS: OffsetTable = OffsetTable::of(Offsets::towards(KNIGHT_STEPS));
pub static KING_OFFSETS: OffsetTable = OffsetTable::of(Offsets::towards(KING_STEPS));
/// Shifts both squares of a move on the a-file to each of the eight files.
pub static FILE_OFFSETS: OffsetTable =
    OffsetTable::of(Offsets([0, 0x101, 0x202, 0x303, 0x404, 0x505, 0x606, 0x707]));

/// Not every x86-64 processor has an instruction for this.
static BIT_COUNTS: [u8; 256] = {
    let mut counts = [0; 256];
    let mut byte = 0;
    while byte < counts.len() {
        counts[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    counts
};

impl Offsets {
    /// Moves the destination by each step.
    const fn towards(steps: [Step; ROW_WIDTH]) -> Self {
        let mut offsets = [0; ROW_WIDTH];
        let mut index = 0;
        while index < ROW_WIDTH {
            offsets[index] = (steps[index] as i16) << 8;
            index += 1;
        }
        Self(offsets)
    }

    /// Moves the destination ever further along a ray.
    #[inline(always)]
    pub fn along(step: Step) -> Self {
        Self(std::array::from_fn(|index| (i16::from(step) * (index as i16 + 1)) << 8))
    }
}

impl OffsetTable {
    const fn of(candidates: Offsets) -> Self {
        let mut rows = [Offsets([0; ROW_WIDTH]); 256];
        let mut subset = 0;
        while subset < rows.len() {
            let (mut rest, mut count) = (subset, 0);
            while rest != 0 {
                rows[subset].0[count] = candidates.0[rest.trailing_zeros() as usize];
                rest &= rest - 1;
                count += 1;
            }
            subset += 1;
        }
        Self(rows)
    }

    /// The offsets of the candidates whose bits are set, and their number.
    #[inline(always)]
    pub fn pick(&self, subset: u8) -> (&Offsets, usize) {
        (&self.0[usize::from(subset)], BIT_COUNTS[usize::from(subset)].into())
    }
}

/// A bit for each of eight steps that has no obstacle, found without a branch.
#[inline(always)]
pub fn open_steps(simd: impl Simd, steps: [Step; ROW_WIDTH], obstacle: impl Fn(Step) -> u16) -> u8 {
    let mut obstacles = [0; ROW_WIDTH];
    for index in 0..ROW_WIDTH {
        obstacles[index] = obstacle(steps[index]);
    }
    u16x8::from_slice(simd, &obstacles).simd_eq(0).to_bitmask() as u8
}
