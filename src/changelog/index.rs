//! The search index of one installed changelog.

use std::{
    cmp::Reverse,
    fs,
    os::unix::{ffi::OsStrExt, fs::MetadataExt},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::entry::{self, Entry, KINDS};
use crate::search::{self, Document, index::Index};

/// Entries that follow each other and share a version and a kind. The newest come first.
#[derive(Serialize, Deserialize)]
pub struct Group(pub String, pub String, pub usize);

/// Its header is a list of [`Group`], and its values are [`Entry`].
pub fn open(folder: &Path, store: &Path) -> Result<Index> {
    let versions = versions(folder).with_context(|| format!("Cannot read the changelog in {}", folder.display()))?;
    let file = store.join(format!("changelog-{:016x}", fingerprint(&versions)?));
    Index::open(&file).or_else(|_| {
        for old in fs::read_dir(store)?.flatten().filter(|each| each.file_name().as_bytes().starts_with(b"changelog-"))
        {
            let _ = fs::remove_file(old.path());
        }
        build(&file, &versions)
    })
}

pub fn read(file: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&fs::read(file)?).into_owned())
}

fn versions(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let named =
        fs::read_dir(folder)?.flatten().map(|each| (each.file_name().to_string_lossy().into_owned(), each.path()));
    let mut versions: Vec<_> = named.filter(|(name, _)| entry::numbers(name)[0] > 0).collect();
    versions.sort_by_key(|(name, _)| Reverse(entry::numbers(name)));
    Ok(versions)
}

/// Composer and git replace files, which their folder shows.
fn fingerprint(versions: &[(String, PathBuf)]) -> Result<u64> {
    let mut hash = Xxh3::new();
    hash.update(crate::VERSION.as_bytes());
    for (name, folder) in versions {
        let status = folder.metadata()?;
        hash.update(format!("{name} {} {} {}", status.ino(), status.mtime(), status.mtime_nsec()).as_bytes());
    }
    Ok(hash.digest())
}

fn build(file: &Path, versions: &[(String, PathBuf)]) -> Result<Index> {
    let (mut groups, mut entries, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    for (version, folder) in versions {
        let mut names: Vec<_> =
            fs::read_dir(folder)?.flatten().filter_map(|each| each.file_name().into_string().ok()).collect();
        names.sort();
        for kind in KINDS {
            let before = entries.len();
            for name in names.iter().filter(|name| name.starts_with(kind) && name.ends_with(".rst")) {
                let text = read(&folder.join(name))?;
                let entry = Entry::parse(kind, version, name, &text);
                let issue = name.split('-').nth(1).unwrap_or_default();
                texts.push((format!("{kind} {issue} {}", entry.title), format!("{name} {text}")));
                entries.push(entry);
            }
            groups.push(Group(version.clone(), kind.to_owned(), entries.len() - before));
        }
    }
    let terms = search::index(texts.iter().map(|(title, body)| Document { title, body }));
    Index::create(Some(file), &groups, terms, &entries)
}
