//! TYPO3's rules for commit messages.

mod parts;
mod wrap;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use parts::Parts;

const KEYWORDS: [&str; 5] = ["BUGFIX", "FEATURE", "TASK", "DOCS", "SECURITY"];
const GOOD_SUBJECT: usize = 52;
const WIDTH: usize = 72;
const MAX_BYTES: usize = 6_000;

/// Either a whole message, or its parts.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    pub message: Option<String>,
    pub summary: Option<String>,
    pub keyword: Option<String>,
    pub body: Option<String>,
    pub issue: Option<String>,
    pub releases: Option<String>,
    pub workflow: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Review {
    pub draft: String,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize)]
pub struct Diagnostic {
    pub level: &'static str,
    pub code: &'static str,
    pub message: String,
}

/// The draft has all corrected that can be without a choice. The diagnostics are about what was given.
pub fn review(request: &Request) -> Result<Review> {
    let Request { message, summary, keyword, body, issue, releases, workflow } = request;
    let size: usize = [message, summary, keyword, body, issue, releases].into_iter().flatten().map(String::len).sum();
    ensure!(size <= MAX_BYTES, "A commit message may have {MAX_BYTES} bytes at most.");
    let is_core = match workflow.as_deref().map(str::to_lowercase).as_deref() {
        None | Some("project") => false,
        Some("core") => true,
        Some(_) => bail!("The workflow is \"project\" or \"core\"."),
    };
    let mut parts = match (message, summary) {
        (Some(message), None) if body.is_none() => Parts::parse(message),
        (None, Some(summary)) => {
            let subject = summary.split_whitespace().collect::<Vec<_>>().join(" ");
            Parts::parse_keeping_comments(&format!("{subject}\n\n{}", body.as_deref().unwrap_or_default()))
        }
        _ => bail!("Give either a whole \"message\", or a \"summary\" with its other parts."),
    };
    if let Some(keyword) = keyword {
        parts.is_breaking |= keyword.contains("!!!");
        parts.keyword = Some(bare_keyword(keyword));
    }
    let numbers = issue.iter().flat_map(|list| list.split([',', ' '])).filter(|number| !number.is_empty());
    let added = numbers.map(|number| ("Resolves", number)).chain(releases.as_deref().map(|list| ("Releases", list)));
    added.for_each(|(name, value)| parts.add_trailer(name, value));
    let mut diagnostics = of_content(&parts, is_core);
    if message.is_some() {
        diagnostics.extend(of_form(&parts));
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.level);
    Ok(Review { draft: parts.draft(), diagnostics })
}

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(&bare_keyword(word).as_str())
}

fn bare_keyword(word: &str) -> String {
    word.trim_matches(['[', ']', '!', ' ']).replace(char::is_whitespace, " ").to_uppercase()
}

fn of_content(parts: &Parts, is_core: bool) -> Vec<Diagnostic> {
    let allowed = &KEYWORDS[..KEYWORDS.len() - usize::from(is_core)];
    let length = parts.subject().chars().count();
    let summary = parts.summary.to_lowercase();
    let deprecates = summary.starts_with("deprecat") || summary.contains("as deprecated");
    let lacks = |name| is_core && !parts.trailers.iter().any(|trailer| trailer.name == name);
    let kind = if deprecates { "Deprecation" } else { "Breaking" };
    let malformed = parts.trailers.iter().find(|trailer| !trailer.is_valid());
    collect([
        (
            !parts.keyword.as_deref().is_some_and(|keyword| allowed.contains(&keyword)),
            "error",
            "keyword",
            format!("The subject starts with one of [{}].", allowed.join("], [")),
        ),
        (summary.is_empty(), "error", "summary-missing", "The subject needs a summary.".into()),
        (length > WIDTH, "error", "subject-length", format!("The subject has {length} characters, over {WIDTH}.")),
        (
            length > GOOD_SUBJECT && length <= WIDTH,
            "warning",
            "subject-length",
            format!("The subject has {length} characters, over {GOOD_SUBJECT}."),
        ),
        (deprecates && parts.is_breaking, "error", "deprecation-breaking", "A deprecation is never [!!!].".into()),
        (
            malformed.is_some(),
            "error",
            "trailer-value",
            malformed.map(|each| format!("{} takes {}.", each.name, each.pattern())).unwrap_or_default(),
        ),
        (lacks("Resolves"), "error", "resolves-missing", "Core needs a line \"Resolves: #12345\".".into()),
        (lacks("Releases"), "error", "releases-missing", "Core needs a line such as \"Releases: main, 13.4\".".into()),
        (
            is_core && (parts.is_breaking || deprecates),
            "warning",
            "changelog",
            format!("The patch needs a file {kind}-ISSUE-Title.rst in typo3/sysext/core/Documentation/Changelog/."),
        ),
    ])
}

/// What the draft corrects.
fn of_form(parts: &Parts) -> Vec<Diagnostic> {
    collect([
        (
            parts.subject() != parts.written_subject,
            "error",
            "subject-form",
            "Write [!!!] first, the keyword in upper case, one space, and a capitalised summary.".into(),
        ),
        (!parts.has_blank_line, "error", "blank-line", "A blank line follows the subject.".into()),
        (
            wrap::lines(&parts.body) != parts.body,
            "warning",
            "body-width",
            format!("The body wraps at {WIDTH} characters."),
        ),
        (
            parts.trailers.iter().any(|each| each.written.as_ref().is_some_and(|line| *line != each.to_string())),
            "error",
            "trailer-form",
            "Write trailers as \"Resolves: #12345\", one issue on each line.".into(),
        ),
    ])
}

fn collect<const N: usize>(rules: [(bool, &'static str, &'static str, String); N]) -> Vec<Diagnostic> {
    rules
        .into_iter()
        .filter(|rule| rule.0)
        .map(|(_, level, code, message)| Diagnostic { level, code, message })
        .collect()
}
