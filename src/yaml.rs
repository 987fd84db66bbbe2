//! The keys, values and comments of a YAML text, each with its line. TYPO3's own parser gives no lines.

use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle, Span};
use serde::Serialize;

const DEEPEST_NESTING: usize = 128;

#[derive(Debug, Default, Serialize)]
pub struct Outline {
    /// In the order of the text. A key that is given twice is here twice.
    pub entries: Vec<Entry>,
    pub comments: Vec<Comment>,
    /// Where the parser gave up. The entries before that place are there.
    pub error: Option<Error>,
}

/// A key of a mapping, or an item of a sequence, whose last key is then its index.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub path: Vec<String>,
    pub line: usize,
    /// None for a mapping, a sequence or an alias.
    pub value: Option<String>,
    pub value_line: usize,
    pub last_line: usize,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Comment {
    pub text: String,
    pub line: usize,
    pub follows_code: bool,
}

#[derive(Debug, Serialize)]
pub struct Error {
    pub message: String,
    pub line: usize,
}

enum Open {
    /// With the key, and its line, that waits for a value.
    Mapping(Option<(String, usize)>),
    /// With the index of the next item.
    Sequence(usize),
}

#[derive(Default)]
struct Walk {
    lines: Vec<Vec<char>>,
    entries: Vec<Entry>,
    open: Vec<(Open, Vec<String>)>,
    /// From and to a line and column. A `#` in there starts no comment.
    scalars: Vec<Range<(usize, usize)>>,
}

pub fn outline(text: &str) -> Outline {
    let text = text.trim_start_matches('\u{feff}');
    let mut walk = Walk { lines: text.lines().map(|line| line.chars().collect()).collect(), ..Walk::default() };
    let mut error = None;
    for step in Parser::new_from_str(text) {
        match step {
            Ok((_, span)) if walk.open.len() > DEEPEST_NESTING => {
                let message = format!("It is nested more than {DEEPEST_NESTING} deep");
                error = Some(Error { message, line: span.start.line() });
            }
            Ok((event, span)) => walk.take(event, span),
            Err(failure) => error = Some(Error { message: failure.info().into(), line: failure.marker().line() }),
        }
        if error.is_some() {
            break;
        }
    }
    Outline { comments: comments(text, &walk.scalars), entries: walk.entries, error }
}

impl Walk {
    fn take(&mut self, event: Event, span: Span) {
        match event {
            Event::Scalar(text, style, ..) => {
                let start = (span.start.line(), span.start.col());
                let closing_quote = match style {
                    ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => self.closing_quote(start),
                    _ => None,
                };
                self.scalars.push(start..closing_quote.unwrap_or((span.end.line(), span.end.col())));
                // The span of a block begins at its `|` and ends on the line after its text.
                let (first, last) = match style {
                    ScalarStyle::Literal | ScalarStyle::Folded => (span.start.line() + 1, span.end.line() - 1),
                    _ => (span.start.line(), span.end.line()),
                };
                self.add(Some(text.into_owned()), first, last.max(first));
            }
            Event::Alias(_) => drop(self.add(None, span.start.line(), span.start.line())),
            Event::MappingStart(..) => self.enter(Open::Mapping(None), span),
            Event::SequenceStart(..) => self.enter(Open::Sequence(0), span),
            Event::MappingEnd | Event::SequenceEnd => drop(self.open.pop()),
            _ => {}
        }
    }

    /// The parser's span of a quoted scalar takes in the comment after it.
    fn closing_quote(&self, (line, column): (usize, usize)) -> Option<(usize, usize)> {
        let quote = *self.lines.get(line - 1)?.get(column)?;
        let mut column = column + 1;
        for (line, letters) in (line..).zip(&self.lines[line - 1..]) {
            while let Some(&letter) = letters.get(column) {
                let is_escape =
                    if quote == '"' { letter == '\\' } else { letters[column..].starts_with(&[quote, quote]) };
                if letter == quote && !is_escape {
                    return Some((line, column));
                }
                column += if is_escape { 2 } else { 1 };
            }
            column = 0;
        }
        None
    }

    fn enter(&mut self, collection: Open, span: Span) {
        let path = self.add(None, span.start.line(), span.start.line());
        self.open.push((collection, path));
    }

    /// Takes a node as the next key or value of the innermost collection, and returns its path.
    fn add(&mut self, value: Option<String>, value_line: usize, last_line: usize) -> Vec<String> {
        let Some((collection, parent)) = self.open.last_mut() else { return Vec::new() };
        let (key, line) = match collection {
            Open::Sequence(next) => {
                *next += 1;
                ((*next - 1).to_string(), value_line)
            }
            Open::Mapping(waiting) => match waiting.take() {
                Some(key) => key,
                None => {
                    *waiting = Some((value.unwrap_or_default(), value_line));
                    return parent.clone();
                }
            },
        };
        let path = [parent.as_slice(), &[key]].concat();
        self.entries.push(Entry { path: path.clone(), line, value, value_line, last_line });
        path
    }
}

/// The parser drops comments, so they are what begins with `#` outside of every scalar.
fn comments(text: &str, scalars: &[Range<(usize, usize)>]) -> Vec<Comment> {
    let is_in_scalar = |place: (usize, usize)| {
        let begun = scalars.partition_point(|scalar| scalar.start <= place);
        scalars[..begun].last().is_some_and(|scalar| scalar.contains(&place))
    };
    let mut comments = Vec::new();
    for (line, content) in (1..).zip(text.lines()) {
        let start = content.char_indices().enumerate().find(|&(column, (offset, letter))| {
            let stands_alone = || content[..offset].chars().next_back().is_none_or(char::is_whitespace);
            letter == '#' && stands_alone() && !is_in_scalar((line, column))
        });
        if let Some((_, (offset, _))) = start {
            let follows_code = !content[..offset].trim().is_empty();
            comments.push(Comment { text: content[offset..].into(), line, follows_code });
        }
    }
    comments
}
