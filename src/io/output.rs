//! Finding out that nobody reads standard output any more, without writing to it.

/// Whether the other end of the pipe or socket has been closed.
#[cfg(unix)]
pub fn is_abandoned() -> bool {
    // Linux reports a lost reader unasked, but macOS only to a caller who asks for something.
    let mut stdout = libc::pollfd { fd: libc::STDOUT_FILENO, events: libc::POLLOUT, revents: 0 };
    // SAFETY: The pointer is to one live `pollfd`, which is all that the call writes.
    let ready = unsafe { libc::poll(&raw mut stdout, 1, 0) };
    ready > 0 && stdout.revents & (libc::POLLERR | libc::POLLHUP) != 0
}

/// Here only the next line that is written finds out.
#[cfg(not(unix))]
pub fn is_abandoned() -> bool {
    false
}
