//! The entries of a log file, last first, in bounded memory whatever the size of the file or of a line.

use std::{fs::File, io, os::unix::fs::FileExt, path::Path};

use super::entry::{Entry, Level};

const CHUNK: u64 = 64 << 10;
/// How much of one entry is read.
const ENTRY_BYTES: u64 = 128 << 10;
/// Text without any entry header is passed on in pieces of this size, so that no call searches for ever.
const LONGEST_SEARCH: u64 = 64 << 20;

pub struct Backwards {
    file: File,
    /// Everything from here on has been returned.
    end: u64,
    /// Bytes of the file from `window_start` on. They never reach far past `end`.
    window: Vec<u8>,
    window_start: u64,
    last_time: i64,
}

impl Backwards {
    pub fn open(path: &Path, before: Option<u64>) -> io::Result<Self> {
        let file = File::open(path)?;
        let meta = file.metadata()?;
        let end = before.unwrap_or(u64::MAX).min(meta.len());
        let last_time = std::os::unix::fs::MetadataExt::mtime(&meta);
        Ok(Self { file, end, window: Vec::new(), window_start: end, last_time })
    }

    pub fn position(&self) -> u64 {
        self.end
    }

    /// The start of the line that the byte before `before` belongs to, if it is not below `floor`.
    fn line_start(&mut self, before: u64, floor: u64) -> io::Result<u64> {
        let mut limit = before - 1;
        while limit > floor {
            if limit <= self.window_start {
                let start = limit.saturating_sub(CHUNK);
                self.window.resize((self.end.min(limit + ENTRY_BYTES) - start) as usize, 0);
                self.file.read_exact_at(&mut self.window, start)?;
                self.window_start = start;
            }
            match memchr::memrchr(b'\n', &self.window[..(limit - self.window_start) as usize]) {
                Some(newline) => return Ok(self.window_start + newline as u64 + 1),
                None => limit = self.window_start,
            }
        }
        Ok(limit)
    }

    fn bytes_from(&self, start: u64) -> &[u8] {
        let from = start.saturating_sub(self.window_start) as usize;
        let length = (self.end - start).min(ENTRY_BYTES) as usize;
        &self.window[from.min(self.window.len())..(from + length).min(self.window.len())]
    }

    fn text_from(&self, start: u64) -> String {
        String::from_utf8_lossy(self.bytes_from(start)).trim_start_matches('\u{feff}').to_owned()
    }

    /// Text that no `FileWriter` wrote, or the rest of an entry whose start was cut off.
    fn foreign(&self, start: u64) -> Entry {
        Entry {
            time: self.last_time,
            level: Level::Info,
            component: "(text without an entry header)".to_owned(),
            request: String::new(),
            body: self.text_from(start).trim().to_owned(),
            position: 0,
            bytes: 0,
            unread: 0,
        }
    }
}

impl Iterator for Backwards {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let floor = self.end.saturating_sub(LONGEST_SEARCH);
        let mut start = self.end;
        let mut entry = None;
        while entry.is_none() && start > floor {
            // A read fails when the file has been rotated meanwhile, and then it has no more entries.
            start = self.line_start(start, floor).ok()?;
            let line = self.bytes_from(start);
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
            if line.get(3..5) == Some(b", ") && line.get(31..33) == Some(b" [") {
                entry = Entry::parse(&self.text_from(start));
            }
        }
        let mut entry = entry.or_else(|| Some(self.foreign(start)).filter(|text| !text.body.is_empty()))?;
        (entry.position, entry.bytes) = (start, self.end - start);
        entry.unread = entry.bytes.saturating_sub(ENTRY_BYTES);
        (self.end, self.last_time) = (start, entry.time);
        Some(entry)
    }
}
