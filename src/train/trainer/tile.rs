//! The neurons that are worked on together: few enough to stay in vector registers.

use std::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};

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

    #[inline(always)]
    pub fn clamp(self, min: f32, max: f32) -> Self {
        Self([self.0[0].max(min).min(max), self.0[1].max(min).min(max)])
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self([self.0[0].sqrt(), self.0[1].sqrt()])
    }

    /// `self * factor + term`.
    #[inline(always)]
    pub fn mul_add(self, factor: Self, term: Self) -> Self {
        Self([self.0[0].mul_add(factor.0[0], term.0[0]), self.0[1].mul_add(factor.0[1], term.0[1])])
    }

    /// The lanes in which `tested` is below one, and zero for the others.
    #[inline(always)]
    pub fn where_below_one(self, tested: Self) -> Self {
        let ([low, high], zero) = (tested.0, f32x16::splat(self.0[0].simd, 0.0));
        Self([low.simd_lt(1.0).select(self.0[0], zero), high.simd_lt(1.0).select(self.0[1], zero)])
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

        impl<S: Simd> $operator<f32> for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::splat(self.0[0].simd, other))
            }
        }
    )*};
}

lane_by_lane!(Add::add, Sub::sub, Mul::mul, Div::div);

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
