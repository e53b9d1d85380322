//! Finding out that nobody reads standard output any more, without writing to it.

/// Whether the other end of the pipe or socket has been closed.
#[cfg(unix)]
pub fn is_abandoned() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    // Linux reports a lost reader unasked, but macOS only to a caller who asks for something.
    let mut stdout = [PollFd::from_borrowed_fd(rustix::stdio::stdout(), PollFlags::OUT)];
    poll(&mut stdout, Some(&Timespec::default())).is_ok()
        && stdout[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Here only the next line that is written finds out.
#[cfg(not(unix))]
pub fn is_abandoned() -> bool {
    false
}
