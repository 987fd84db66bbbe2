//! Notices that the other end of a pipe or socket has gone, whatever the main thread is busy with.

use std::{
    io::{self, PipeWriter},
    os::fd::{AsFd, OwnedFd},
    thread::{self, JoinHandle},
};

use nix::{
    errno::Errno,
    poll::{PollFd, PollFlags, PollTimeout, poll},
};

/// Dropping it ends the watch and its thread.
pub struct Lifeline {
    stop: Option<PipeWriter>,
    thread: Option<JoinHandle<()>>,
}

impl Lifeline {
    pub fn watch(watched: OwnedFd, on_hangup: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        let (stopped, stop) = io::pipe()?;
        let thread = thread::Builder::new().stack_size(128 << 10).spawn(move || {
            let mut ends = [watched.as_fd(), stopped.as_fd()].map(|end| PollFd::new(end, PollFlags::POLLHUP));
            while poll(&mut ends, PollTimeout::NONE) == Err(Errno::EINTR) {}
            if ends[0].revents().is_some_and(|events| events.intersects(PollFlags::POLLHUP | PollFlags::POLLERR)) {
                on_hangup();
            }
        })?;
        Ok(Self { stop: Some(stop), thread: Some(thread) })
    }
}

impl Drop for Lifeline {
    fn drop(&mut self) {
        self.stop.take();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
