//! Memory that is read at random. On huge pages the processor finds it sooner.

use std::{
    io,
    marker::PhantomData,
    ops::{Deref, DerefMut},
};

use bytemuck::Pod;
use memmap2::MmapMut;

const HUGE_PAGE_BYTES: usize = 2 << 20;

/// Zeroed memory, which returns to the system when it is dropped.
pub fn map(bytes: usize) -> io::Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    if let Err(error) = memory.advise(memmap2::Advice::HugePage) {
        log::debug!("{bytes} bytes get no huge pages: {error}");
    }
    Ok(memory)
}

/// A box whose value starts on a huge page.
pub struct HugeBox<T> {
    memory: MmapMut,
    start: usize,
    value: PhantomData<T>,
}

impl<T: Pod> HugeBox<T> {
    pub fn zeroed() -> io::Result<Self> {
        // The system gives a huge page only where all of it lies within the mapping.
        let memory = map(size_of::<T>().next_multiple_of(HUGE_PAGE_BYTES) + HUGE_PAGE_BYTES)?;
        let start = memory.as_ptr().addr().wrapping_neg() % HUGE_PAGE_BYTES;
        Ok(Self { memory, start, value: PhantomData })
    }
}

impl<T: Pod> Deref for HugeBox<T> {
    type Target = T;

    fn deref(&self) -> &T {
        bytemuck::from_bytes(&self.memory[self.start..][..size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for HugeBox<T> {
    fn deref_mut(&mut self) -> &mut T {
        bytemuck::from_bytes_mut(&mut self.memory[self.start..][..size_of::<T>()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_smaller_than_a_huge_page_has_a_whole_one() {
        let small = HugeBox::<u64>::zeroed().unwrap();
        let page = &small.memory[small.start..];
        assert_eq!(page.as_ptr().addr() % HUGE_PAGE_BYTES, 0);
        assert!(page.len() >= HUGE_PAGE_BYTES);
    }
}
