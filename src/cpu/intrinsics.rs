//! The processor's vectors and its cache.

use fearless_simd::{Simd, mask16x32, prelude::*};

/// The vectors that every processor of this architecture has.
#[inline(always)]
pub fn baseline_simd() -> impl Simd {
    cfg_select! {
        target_feature = "sse2" => fearless_simd::Level::baseline().as_sse2().expect("the target has SSE2"),
        target_arch = "aarch64" => fearless_simd::Level::baseline().as_neon().expect("AArch64 has NEON"),
        _ => fearless_simd::Fallback::new(),
    }
}

/// A bit for each lane that is set. With AVX2, `to_bitmask` would use `pext`, which AMD's processors
/// before Zen 3 run so slowly that it takes an eighth of a search.
#[inline(always)]
pub fn lane_bits<S: Simd>(mask: mask16x32<S>) -> u64 {
    if <S::i16s as SimdBase<S>>::LEN == 32 {
        return mask.to_bitmask();
    }
    let (low, high) = mask.to_vector().split();
    low.saturating_narrow(high).simd_lt(0).to_bitmask()
}

/// Starts loading a value that will soon be read, and is most likely not in the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: Every x86-64 processor has this instruction, and it changes no memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
