//! Runs in a template and its children, and writes the journal of what PHP reads outside the watched places.

use std::{
    borrow::Cow,
    collections::BTreeSet,
    fs,
    os::unix::ffi::OsStrExt,
    path::{self, Component, Path, PathBuf},
};

use memchr::memmem;
use parking_lot::Mutex;

use super::{
    journal::{Aspect, Journal, Subject},
    scope::{self, Scope},
};

static OBSERVER: Mutex<Option<Observer>> = Mutex::new(None);

/// What PHP is about to do with a path.
#[derive(Clone, Copy)]
pub enum Access {
    Probe,
    /// PHP does this to every folder on the way to a file, so only a link or a missing path is of interest.
    Resolve,
    Read,
    List,
    /// The path is a pattern.
    Glob,
    Write,
}

pub struct Observer {
    scope: Scope,
    journal: Journal,
    is_booting: bool,
    /// What this process has put into the journal.
    recorded: BTreeSet<Subject>,
    /// Were these watched, each boot would call for the next.
    written: BTreeSet<PathBuf>,
}

/// Observes this process, and those that it forks.
pub fn begin(scope: Scope, journal: PathBuf) {
    *OBSERVER.lock() = Some(Observer::new(scope, journal));
    #[cfg(target_os = "linux")]
    super::hooks::install();
}

pub fn end_boot() {
    if let Some(observer) = OBSERVER.lock().as_mut() {
        observer.end_boot();
    }
}

/// For paths that PHP names itself, which is all that is known where there are no hooks.
pub fn watch(paths: &[PathBuf]) {
    for path in paths {
        notice(if path.is_dir() { Access::List } else { Access::Read }, path);
    }
}

pub(super) fn notice(access: Access, path: &Path) {
    // A signal handler may get here while the lock is held.
    if let Some(mut observer) = OBSERVER.try_lock()
        && let Some(observer) = observer.as_mut()
    {
        observer.notice(access, path);
    }
}

impl Observer {
    pub fn new(scope: Scope, journal: PathBuf) -> Self {
        let (recorded, written) = Default::default();
        Self { scope, journal: Journal::at(journal), is_booting: true, recorded, written }
    }

    /// If a call writes what the boot has read, that is a change like any other.
    pub fn end_boot(&mut self) {
        self.is_booting = false;
        self.recorded.clear();
    }

    pub fn notice(&mut self, access: Access, path: &Path) {
        let path = normalized(path);
        // A page names any number of images and styles, and no cache holds what is in them.
        if !self.scope.overlooks(&path) || (!self.is_booting && scope::is_asset(&path)) {
            return;
        }
        match access {
            Access::Resolve if path.is_symlink() => self.record(Aspect::Target, &path),
            Access::Resolve if path.exists() => {}
            Access::Probe | Access::Resolve => self.record(Aspect::Existence, &path),
            Access::Read => self.record(Aspect::Content, &path),
            Access::List => self.record(Aspect::Names, &path),
            Access::Glob => self.record_glob(&path),
            Access::Write => self.disregard(&path),
        }
    }

    fn record(&mut self, aspect: Aspect, path: &Path) {
        if !self.written.iter().any(|written| changes(written, aspect, path)) {
            self.recorded.extend(self.journal.record(aspect, path));
        }
    }

    /// Takes every subfolder for a match of a wildcard, which is only more careful than needed.
    fn record_glob(&mut self, pattern: &Path) {
        let is_wild = |each: &&Path| each.as_os_str().as_bytes().iter().any(|byte| b"*?[{".contains(byte));
        let first_wild = pattern.ancestors().take_while(is_wild).last();
        let Some((first_wild, folder)) = first_wild.zip(first_wild.and_then(Path::parent)) else {
            return self.record(Aspect::Existence, pattern);
        };
        self.notice(Access::List, folder);
        let Some(rest) = pattern.strip_prefix(first_wild).ok().filter(|rest| rest.iter().next().is_some()) else {
            return;
        };
        for inner in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if inner.is_dir() && !is_wild(&inner.as_path()) {
                self.notice(Access::Glob, &inner.join(rest));
            }
        }
    }

    fn disregard(&mut self, written: &Path) {
        for subject in self.recorded.extract_if(.., |(aspect, path)| changes(written, *aspect, path)) {
            self.journal.take_back(subject);
        }
        self.written.insert(written.to_owned());
    }
}

/// Whether writing to one path changes what is seen of another.
fn changes(written: &Path, aspect: Aspect, path: &Path) -> bool {
    written == path || (aspect == Aspect::Names && written.parent() == Some(path))
}

/// Absolute and without dots. It asks the file system nothing, since this runs thousands of times in a boot.
fn normalized(path: &Path) -> Cow<'_, Path> {
    let bytes = path.as_os_str().as_bytes();
    if path.is_absolute() && memmem::find(bytes, b"/.").is_none() && memmem::find(bytes, b"//").is_none() {
        return Cow::Borrowed(path);
    }
    Cow::Owned(without_dots(&path::absolute(path).unwrap_or_default()))
}

pub(super) fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}
