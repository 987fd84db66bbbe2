//! Reads TYPO3's logs from the end, merges them by time and groups repeats.

mod entry;
mod file;
mod shown;

use std::{collections::HashMap, iter::Peekable, path::PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::mask::Masker;
pub use entry::{Entry, Level};
use file::Backwards;
pub use shown::{Presentation, Shown};

/// How much one call reads at most. The cursor goes on from there.
const SCAN_BYTES: u64 = 16 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Query {
    pub files: Vec<PathBuf>,
    /// Entries from the database, newest first, with their uid as position.
    pub rows: Vec<Entry>,
    /// Where an earlier answer stopped in each file.
    pub before: Option<Vec<u64>>,
    pub count: usize,
    /// The least severe level to show.
    pub level: Level,
    pub search: Option<String>,
    pub since: Option<i64>,
    pub budget: usize,
    #[serde(flatten)]
    pub presentation: Presentation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    pub entries: Vec<Shown>,
    /// Where to go on in each file, which is also how many of its bytes are unread.
    pub before: Vec<u64>,
    pub rows_read: usize,
    /// False if entries that match may be left.
    pub complete: bool,
}

struct Source {
    entries: Peekable<Box<dyn Iterator<Item = Entry>>>,
    position: u64,
    taken: usize,
}

pub fn read(mut query: Query, masker: &Masker) -> Result<Page> {
    let mut sources = Vec::new();
    for (index, path) in query.files.iter().enumerate() {
        let before = query.before.as_ref().and_then(|positions| positions.get(index).copied());
        let file = Backwards::open(path, before).with_context(|| format!("Cannot read {}", path.display()))?;
        sources.push(Source::new(file.position(), file));
    }
    sources.push(Source::new(0, std::mem::take(&mut query.rows).into_iter()));

    let search = query.search.as_deref().map(str::to_lowercase);
    let mut groups = Groups { query: &query, masker, shown: Vec::new(), index: HashMap::new(), bytes: 0 };
    let mut scanned = 0;
    let complete = loop {
        let Some(source) = newest(&mut sources) else { break true };
        let Some(entry) = source.entries.peek().filter(|entry| query.since.is_none_or(|since| entry.time >= since))
        else {
            break true;
        };
        let wanted = entry.level <= query.level && search.as_ref().is_none_or(|search| entry.mentions(search));
        if scanned >= SCAN_BYTES || (wanted && !groups.add(entry)) {
            break false;
        }
        scanned += entry.bytes;
        (source.position, source.taken) = (entry.position, source.taken + 1);
        source.entries.next();
    };
    let rows_read = sources.pop().map_or(0, |rows| rows.taken);
    Ok(Page { entries: groups.shown, before: sources.iter().map(|s| s.position).collect(), rows_read, complete })
}

impl Source {
    fn new(position: u64, entries: impl Iterator<Item = Entry> + 'static) -> Self {
        Self { entries: (Box::new(entries) as Box<dyn Iterator<Item = Entry>>).peekable(), position, taken: 0 }
    }
}

/// Of equal times the first source wins, so that a file's entry, which has the trace, beats its twin in the database.
fn newest(sources: &mut [Source]) -> Option<&mut Source> {
    let timed = sources.iter_mut().filter_map(|source| Some((source.entries.peek()?.time, source)));
    timed.min_by_key(|(time, _)| -time).map(|(_, source)| source)
}

struct Groups<'a> {
    query: &'a Query,
    masker: &'a Masker,
    shown: Vec<Shown>,
    index: HashMap<u64, usize>,
    bytes: usize,
}

impl Groups<'_> {
    /// False if the entry is a new one and the answer is full.
    fn add(&mut self, entry: &Entry) -> bool {
        let identity = entry.identity();
        if let Some(&known) = self.index.get(&identity) {
            self.shown[known].repeat(entry);
            return true;
        }
        if self.shown.len() >= self.query.count {
            return false;
        }
        let shown = self.query.presentation.show(entry, self.masker);
        self.bytes += serde_json::to_string(&shown).map_or(0, |json| json.len()) + Shown::REPEAT_BYTES;
        if self.bytes > self.query.budget && !self.shown.is_empty() {
            return false;
        }
        self.index.insert(identity, self.shown.len());
        self.shown.push(shown);
        true
    }
}
