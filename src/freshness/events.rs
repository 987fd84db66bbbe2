//! Tells without a `stat` in which folders something has changed, where the file system is known to say so.

use std::{collections::HashSet, path::Path};

#[cfg(target_os = "linux")]
pub use linux::{Events, Watch};

/// Elsewhere there is only `stat`.
#[cfg(not(target_os = "linux"))]
pub enum Events {}

#[cfg(not(target_os = "linux"))]
pub type Watch = i32;

#[cfg(not(target_os = "linux"))]
impl Events {
    pub fn new() -> Option<Self> {
        None
    }

    pub fn watch(&mut self, _: &Path) -> Option<Watch> {
        match *self {}
    }

    pub fn forget(&self, _: Watch) {
        match *self {}
    }

    pub fn drain(&self) -> Option<HashSet<Watch>> {
        match *self {}
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::{collections::HashMap, fs::File, os::unix::fs::MetadataExt};

    use nix::{
        errno::Errno,
        sys::{
            inotify::{AddWatchFlags as Mask, InitFlags, Inotify},
            statfs::{self, statfs},
        },
    };

    use super::{HashSet, Path};

    pub type Watch = nix::sys::inotify::WatchDescriptor;

    /// Only this kernel writes to these. A network or desktop mount reports the changes made here, but not the host's.
    const LOCAL: [statfs::FsType; 6] = [
        statfs::EXT4_SUPER_MAGIC,
        statfs::BTRFS_SUPER_MAGIC,
        statfs::XFS_SUPER_MAGIC,
        statfs::F2FS_SUPER_MAGIC,
        statfs::TMPFS_MAGIC,
        statfs::OVERLAYFS_SUPER_MAGIC,
    ];

    pub struct Events {
        inotify: Inotify,
        /// The verdict on each device.
        delivers: HashMap<u64, bool>,
    }

    impl Events {
        pub fn new() -> Option<Self> {
            let inotify = Inotify::init(InitFlags::IN_NONBLOCK | InitFlags::IN_CLOEXEC).ok()?;
            Some(Self { inotify, delivers: HashMap::new() })
        }

        /// None if changes in this folder would go unheard.
        pub fn watch(&mut self, folder: &Path) -> Option<Watch> {
            let is_local = || statfs(folder).is_ok_and(|system| LOCAL.contains(&system.filesystem_type()));
            let device = folder.metadata().ok()?.dev();
            let delivers = *self.delivers.entry(device).or_insert_with(|| is_local() && probe(folder).is_some());
            let changes = Mask::IN_MODIFY | Mask::IN_ATTRIB | Mask::IN_CLOSE_WRITE | Mask::IN_CREATE | Mask::IN_DELETE;
            let moves = Mask::IN_MOVE | Mask::IN_MOVE_SELF | Mask::IN_DELETE_SELF;
            delivers.then(|| self.inotify.add_watch(folder, changes | moves).ok())?
        }

        pub fn forget(&self, watch: Watch) {
            // That of a deleted folder is gone already.
            let _ = self.inotify.rm_watch(watch);
        }

        /// Where something has happened since the last time, or None if that is not known.
        /// The kernel queues an event before the write returns.
        pub fn drain(&self) -> Option<HashSet<Watch>> {
            let (mut watches, mut is_whole) = (HashSet::new(), true);
            loop {
                match self.inotify.read_events() {
                    Ok(events) => {
                        is_whole &= !events.iter().any(|event| event.mask.contains(Mask::IN_Q_OVERFLOW));
                        watches.extend(events.iter().map(|event| event.wd));
                    }
                    Err(error) => return (is_whole && error == Errno::EAGAIN).then_some(watches),
                }
            }
        }
    }

    /// Opening the folder makes an event without writing to the project.
    fn probe(folder: &Path) -> Option<()> {
        let events = Events::new()?;
        let watch = events.inotify.add_watch(folder, Mask::IN_OPEN).ok()?;
        File::open(folder).ok()?;
        events.drain()?.contains(&watch).then_some(())
    }
}
