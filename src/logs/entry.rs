//! One log entry, and how TYPO3's `FileWriter` spells it.

use std::hash::Hash;

use chrono::DateTime;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use xxhash_rust::xxh3::Xxh3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Emergency,
    Alert,
    Critical,
    Error,
    Warning,
    Notice,
    Info,
    Debug,
}

#[derive(Debug, Deserialize)]
pub struct Entry {
    pub time: i64,
    pub level: Level,
    pub component: String,
    pub request: String,
    /// The message, followed by ` - ` and the context as JSON if there is one. Only the start of a huge entry.
    pub body: String,
    #[serde(default)]
    pub position: u64,
    /// The size of the whole entry in its file.
    #[serde(default)]
    pub bytes: u64,
    /// The bytes of the entry that are not in `body`, because it is huge.
    #[serde(default)]
    pub unread: u64,
}

const CONTEXT_START: &str = " - {\"";

impl Entry {
    /// Parses `Sat, 26 Dec 2026 04:07:29 +0000 [ERROR] request="…" component="…": body`.
    pub fn parse(text: &str) -> Option<Self> {
        let (date, rest) = text.split_at_checked(31)?;
        let (level, rest) = rest.strip_prefix(" [")?.split_once("] request=\"")?;
        let (request, rest) = rest.split_once("\" component=\"")?;
        let (component, body) = rest.split_once("\":")?;
        if request.len() > 64 || component.len() > 512 {
            return None;
        }
        Some(Self {
            time: DateTime::parse_from_rfc2822(date).ok()?.timestamp(),
            level: Level::deserialize(Value::from(level.to_ascii_lowercase())).ok()?,
            component: component.to_owned(),
            request: request.to_owned(),
            body: body.trim().to_owned(),
            position: 0,
            bytes: 0,
            unread: 0,
        })
    }

    pub fn message_and_context(&self) -> (&str, Map<String, Value>) {
        // The message may hold JSON too. The context is the part that parses up to the end.
        let context = self
            .body
            .match_indices(CONTEXT_START)
            .take(16)
            .find_map(|(at, _)| Some((&self.body[..at], serde_json::from_str(&self.body[at + 3..]).ok()?)));
        // TYPO3 writes a bare dash for a context that is not valid UTF-8.
        context.unwrap_or_else(|| (self.body.strip_suffix(" -").unwrap_or(&self.body), Map::new()))
    }

    /// Equal for repeats, which differ only in time, request and context.
    pub(super) fn identity(&self) -> u64 {
        let mut hash = Xxh3::new();
        (self.level, &self.component, self.message_and_context().0).hash(&mut hash);
        hash.digest()
    }

    pub(super) fn mentions(&self, lowercase: &str) -> bool {
        [&self.body, &self.component, &self.request].iter().any(|text| text.to_lowercase().contains(lowercase))
    }
}
