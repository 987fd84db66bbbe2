//! Decides whether the files are still those that a template booted from.

mod scope;
mod stamp;

use std::{
    collections::BTreeMap,
    fs,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
    time::SystemTime,
};

use xxhash_rust::xxh3::Xxh3;

pub use scope::Scope;
use stamp::Stamp;

/// The state of every watched path at one moment.
pub struct Snapshot {
    scope: Scope,
    files: BTreeMap<PathBuf, Stamp>,
    /// A changed folder is only a reason to look again: editors create and delete files as they please.
    folders: Vec<(PathBuf, Stamp)>,
    outdated: bool,
}

impl Snapshot {
    pub fn take(scope: Scope) -> Self {
        let (mut files, mut folders) = (BTreeMap::new(), Vec::new());
        scope.visit(|path, is_folder| {
            let stamp = Stamp::of(&path);
            if is_folder {
                folders.push((path, stamp));
            } else {
                files.insert(path, stamp);
            }
        });
        Self { scope, files, folders, outdated: false }
    }

    /// Costs one `stat` for each path while nothing has changed. Once false, it stays false.
    pub fn is_current(&mut self) -> bool {
        self.outdated = self.outdated || !self.files.iter_mut().all(|(path, stamp)| stamp.holds(path));
        if !self.outdated && !self.folders.iter_mut().all(|(path, stamp)| stamp.holds(path)) {
            let again = Self::take(self.scope.clone());
            self.outdated = !again.files.keys().eq(self.files.keys());
            self.folders = again.folders;
        }
        !self.outdated
    }

    /// Also watches a file that was first read at some time after `read_since`.
    pub fn include(&mut self, file: &Path, read_since: SystemTime) {
        if !self.files.contains_key(file) {
            let stamp = Stamp::of(file);
            self.outdated |= stamp.changed_after(read_since);
            self.files.insert(file.to_owned(), stamp);
            self.scope.files.insert(file.to_owned());
        }
    }

    /// The watched files that exist.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter(|(_, stamp)| stamp.exists()).map(|(path, _)| path.as_path())
    }

    /// The files that were edited last, newest first, each with its time in seconds.
    pub fn latest_edits(&self, count: usize, not_in: &Path) -> Vec<(String, i64)> {
        let mut edits: Vec<_> = self.files.iter().filter_map(|(path, stamp)| Some((path, stamp.modified()?))).collect();
        edits.retain(|(path, _)| !path.starts_with(not_in));
        edits.sort_by_key(|(_, time)| -time);
        edits.into_iter().take(count).map(|(path, time)| (path.to_string_lossy().into_owned(), time)).collect()
    }

    /// Differs between two snapshots if any file was touched in between.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = Xxh3::new();
        for (path, stamp) in &self.files {
            hash.update(path.as_os_str().as_bytes());
            stamp.feed(&mut hash);
        }
        hash.digest()
    }

    /// A hash of the content of all files that can shape the DI container.
    pub fn container_key(&self) -> u64 {
        let mut hash = Xxh3::new();
        for path in self.files().filter(|path| self.scope.shapes_container(path)) {
            hash.update(path.as_os_str().as_bytes());
            hash.update(&fs::read(path).unwrap_or_default());
        }
        hash.digest()
    }
}
