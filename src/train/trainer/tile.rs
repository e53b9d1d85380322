//! The neurons that are worked on together: few enough to stay in vector registers.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, f32x16, prelude::*};

pub const TILE_LANES: usize = 32;
const HALF: usize = TILE_LANES / 2;

/// A tile in memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Tile(pub [f32; TILE_LANES]);

/// A tile in registers. Left to itself, the compiler would take it apart lane by lane.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>([f32x16<S>; 2]);

impl Tile {
    #[inline(always)]
    pub fn accumulate(&mut self, other: &Self) {
        for lane in 0..TILE_LANES {
            self.0[lane] += other.0[lane];
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Lanes<S> {
        Lanes([
            f32x16::from_slice(simd, &self.0[..HALF]),
            f32x16::from_slice(simd, &self.0[HALF..]),
        ])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, lanes: Lanes<S>) {
        lanes.0[0].store_slice(&mut self.0[..HALF]);
        lanes.0[1].store_slice(&mut self.0[HALF..]);
    }
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: f32) -> Self {
        Self([f32x16::splat(simd, value); 2])
    }

    /// Each lane, kept between zero and one.
    #[inline(always)]
    pub fn clipped(self) -> Self {
        Self([self.0[0].max(0.0).min(1.0), self.0[1].max(0.0).min(1.0)])
    }

    /// The lanes below one, and zero for the others.
    #[inline(always)]
    pub fn below_one(self) -> Self {
        let [low, high] = self.0;
        let zero = f32x16::splat(low.simd, 0.0);
        Self([low.simd_lt(1.0).select(low, zero), high.simd_lt(1.0).select(high, zero)])
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        (self.0[0] + self.0[1]).reduce_sum()
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident::$method:ident),*) => {$(
        impl<S: Simd> $operator for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1])])
            }
        }
    )*};
}

lane_by_lane!(Add::add, Sub::sub, Mul::mul);

impl<S: Simd> AddAssign<Lanes<S>> for Tile {
    #[inline(always)]
    fn add_assign(&mut self, lanes: Lanes<S>) {
        self.store(self.load(lanes.0[0].simd) + lanes);
    }
}

impl<S: Simd> SubAssign<Lanes<S>> for Tile {
    #[inline(always)]
    fn sub_assign(&mut self, lanes: Lanes<S>) {
        self.store(self.load(lanes.0[0].simd) - lanes);
    }
}
