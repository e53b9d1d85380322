//! The instruction sets, and the choice among them at run time.

use fearless_simd::{Level, Simd};

use super::baseline_simd;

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
    /// Whether the network's kernels run as plain loops, which the vector ones are tested against.
    const IS_PLAIN: bool;

    /// The vectors that the board, the move picker and the network work with.
    fn simd(self) -> impl Simd;

    /// Runs `work`, compiled with these instructions as far as it is inlined.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
}

#[derive(Clone, Copy)]
pub struct Plain;

impl Cpu for Plain {
    const IS_PLAIN: bool = true;

    #[inline(always)]
    fn simd(self) -> impl Simd {
        baseline_simd()
    }

    #[inline]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

#[derive(Clone, Copy)]
struct Vector<S>(S);

impl<S: Simd> Cpu for Vector<S> {
    const IS_PLAIN: bool = false;

    #[inline(always)]
    fn simd(self) -> impl Simd {
        self.0
    }

    #[inline]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.vectorize(work)
    }
}
