//! The network's arithmetic, once in plain code and once in vectors. All sums wrap, so the two
//! agree exactly on any weights.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, prelude::*};

use crate::cpu::Cpu;

/// The integer that stands for 1.0 in the hidden layer.
pub const HIDDEN_SCALE: i16 = 255;
pub const BLOCK_LANES: usize = 32;

/// A cache line of neurons or weights: a whole number of vectors on every processor.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block([i16; BLOCK_LANES]);

impl Block {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, start: usize) -> S::i16s {
        S::i16s::from_slice(simd, &self.0[start..start + lanes::<S>()])
    }
}

const fn lanes<S: Simd>() -> usize {
    <S::i16s as SimdBase<S>>::LEN
}

/// `source + sum(added) - sum(removed)`, lane by lane.
#[inline(always)]
pub fn combine<C: Cpu, const ADDED: usize, const REMOVED: usize>(
    cpu: C,
    source: &Block,
    added: [&Block; ADDED],
    removed: [&Block; REMOVED],
) -> Block {
    if !C::IS_PLAIN {
        return combine_vectors(cpu.simd(), source, added, removed);
    }
    Block(std::array::from_fn(|lane| {
        let sum = added.iter().fold(source.0[lane], |sum, row| sum.wrapping_add(row.0[lane]));
        removed.iter().fold(sum, |sum, row| sum.wrapping_sub(row.0[lane]))
    }))
}

#[inline(always)]
fn combine_vectors<S: Simd, const ADDED: usize, const REMOVED: usize>(
    simd: S,
    source: &Block,
    added: [&Block; ADDED],
    removed: [&Block; REMOVED],
) -> Block {
    let mut result = Block::zeroed();
    for vector in 0..BLOCK_LANES / lanes::<S>() {
        let start = vector * lanes::<S>();
        let mut sum = source.load(simd, start);
        for row in added {
            sum += row.load(simd, start);
        }
        for row in removed {
            sum -= row.load(simd, start);
        }
        sum.store_slice(&mut result.0[start..start + lanes::<S>()]);
    }
    result
}

/// The sum of `weight * clamp(neuron, 0, HIDDEN_SCALE)²` over both sides' rows, all of one length:
/// the output layer behind a squared clipped `ReLU`.
#[inline(always)]
pub fn activate<C: Cpu>(cpu: C, neurons: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    if !C::IS_PLAIN {
        return activate_vectors(cpu.simd(), neurons, weights);
    }
    let lanes = |rows: [_; 2]| rows.into_iter().flat_map(bytemuck::cast_slice::<Block, i16>);
    lanes(neurons).zip(lanes(weights)).fold(0, |sum: i32, (&neuron, &weight)| {
        let clipped = i32::from(neuron.clamp(0, HIDDEN_SCALE));
        sum.wrapping_add(clipped * clipped * i32::from(weight))
    })
}

#[inline(always)]
fn activate_vectors<S: Simd>(simd: S, neurons: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    let (floor, ceiling) = (S::i16s::splat(simd, 0), S::i16s::splat(simd, HIDDEN_SCALE));
    // Two sums, so that neither waits for the other.
    let mut sums = [S::i32s::splat(simd, 0); 2];
    for block in 0..neurons[0].len() {
        for vector in 0..BLOCK_LANES / lanes::<S>() {
            let start = vector * lanes::<S>();
            for side in 0..2 {
                let clipped = neurons[side][block].load(simd, start).max(floor).min(ceiling);
                // The square would not fit 16 bits, but the product with a weight does.
                let weighted = clipped * weights[side][block].load(simd, start);
                sums[side] += weighted.pairwise_dot_product(clipped);
            }
        }
    }
    // Reversing one changes no total, but keeps the compiler from merging the two sums.
    (sums[0] + sums[1].reverse()).reduce_sum()
}
