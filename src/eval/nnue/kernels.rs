//! The network's arithmetic, once in plain code and once in vectors. All sums wrap, so the two
//! agree exactly on any weights.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd, prelude::*};

use crate::io::processor::baseline_simd;

/// The integer that stands for 1.0 in the hidden layer.
pub const HIDDEN_SCALE: i16 = 255;
pub const BLOCK_LANES: usize = 32;

/// A cache line of neurons or weights: a whole number of vectors on every processor.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block([i16; BLOCK_LANES]);

/// Which instructions the search and the network run on.
#[derive(Clone, Copy, Debug)]
pub enum VectorPath {
    Plain,
    Vector(Level),
}

impl VectorPath {
    pub fn best() -> Self {
        Self::Vector(Level::new())
    }

    /// Does a task with these instructions. Each arm is a whole copy of the task's code.
    pub fn run<T: CpuTask>(self, task: T) -> T::Output {
        let Self::Vector(level) = self else { return task.run_on(Plain) };
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx512) = level.as_avx512() {
            return task.run_on(Vector(avx512));
        } else if let Some(avx2) = level.as_avx2() {
            return task.run_on(Vector(avx2));
        } else if let Some(sse2) = level.as_sse2() {
            return task.run_on(Vector(sse2));
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(neon) = level.as_neon() {
            return task.run_on(Vector(neon));
        }
        task.run_on(Plain)
    }

    /// Every path that this processor can run, by name, slowest first.
    pub fn available() -> Vec<(&'static str, Self)> {
        let level = Level::new();
        let levels: &[(_, Option<Level>)] = &[
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse2", level.as_sse2().map(Level::Sse2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", level.as_avx2().map(Level::Avx2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", level.as_avx512().map(Level::Avx512)),
            #[cfg(target_arch = "aarch64")]
            ("neon", level.as_neon().map(Level::Neon)),
        ];
        let vectors = levels.iter().filter_map(|&(name, level)| Some((name, Self::Vector(level?))));
        std::iter::once(("plain", Self::Plain)).chain(vectors).collect()
    }
}

/// Work that can be compiled for any instruction set.
pub trait CpuTask {
    type Output;

    fn run_on(self, cpu: impl Cpu) -> Self::Output;
}

/// An instruction set that this processor is known to have.
pub trait Cpu: Copy {
    /// The vectors that the board and the move picker work with.
    fn simd(self) -> impl Simd;

    /// Runs `work`, compiled with these instructions as far as it is inlined.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// `source + sum(added) - sum(removed)`, lane by lane.
    fn combine<const ADDED: usize, const REMOVED: usize>(
        self,
        source: &Block,
        added: [&Block; ADDED],
        removed: [&Block; REMOVED],
    ) -> Block;

    /// The sum of `weight * clamp(neuron, 0, HIDDEN_SCALE)²` over both sides' rows, all of one length.
    fn activate(self, neurons: [&[Block]; 2], weights: [&[Block]; 2]) -> i32;
}

#[derive(Clone, Copy)]
pub struct Plain;

impl Cpu for Plain {
    #[inline(always)]
    fn simd(self) -> impl Simd {
        baseline_simd()
    }

    #[inline]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn combine<const ADDED: usize, const REMOVED: usize>(
        self,
        source: &Block,
        added: [&Block; ADDED],
        removed: [&Block; REMOVED],
    ) -> Block {
        Block(std::array::from_fn(|lane| {
            let sum = added.iter().fold(source.0[lane], |sum, row| sum.wrapping_add(row.0[lane]));
            removed.iter().fold(sum, |sum, row| sum.wrapping_sub(row.0[lane]))
        }))
    }

    fn activate(self, neurons: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
        let lanes = |rows: [_; 2]| rows.into_iter().flat_map(bytemuck::cast_slice::<Block, i16>);
        lanes(neurons).zip(lanes(weights)).fold(0, |sum: i32, (&neuron, &weight)| {
            let clipped = i32::from(neuron.clamp(0, HIDDEN_SCALE));
            sum.wrapping_add(clipped * clipped * i32::from(weight))
        })
    }
}

#[derive(Clone, Copy)]
pub struct Vector<S>(pub S);

impl<S: Simd> Vector<S> {
    const LANES: usize = <S::i16s as SimdBase<S>>::LEN;

    #[inline(always)]
    fn load(self, block: &Block, start: usize) -> S::i16s {
        S::i16s::from_slice(self.0, &block.0[start..start + Self::LANES])
    }
}

impl<S: Simd> Cpu for Vector<S> {
    #[inline(always)]
    fn simd(self) -> impl Simd {
        self.0
    }

    #[inline]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.vectorize(work)
    }

    #[inline(always)]
    fn combine<const ADDED: usize, const REMOVED: usize>(
        self,
        source: &Block,
        added: [&Block; ADDED],
        removed: [&Block; REMOVED],
    ) -> Block {
        let mut result = Block::zeroed();
        for vector in 0..BLOCK_LANES / Self::LANES {
            let start = vector * Self::LANES;
            let mut sum = self.load(source, start);
            for row in added {
                sum += self.load(row, start);
            }
            for row in removed {
                sum -= self.load(row, start);
            }
            sum.store_slice(&mut result.0[start..start + Self::LANES]);
        }
        result
    }

    #[inline(always)]
    fn activate(self, neurons: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
        let (floor, ceiling) = (S::i16s::splat(self.0, 0), S::i16s::splat(self.0, HIDDEN_SCALE));
        // Two sums, so that neither waits for the other.
        let mut sums = [S::i32s::splat(self.0, 0); 2];
        for block in 0..neurons[0].len() {
            for vector in 0..BLOCK_LANES / Self::LANES {
                let start = vector * Self::LANES;
                for side in 0..2 {
                    let clipped = self.load(&neurons[side][block], start).max(floor).min(ceiling);
                    // The square would not fit 16 bits, but the product with a weight does.
                    let weighted = clipped * self.load(&weights[side][block], start);
                    sums[side] += weighted.pairwise_dot_product(clipped);
                }
            }
        }
        // Turning one round changes no total, but keeps the compiler from making them one again.
        (sums[0] + sums[1].reverse()).reduce_sum()
    }
}
