//! What an answer shows of an entry: masked, with short paths, and with the project's own frames first.

use chrono::{DateTime, SecondsFormat};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::entry::{Entry, Level};
use crate::{
    mask::Masker,
    text::{shorten, shorten_part},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Presentation {
    pub root: String,
    pub own_code: Vec<String>,
    pub full: bool,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Shown {
    pub time: String,
    pub level: Level,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub component: String,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_time: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub frames: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frames_omitted: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<String>,
}

impl Shown {
    /// What `count` and `firstTime` may add later.
    pub(super) const REPEAT_BYTES: usize = 52;

    pub(super) fn repeat(&mut self, earlier: &Entry) {
        self.count = Some(self.count.unwrap_or(1) + 1);
        self.first_time = Some(iso(earlier.time));
    }
}

impl Presentation {
    pub(super) fn show(&self, entry: &Entry, masker: &Masker) -> Shown {
        let (message_bytes, most_frames) = if self.full { (8_000, 50) } else { (600, 3) };
        let clean = |text: &str| masker.free_text(text).replace(&format!("{}/", self.root), "");
        let (message, mut context) = entry.message_and_context();
        let exception = take_text(&mut context, "exception").unwrap_or_default();
        let url = take_text(&mut context, "request_url");
        let at = place(&context, message);

        let mut frames = self.frames(if exception.is_empty() { message } else { &exception });
        let frames_omitted = frames.len().checked_sub(most_frames).filter(|omitted| *omitted > 0);
        frames.truncate(most_frames);
        let message = clean(message);
        let message = shorten_part(&message, message.len() as u64 + entry.unread, message_bytes);
        let mut context = Value::from(context);
        masker.by_key(&mut context);
        Shown {
            time: iso(entry.time),
            level: entry.level,
            component: entry.component.clone(),
            message,
            at: at.map(|at| shorten(&clean(&at), 300)),
            url: url.filter(|url| url.len() > "http://".len()).map(|url| shorten(&clean(&url), 300)),
            count: None,
            first_time: None,
            frames: frames.iter().map(|frame| shorten(&clean(frame), 250)).collect(),
            frames_omitted,
            request: Some(entry.request.clone()).filter(|request| self.full && !request.is_empty()),
            context: Some(context.to_string())
                .filter(|json| self.full && json != "{}")
                .map(|json| shorten(&clean(&json), 3_000)),
        }
    }

    /// From `#3 /file.php(12): Class->method('argument')`. Arguments go, since they may be the start of a secret.
    fn frames(&self, trace: &str) -> Vec<String> {
        let parse = |line: &str| {
            let (number, rest) = line.strip_prefix('#')?.split_once(' ')?;
            let (place, call) = rest.split_once("): ")?;
            let (file, line) = place.rsplit_once('(')?;
            let call = call.split('(').next()?.rsplit('\\').next()?;
            let is_own = self.own_code.iter().any(|folder| {
                file.strip_prefix(folder).is_some_and(|inner| inner.starts_with('/') && !inner.contains("/vendor/"))
            });
            Some((!is_own, format!("#{} {file}:{line} {call}()", number.parse::<u32>().ok()?)))
        };
        let mut frames: Vec<_> = trace.lines().filter_map(parse).collect();
        frames.sort_by_key(|(foreign, _)| *foreign);
        frames.into_iter().map(|(_, frame)| frame).collect()
    }
}

fn take_text(context: &mut Map<String, Value>, key: &str) -> Option<String> {
    context.shift_remove(key)?.as_str().map(str::to_owned)
}

/// The file and line, from the context or from one of the ways in which TYPO3 words them.
fn place(context: &Map<String, Value>, message: &str) -> Option<String> {
    if let (Some(Value::String(file)), Some(line)) = (context.get("file"), context.get("line")) {
        return Some(format!("{file}:{line}"));
    }
    [(", in file ", ":"), (" thrown in file ", " in line "), (" in /", " line ")].iter().find_map(
        |(before, between)| {
            let from = message.rfind(before)? + before.trim_end_matches('/').len();
            let (file, rest) = message[from..].split_once(between)?;
            let line = rest.split(|c: char| !c.is_ascii_digit()).next().filter(|line| !line.is_empty())?;
            Some(format!("{file}:{line}"))
        },
    )
}

fn iso(time: i64) -> String {
    DateTime::from_timestamp(time, 0).unwrap_or_default().to_rfc3339_opts(SecondsFormat::Secs, true)
}
