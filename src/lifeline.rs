//! Lets the server notice that its client has gone while there is nothing to write.

use std::{
    io,
    os::fd::{AsFd, OwnedFd},
    thread,
};

use nix::{
    errno::Errno,
    poll::{PollFd, PollFlags, PollTimeout, poll},
};

/// Calls back, on a thread of its own, when the other end of a pipe or socket is closed.
pub fn watch(end: OwnedFd, on_hangup: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let wait = move || {
        let mut watched = [PollFd::new(end.as_fd(), PollFlags::POLLHUP)];
        while poll(&mut watched, PollTimeout::NONE) == Err(Errno::EINTR) {}
        if watched[0].revents().is_some_and(|events| events.intersects(PollFlags::POLLHUP | PollFlags::POLLERR)) {
            on_hangup();
        }
    };
    thread::Builder::new().spawn(wait).map(drop)
}
