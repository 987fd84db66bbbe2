//! The one masker. It prevents accidents; it does not stop a client that sets out to read secrets.

mod keys;
mod secrets;

use std::{borrow::Cow, sync::Arc};

use aho_corasick::AhoCorasick;
use once_cell::sync::Lazy;
use parking_lot::Mutex;
use regex::{Captures, Regex};
use serde_json::Value;

use crate::text::shorten;
pub use keys::is_secret_key;
pub use secrets::Secrets;

pub const MASKED: &str = "***MASKED***";

/// The part of a URL or DSN before its host. A password may hold an unescaped `@`, so the last one counts.
static CREDENTIALS: Lazy<Regex> =
    Lazy::new(|| regex(r#"(:(?://|\\/\\/))((?:[^[:space:]/:@"'<>\\]*:[^[:space:]/"'<>\\]*)|[^[:space:]/:"'<>\\]+)@"#));
static PASSWORD_HASH: Lazy<Regex> = Lazy::new(|| {
    regex(concat!(
        r"\$argon2(?:id|i|d)\$[[:alnum:]=,$+/\\]+|\$2[abxy]\$[0-9]{2}\$[[:alnum:]./\\]{20,}",
        r"|\$pbkdf2[[:alnum:]-]*\$[0-9]+\$[[:alnum:]$+./=\\]+|\$[PH]\$[[:alnum:]./\\]{31,}|\$[156]\$[[:alnum:]./=\\]+\$[[:alnum:]./$\\]{22,}",
    ))
});
/// `"key":"value"` as in JSON, and `key=value` as in a query string or a PDO DSN.
static PAIR: Lazy<Regex> = Lazy::new(|| {
    regex(r#""([[:word:].-]+)" ?: ?"((?:[^"\\]|\\.)+)"|([[:word:].-]+)=([^[:space:]&;"'<>=][^[:space:]&;"'<>]*)"#)
});

static CURRENT: Lazy<Mutex<Arc<Masker>>> = Lazy::new(|| Mutex::new(Arc::new(Masker::new(Vec::new()))));

/// Sets the masker of a template, which its children inherit with all patterns compiled.
pub fn install(masker: Masker) {
    masker.free_text(r#"a://b:c@d $2y$10$ "key":"value" key=value"#);
    *CURRENT.lock() = Arc::new(masker);
}

pub fn current() -> Arc<Masker> {
    CURRENT.lock().clone()
}

pub struct Masker {
    secrets: AhoCorasick,
}

impl Masker {
    pub fn new(secrets: Vec<String>) -> Self {
        Self { secrets: AhoCorasick::new(secrets).expect("the number and length of secrets are bounded") }
    }

    /// Masks known secret values, password hashes and credentials in URLs.
    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut text = self.known_values(text);
        if text.contains('@')
            && let Cow::Owned(masked) = CREDENTIALS.replace_all(&text, mask_credentials)
        {
            text = masked.into();
        }
        if text.contains('$')
            && let Cow::Owned(masked) = PASSWORD_HASH.replace_all(&text, MASKED)
        {
            text = masked.into();
        }
        text
    }

    /// Like [`Self::text`], and also the values of secret keys written inside the text.
    pub fn free_text(&self, text: &str) -> String {
        let text = self.text(text);
        if !text.contains(['=', '"']) {
            return text.into_owned();
        }
        let masked = PAIR.replace_all(&text, |pair: &Captures| {
            let (whole, [key, value]) = pair.extract();
            let value_ends = whole.len() - usize::from(whole.starts_with('"'));
            let inner = if is_secret_key(key) { MASKED.to_owned() } else { self.free_text_inside(whole, value) };
            format!("{}{inner}{}", &whole[..value_ends - value.len()], &whole[value_ends..])
        });
        masked.into_owned()
    }

    /// A harmless JSON key may hold a URL with a token. One level is enough, and keeps the work linear.
    fn free_text_inside(&self, pair: &str, value: &str) -> String {
        if pair.starts_with('"') { self.free_text(value) } else { value.to_owned() }
    }

    /// Applies [`Self::text`] to every string and key. For results, where a key may mean anything.
    pub fn everywhere(&self, value: &mut Value) {
        match value {
            Value::String(text) => {
                if let Cow::Owned(masked) = self.text(text) {
                    *text = masked;
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.everywhere(item)),
            Value::Object(fields) => {
                fields.values_mut().for_each(|field| self.everywhere(field));
                if fields.keys().any(|key| self.text(key) != **key) {
                    *fields =
                        std::mem::take(fields).into_iter().map(|(k, v)| (self.text(&k).into_owned(), v)).collect();
                }
            }
            _ => {}
        }
    }

    /// For configuration, where a key tells what its value is.
    pub fn by_key(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.free_text(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.by_key(item)),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| self.field(key, field)),
            _ => {}
        }
    }

    /// Masks a database row, and only then cuts its cells, so that no half of a secret is left.
    pub fn row(&self, columns: &[String], cells: &mut [Value], cell_bytes: usize) {
        for (column, cell) in columns.iter().zip(cells) {
            self.field(column, cell);
            if let Value::String(text) = cell
                && text.len() > cell_bytes
            {
                *text = shorten(text, cell_bytes);
            }
        }
    }

    fn field(&self, key: &str, value: &mut Value) {
        if keys::guards(key, value) { mask_leaves(value) } else { self.by_key(value) }
    }

    /// Secrets may overlap, so each stretch that any of them covers becomes one mask.
    fn known_values<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut found: Vec<_> = self.secrets.find_overlapping_iter(text).map(|m| (m.start(), m.end())).collect();
        if found.is_empty() {
            return text.into();
        }
        found.sort_unstable();
        let (mut masked, mut done) = (String::new(), 0);
        for (start, end) in found {
            if start >= done {
                masked.extend([&text[done..start], MASKED]);
            }
            done = done.max(end);
        }
        (masked + &text[done..]).into()
    }
}

/// Whether a secret is set at all stays visible.
fn mask_leaves(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(mask_leaves),
        Value::Object(fields) => fields.values_mut().for_each(mask_leaves),
        Value::Null | Value::Bool(_) => {}
        _ if *value == "" => {}
        _ => *value = MASKED.into(),
    }
}

fn mask_credentials(found: &Captures) -> String {
    // `ssh://git@host` names no secret.
    if &found[2] == "git" { found[0].to_owned() } else { format!("{}{MASKED}@", &found[1]) }
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is a constant")
}
