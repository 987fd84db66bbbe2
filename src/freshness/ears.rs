//! Narrows down where a change may be: in the folders that had an event, and in what no event can tell of.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    mem,
    path::{Path, PathBuf},
};

use super::{
    Stamps,
    events::{Events, Watch},
};

pub struct Ears {
    events: Events,
    /// Through links, one folder can have several paths.
    watches: HashMap<Watch, Vec<PathBuf>>,
    /// What can change without an event in a watched folder.
    unheard: Vec<PathBuf>,
    /// What happened in these before their watch was set made no event.
    newly_watched: BTreeSet<PathBuf>,
}

impl Ears {
    pub fn new() -> Option<Self> {
        let (watches, unheard, newly_watched) = Default::default();
        Some(Self { events: Events::new()?, watches, unheard, newly_watched })
    }

    /// Watches the folders, but for the busy ones, and no others.
    pub fn tune(&mut self, folders: &Stamps, files: &Stamps, busy: &[PathBuf]) {
        let (before, mut heard) = (mem::take(&mut self.watches), HashSet::new());
        self.unheard.clear();
        // A parent comes first. Above the topmost folders, anything may be renamed.
        for (path, stamp, is_folder) in
            (folders.iter().map(|(path, stamp)| (path, stamp, true))).chain(files.iter().map(|(p, s)| (p, s, false)))
        {
            let watch = if is_folder && !busy.contains(path) { self.events.watch(path) } else { None };
            if let Some(watch) = watch {
                if !before.get(&watch).is_some_and(|paths| paths.contains(path)) {
                    self.newly_watched.insert(path.clone());
                }
                self.watches.entry(watch).or_default().push(path.clone());
                heard.insert(path.as_os_str());
            }
            let is_in_heard = path.parent().is_some_and(|parent| heard.contains(parent.as_os_str()));
            if !is_in_heard || !stamp.is_heard_in_folder() || (is_folder && watch.is_none()) {
                self.miss(path);
            }
        }
        before.into_keys().filter(|watch| !self.watches.contains_key(watch)).for_each(|old| self.events.forget(old));
    }

    /// Has this path checked at each look.
    pub fn miss(&mut self, path: &Path) {
        self.unheard.push(path.to_owned());
    }

    /// The paths at or below which something may have changed since the last time. None if events were lost.
    pub fn suspects(&mut self, mut holds: impl FnMut(&Path) -> bool) -> Option<Vec<PathBuf>> {
        let mut suspects = mem::take(&mut self.newly_watched);
        suspects.extend(self.events.drain()?.iter().filter_map(|watch| self.watches.get(watch)).flatten().cloned());
        suspects.extend(self.unheard.iter().filter(|path| !holds(path)).cloned());
        let mut topmost = Vec::from_iter(suspects);
        topmost.dedup_by(|inner, outer| inner.starts_with(outer));
        Some(topmost)
    }
}
