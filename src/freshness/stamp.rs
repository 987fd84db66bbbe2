//! What is remembered of one path.

use std::{
    fs,
    hash::Hash,
    os::unix::{ffi::OsStrExt, fs::MetadataExt},
    path::Path,
    sync::OnceLock,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

/// File times are this coarse at worst. A file younger than this can change again without its
/// times changing, so its content is compared too.
const CLOCK_STEP: Duration = Duration::from_secs(2);
const LARGEST_COMPARED: u64 = 1 << 20;

#[derive(Deserialize, Serialize)]
pub struct Stamp {
    status: Option<Status>,
    young_content: Option<u64>,
    /// What this version of the file adds to the key of the DI container.
    #[serde(skip)]
    pub share: OnceLock<Option<u64>>,
}

#[derive(Clone, Copy, PartialEq, Hash, Deserialize, Serialize)]
struct Status {
    inode: u64,
    size: u64,
    modified: (i64, i64),
    changed: SystemTime,
    is_folder: bool,
    /// It can be written through another name.
    is_linked: bool,
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let status = Status::of(path);
        let young_content = status.filter(Status::is_young).map(|status| status.content(path));
        Self { status, young_content, share: OnceLock::new() }
    }

    pub fn holds(&mut self, path: &Path) -> bool {
        if Status::of(path) != self.status {
            return false;
        }
        let (Some(status), Some(content)) = (self.status, self.young_content) else { return true };
        let (is_young, holds) = (status.is_young(), status.content(path) == content);
        if holds && !is_young {
            self.young_content = None;
        }
        holds
    }

    pub fn exists(&self) -> bool {
        self.status.is_some()
    }

    /// Whether each change of it makes an event in its folder.
    pub fn is_heard_in_folder(&self) -> bool {
        self.status.is_some_and(|status| !status.is_linked)
    }

    pub fn modified(&self) -> Option<i64> {
        self.status.map(|status| status.modified.0)
    }

    pub fn feed(&self, hash: &mut Xxh3) {
        self.status.hash(hash);
    }
}

impl Status {
    fn of(path: &Path) -> Option<Self> {
        let own = fs::symlink_metadata(path).ok()?;
        let is_linked = own.is_symlink() || (own.is_file() && own.nlink() > 1);
        let meta = if own.is_symlink() { fs::metadata(path).ok()? } else { own };
        Some(Self {
            inode: meta.ino(),
            size: meta.size(),
            modified: (meta.mtime(), meta.mtime_nsec()),
            changed: UNIX_EPOCH + Duration::new(meta.ctime().max(0) as u64, meta.ctime_nsec() as u32),
            is_folder: meta.is_dir(),
            is_linked,
        })
    }

    fn is_young(&self) -> bool {
        self.changed + CLOCK_STEP > SystemTime::now()
    }

    fn content(&self, path: &Path) -> u64 {
        if self.is_folder {
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            entries.fold(0, |sum, entry| sum ^ xxh3_64(entry.file_name().as_bytes()))
        } else if self.size <= LARGEST_COMPARED {
            xxh3_64(&fs::read(path).unwrap_or_default())
        } else {
            0
        }
    }
}
