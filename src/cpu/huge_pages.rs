//! Memory that is read at random. On huge pages the processor finds it sooner.

use std::{
    alloc::{Layout, handle_alloc_error},
    io,
    marker::PhantomData,
    ops::{Deref, DerefMut, Range},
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

/// A slice that starts on a huge page.
pub struct HugeSlice<T> {
    memory: MmapMut,
    bytes: Range<usize>,
    values: PhantomData<T>,
}

impl<T: Pod> HugeSlice<T> {
    pub fn zeroed(length: usize) -> io::Result<Self> {
        let size = length * size_of::<T>();
        // The system gives a huge page only where all of it lies within the mapping.
        let memory = map(size.next_multiple_of(HUGE_PAGE_BYTES) + HUGE_PAGE_BYTES)?;
        let start = memory.as_ptr().addr().wrapping_neg() % HUGE_PAGE_BYTES;
        Ok(Self { memory, bytes: start..start + size, values: PhantomData })
    }

    /// Ends the process if there is no memory, as a `Vec` does.
    pub fn zeroed_or_abort(length: usize) -> Self {
        Self::zeroed(length).unwrap_or_else(|_| {
            handle_alloc_error(Layout::array::<T>(length).unwrap_or(Layout::new::<T>()))
        })
    }
}

impl<T: Pod> Clone for HugeSlice<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed_or_abort(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl<T: Pod + PartialEq> PartialEq for HugeSlice<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Pod> Deref for HugeSlice<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.memory[self.bytes.clone()])
    }
}

impl<T: Pod> DerefMut for HugeSlice<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.memory[self.bytes.clone()])
    }
}

/// One value that starts on a huge page.
pub struct HugeBox<T>(HugeSlice<T>);

impl<T: Pod> HugeBox<T> {
    pub fn zeroed() -> io::Result<Self> {
        HugeSlice::zeroed(1).map(Self)
    }
}

impl<T: Pod> Deref for HugeBox<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0[0]
    }
}

impl<T: Pod> DerefMut for HugeBox<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0[0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_smaller_than_a_huge_page_has_a_whole_one() {
        let HugeBox(small) = HugeBox::<u64>::zeroed().unwrap();
        let page = &small.memory[small.bytes.start..];
        assert_eq!(page.as_ptr().addr() % HUGE_PAGE_BYTES, 0);
        assert!(page.len() >= HUGE_PAGE_BYTES);
    }
}
