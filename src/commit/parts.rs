//! A commit message, taken apart and put together again.

use std::fmt;

use once_cell::sync::Lazy;
use regex::Regex;

use super::wrap;

static SUBJECT: Lazy<Regex> = Lazy::new(|| pattern(r"^(\[!!!\])? *(?:\[([a-zA-Z]+)\])? *(\[!!!\])? *(.*)$"));
static TRAILER: Lazy<Regex> =
    Lazy::new(|| pattern(r"^(?i)(Resolves|Related|Releases|Change-Id|Depends|[a-z-]+-(?:by|on)) *: *(.*)$"));
static ISSUE: Lazy<Regex> = Lazy::new(|| pattern(r"^#[0-9]+$"));
static RELEASES: Lazy<Regex> = Lazy::new(|| pattern(r"^(main|[0-9]+\.[0-9]+)(, (main|[0-9]+\.[0-9]+))*$"));
const ORDER: [&str; 3] = ["Resolves", "Related", "Releases"];
/// `git commit --verbose` puts the diff below it.
const SCISSORS: &str = "# ------------------------ >8";

pub struct Parts {
    pub written_subject: String,
    pub is_breaking: bool,
    pub keyword: Option<String>,
    pub summary: String,
    pub has_blank_line: bool,
    pub body: Vec<String>,
    pub trailers: Vec<Trailer>,
}

pub struct Trailer {
    pub name: String,
    value: String,
    pub written: Option<String>,
}

impl Parts {
    /// Without the comments that git would drop.
    pub fn parse(message: &str) -> Self {
        let lines = message.trim_start_matches('\u{feff}').lines().take_while(|line| !line.starts_with(SCISSORS));
        Self::parse_keeping_comments(&lines.filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n"))
    }

    pub fn parse_keeping_comments(message: &str) -> Self {
        let mut lines =
            message.trim_matches(|each: char| each.is_whitespace() || each == '\u{feff}').lines().map(str::trim_end);
        let written_subject = lines.next().unwrap_or_default().to_owned();
        let mut body: Vec<_> = lines.map(str::to_owned).collect();
        let has_blank_line = body.first().is_none_or(String::is_empty);
        let end = body.iter().rposition(|line| !line.is_empty() && !TRAILER.is_match(line)).map_or(0, |last| last + 1);
        let trailers = body.split_off(end);
        body.drain(..body.iter().take_while(|line| line.is_empty()).count());
        let groups = SUBJECT.captures(&written_subject);
        let group = |number| Some(groups.as_ref()?.get(number)?.as_str());
        let mut parts = Self {
            is_breaking: group(1).or(group(3)).is_some(),
            keyword: group(2).map(str::to_uppercase),
            summary: group(4).unwrap_or_default().trim().to_owned(),
            written_subject: written_subject.clone(),
            has_blank_line,
            body,
            trailers: Vec::new(),
        };
        for trailer in trailers.iter().filter_map(|line| TRAILER.captures(line)) {
            let name = ORDER.into_iter().find(|name| name.eq_ignore_ascii_case(&trailer[1])).unwrap_or(&trailer[1]);
            let known = parts.trailers.len();
            trailer[2]
                .split(|each| each == ',' && ORDER[..2].contains(&name))
                .for_each(|value| parts.add_trailer(name, value));
            parts.trailers[known..].iter_mut().for_each(|each| each.written = Some(trailer[0].to_owned()));
        }
        parts
    }

    pub fn add_trailer(&mut self, name: &str, value: &str) {
        let words = value.split(|each: char| each.is_whitespace() || (each == ',' && name == "Releases"));
        let value =
            words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(if name == "Releases" { ", " } else { " " });
        let value =
            if ORDER[..2].contains(&name) && value.parse::<u32>().is_ok() { format!("#{value}") } else { value };
        if !self.trailers.iter().any(|each| each.name == name && each.value == value) {
            self.trailers.push(Trailer { name: name.to_owned(), value, written: None });
        }
    }

    pub fn subject(&self) -> String {
        let mut letters = self.summary.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        let keyword = self.keyword.as_ref().map(|keyword| format!("[{keyword}]")).unwrap_or_default();
        let summary: String = first.chain(letters).collect();
        format!("{}{keyword} {summary}", if self.is_breaking { "[!!!]" } else { "" }).trim().to_owned()
    }

    pub fn draft(&self) -> String {
        let mut trailers: Vec<_> = self.trailers.iter().collect();
        trailers.sort_by_key(|trailer| ORDER.iter().position(|name| *name == trailer.name).unwrap_or(ORDER.len()));
        let trailers: Vec<_> = trailers.into_iter().map(Trailer::to_string).collect();
        let blocks = [self.subject(), wrap::lines(&self.body).join("\n"), trailers.join("\n")];
        blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n\n")
    }
}

impl Trailer {
    pub fn is_valid(&self) -> bool {
        match self.name.as_str() {
            "Resolves" | "Related" => ISSUE.is_match(&self.value),
            "Releases" => RELEASES.is_match(&self.value),
            _ => true,
        }
    }

    pub fn pattern(&self) -> &'static str {
        if self.name == "Releases" { "branches such as \"main, 13.4\"" } else { "an issue number such as #12345" }
    }
}

impl fmt::Display for Trailer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{}: {}", self.name, self.value).trim_end())
    }
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}
