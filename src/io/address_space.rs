//! Living under `ulimit -v`, where an ordinary allocation that fails aborts the process.

use std::io;

use memmap2::MmapMut;

/// Always left free: for the threads that every session has, the input that waits, and the game.
const SPARE_BYTES: usize = 32 << 20;

/// Finds out, while it can still be refused, that `bytes` more fit under the limit.
pub fn check_room(bytes: usize) -> io::Result<()> {
    if is_limited() {
        MmapMut::map_anon(bytes.saturating_add(SPARE_BYTES))?;
    }
    Ok(())
}

/// glibc reserves 64 MB for each thread that allocates, whenever it finds that much free, which
/// would take the room that has been checked. To be called before any thread starts.
pub fn keep_allocator_frugal() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if is_limited() {
        // SAFETY: This only sets a number in the allocator.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

#[cfg(target_os = "linux")]
fn is_limited() -> bool {
    use rustix::process::{Resource, getrlimit};
    getrlimit(Resource::As).current.is_some()
}

#[cfg(not(target_os = "linux"))]
fn is_limited() -> bool {
    false
}
