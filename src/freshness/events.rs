//! Tells without a `stat` that nothing in some folders has changed, where the file system is known to say so.

use std::path::Path;

#[cfg(target_os = "linux")]
pub use linux::Events;

/// Elsewhere there is only `stat`.
#[cfg(not(target_os = "linux"))]
pub enum Events {}

#[cfg(not(target_os = "linux"))]
impl Events {
    pub fn new() -> Option<Self> {
        None
    }

    pub fn watch(&mut self, _: &Path) -> bool {
        match *self {}
    }

    pub fn drain(&mut self) -> bool {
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

    use super::Path;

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

        /// False if changes in this folder would go unheard.
        pub fn watch(&mut self, folder: &Path) -> bool {
            let Ok(device) = folder.metadata().map(|meta| meta.dev()) else { return false };
            if !self.delivers.contains_key(&device) {
                let is_local = statfs(folder).is_ok_and(|system| LOCAL.contains(&system.filesystem_type()));
                let delivers = is_local && self.probe(folder);
                self.delivers.insert(device, delivers);
            }
            let changes = Mask::IN_MODIFY | Mask::IN_ATTRIB | Mask::IN_CLOSE_WRITE | Mask::IN_CREATE | Mask::IN_DELETE;
            let moves = Mask::IN_MOVE | Mask::IN_MOVE_SELF | Mask::IN_DELETE_SELF;
            self.delivers[&device] && self.inotify.add_watch(folder, changes | moves).is_ok()
        }

        /// Whether anything has happened since the last time. The kernel queues an event before the write returns.
        pub fn drain(&mut self) -> bool {
            let mut happened = false;
            loop {
                match self.inotify.read_events() {
                    Ok(_) => happened = true,
                    Err(error) => return happened || error != Errno::EAGAIN,
                }
            }
        }

        /// Opening the folder makes an event without writing to the project.
        fn probe(&mut self, folder: &Path) -> bool {
            let Ok(watch) = self.inotify.add_watch(folder, Mask::IN_OPEN) else { return false };
            self.drain();
            let is_heard = File::open(folder).is_ok() && self.drain();
            self.inotify.rm_watch(watch).is_ok() && is_heard
        }
    }
}
