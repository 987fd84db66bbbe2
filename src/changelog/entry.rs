//! One changelog file, in reStructuredText.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

pub const KINDS: [&str; 4] = ["Breaking", "Deprecation", "Feature", "Important"];

static REMOVAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)(?:remov\w+|dropped|stop working)\s+(?:\w+\s+)?(?:in|with)\s+(?:TYPO3\s+)?(?:CMS\s+)?(?:version\s+|v)?(\d{1,2})\b").expect("valid")
});

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    #[serde(rename = "type")]
    pub kind: String,
    pub version: String,
    pub title: String,
    pub removed_in: Option<String>,
    /// Below the changelog's folder.
    pub file: String,
}

impl Entry {
    pub fn parse(kind: &str, version: &str, name: &str, text: &str) -> Self {
        let lines: Vec<_> = text.lines().collect();
        let heading = (0..lines.len())
            .find(|index| underline(&lines, *index).is_some())
            .map_or(name, |index| lines[index].trim());
        let title = plain(heading.split_once(" - ").map_or(heading, |(_, title)| title));
        let major = numbers(version)[0];
        let stated = REMOVAL
            .captures_iter(text)
            .filter_map(|found| found[1].parse::<u32>().ok())
            .find(|named| (major + 1..=major + 3).contains(named));
        let removed_in = match kind {
            "Deprecation" => {
                Some(stated.map_or_else(|| format!("{} (by the usual rule)", major + 1), |named| named.to_string()))
            }
            "Breaking" if ["remov", "drop"].iter().any(|word| title.to_lowercase().contains(word)) => {
                Some(version.to_owned())
            }
            _ => None,
        };
        Self {
            kind: kind.to_owned(),
            version: version.to_owned(),
            title,
            removed_in,
            file: format!("{version}/{name}"),
        }
    }
}

/// Major, minor, and 1 for the patch releases of that minor. It sorts by age.
pub fn numbers(version: &str) -> [u32; 3] {
    let mut parts = version.split('.');
    let mut number = || parts.next().and_then(|part| part.parse::<u16>().ok()).map_or(0, u32::from);
    [number(), number(), version.ends_with(".x").into()]
}

/// The text below the first heading that starts with this word, without the markup that only Sphinx needs.
pub fn section(text: &str, heading: &str) -> Option<String> {
    let lines: Vec<_> = text.lines().collect();
    let is_title = |index: usize| index > 0 && is_rule(lines[index - 1]);
    let start = (0..lines.len()).find(|index| {
        underline(&lines, *index).is_some()
            && !is_title(*index)
            && lines[*index].trim().to_lowercase().starts_with(heading)
    })?;
    let end = (start + 2..lines.len())
        .find(|index| underline(&lines, *index) == underline(&lines, start))
        .unwrap_or(lines.len());
    let is_markup = |line: &str| {
        let directive = line.trim_start().strip_prefix("..").map(str::trim_start);
        is_rule(line)
            || directive.is_some_and(|rest| {
                ["index::", "code-block::", "include::", "_"].iter().any(|name| rest.starts_with(name))
            })
    };
    let mut kept: Vec<_> =
        lines[start + 2..end].iter().filter(|line| !is_markup(line)).map(|line| line.trim_end()).collect();
    kept.dedup_by(|line, before| line.is_empty() && before.is_empty());
    Some(plain(kept.join("\n").trim())).filter(|text| !text.is_empty())
}

/// Drops the role from text such as :php:`Class`.
fn plain(text: &str) -> String {
    let mut result = String::new();
    for piece in text.split_inclusive(":`") {
        let without_role = piece.strip_suffix(":`").and_then(|before| {
            let rest = before.trim_end_matches(|character: char| character.is_ascii_alphanumeric() || character == '-');
            rest.strip_suffix(':').filter(|_| rest.len() < before.len())
        });
        match without_role {
            Some(before) => result.extend([before, "`"]),
            None => result.push_str(piece),
        }
    }
    result
}

fn underline(lines: &[&str], index: usize) -> Option<char> {
    let below = lines
        .get(index + 1)
        .filter(|below| is_rule(below) && !lines[index].trim().is_empty() && !is_rule(lines[index]))?;
    below.chars().next()
}

fn is_rule(line: &str) -> bool {
    let line = line.trim_end();
    line.len() >= 4 && ['=', '-', '~', '^'].iter().any(|mark| line.chars().all(|character| character == *mark))
}
