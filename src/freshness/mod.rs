//! Decides whether the files are still those that a template booted from.

mod events;
mod scope;
pub mod shape;
mod stamp;

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    os::unix::{ffi::OsStrExt, fs::MetadataExt},
    path::{Path, PathBuf},
    time::SystemTime,
};

use xxhash_rust::xxh3::Xxh3;

use events::Events;
pub use scope::{Scope, is_env};
use stamp::Stamp;

/// With fewer paths, a `stat` of each costs less than events are worth.
const EVENTS_FROM: usize = 300;

/// The state of every watched path at one moment.
pub struct Snapshot {
    scope: Scope,
    files: BTreeMap<PathBuf, Stamp>,
    /// A changed folder is only a reason to look again: editors create and delete files as they please.
    folders: BTreeMap<PathBuf, Stamp>,
    outdated: bool,
    /// Fluid templates are read only while rendering, so an edit inside one needs no new boot.
    template_edits: u64,
    ears: Option<Ears>,
}

struct Ears {
    events: Events,
    /// What can change without an event in a watched folder.
    unheard: Vec<PathBuf>,
    /// What happened before a watch was set made no event.
    must_look: bool,
}

impl Snapshot {
    pub fn take(scope: Scope) -> Self {
        let (mut files, mut folders) = (BTreeMap::new(), BTreeMap::new());
        scope.visit(|path, is_folder| {
            let stamp = Stamp::of(&path);
            if is_folder {
                folders.insert(path, stamp);
            } else {
                files.insert(path, stamp);
            }
        });
        Self { scope, files, folders, outdated: false, template_edits: 0, ears: None }
    }

    /// From now on, file events spare most of the `stat` calls, if there are many and events can be trusted.
    pub fn listen(&mut self) {
        let is_worthwhile = self.files.len() + self.folders.len() >= EVENTS_FROM;
        let events = self.ears.take().map(|ears| ears.events).or_else(|| is_worthwhile.then(Events::new)?);
        let Some(mut events) = events else { return };
        let (mut heard, mut unheard) = (HashSet::new(), Vec::new());
        for folder in self.folders.keys() {
            // A parent comes first. Above the topmost folders, anything may be renamed.
            let is_below = folder.parent().is_some_and(|parent| heard.contains(parent)) && !folder.is_symlink();
            let is_heard =
                !self.scope.env_folders.contains(folder) && events.watch(folder) && heard.insert(folder.as_path());
            unheard.extend((!is_heard || !is_below).then(|| folder.clone()));
        }
        // A file with a second name can be written through that.
        let has_one_name = |file: &Path| file.symlink_metadata().is_ok_and(|meta| meta.is_file() && meta.nlink() == 1);
        let is_heard = |file: &Path| file.parent().is_some_and(|parent| heard.contains(parent)) && has_one_name(file);
        unheard.extend(self.files.keys().filter(|file| !is_heard(file)).cloned());
        self.ears = Some(Ears { events, unheard, must_look: true });
    }

    /// Once false, it stays false.
    pub fn is_current(&mut self) -> bool {
        if let Some(ears) = &mut self.ears
            && !(ears.events.drain() | std::mem::take(&mut ears.must_look))
        {
            let holds = |path: &PathBuf| {
                self.files.get_mut(path).or(self.folders.get_mut(path)).is_some_and(|stamp| stamp.holds(path))
            };
            if ears.unheard.iter().all(holds) {
                return !self.outdated;
            }
        }
        self.look()
    }

    /// Costs one `stat` for each path while nothing has changed.
    fn look(&mut self) -> bool {
        let mut is_harmless = |(path, stamp): (&PathBuf, &mut Stamp)| {
            stamp.holds(path) || {
                *stamp = Stamp::of(path);
                self.template_edits += 1;
                stamp.exists() && scope::is_template(path)
            }
        };
        self.outdated = self.outdated || !self.files.iter_mut().all(&mut is_harmless);
        if !self.outdated && !self.folders.iter_mut().all(|(path, stamp)| stamp.holds(path)) {
            let again = Self::take(self.scope.clone());
            self.outdated = !again.files.keys().eq(self.files.keys());
            self.folders = again.folders;
            if self.ears.is_some() && !self.outdated {
                self.listen();
            }
        }
        !self.outdated
    }

    /// How many edits of Fluid templates [`Self::is_current`] has let pass.
    pub fn template_edits(&self) -> u64 {
        self.template_edits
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

    /// The five files that were edited last, newest first, each with its time in seconds.
    pub fn latest_edits(&self, not_in: &Path) -> Vec<(String, i64)> {
        let mut edits: Vec<_> = self.files.iter().filter_map(|(path, stamp)| Some((path, stamp.modified()?))).collect();
        edits.retain(|(path, _)| !path.starts_with(not_in));
        edits.sort_by_key(|(_, time)| -time);
        edits.into_iter().take(5).map(|(path, time)| (path.to_string_lossy().into_owned(), time)).collect()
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

    /// A hash of all in the files that can shape the DI container.
    pub fn container_key(&self) -> u64 {
        let mut hash = Xxh3::new();
        for path in self.files().filter(|path| self.scope.shapes_container(path)) {
            hash.update(path.as_os_str().as_bytes());
            let content = fs::read(path).unwrap_or_default();
            let is_class =
                path.extension().is_some_and(|kind| kind == "php") && path.iter().any(|part| part == "Classes");
            hash.update(&if is_class { shape::of(&content) } else { content });
        }
        hash.digest()
    }
}
