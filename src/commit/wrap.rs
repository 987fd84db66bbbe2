//! Wraps the paragraphs of a body that have a long line. Code and URLs stay whole.

use super::WIDTH;

pub fn lines(body: &[String]) -> Vec<String> {
    let (mut wrapped, mut paragraph, mut is_fenced) = (Vec::new(), Vec::new(), false);
    for line in body {
        let is_fence = line.trim_start().starts_with("```");
        let is_verbatim =
            is_fenced || is_fence || line.is_empty() || line.starts_with("    ") || line.starts_with(['\t', '>', '$']);
        if is_verbatim || bullet(line) > 0 {
            wrapped.extend(fill(&std::mem::take(&mut paragraph)));
        }
        if is_verbatim {
            wrapped.push(line.clone())
        } else {
            paragraph.push(line.as_str())
        }
        is_fenced ^= is_fence;
    }
    wrapped.extend(fill(&paragraph));
    wrapped
}

fn fill(paragraph: &[&str]) -> Vec<String> {
    let is_too_long = |line: &&str| line.chars().count() > WIDTH && words(&line[bullet(line)..]).len() > 1;
    if !paragraph.iter().any(is_too_long) {
        return paragraph.iter().map(|line| (*line).to_owned()).collect();
    }
    let (text, indent) = (paragraph.join(" "), bullet(paragraph[0]));
    let mut lines: Vec<String> = Vec::new();
    for word in words(&text[indent..]) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("{:indent$}{word}", "", indent = indent.min(3))),
            None => lines.push(format!("{}{word}", &text[..indent])),
        }
    }
    lines
}

/// The pieces that a line may break between. None starts with what would change the meaning of a line.
fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let pairs_backticks = text.matches('`').count().is_multiple_of(2);
    for word in text.split_ascii_whitespace() {
        let is_marker = word.starts_with(['#', '>', '$']) || word.starts_with("```") || bullet(&format!("{word} ")) > 0;
        match words.last_mut() {
            Some(last) if is_marker || (pairs_backticks && last.matches('`').count() % 2 == 1) => {
                *last += &format!(" {word}")
            }
            _ => words.push(word.to_owned()),
        }
    }
    words
}

/// The length of the mark that starts a list item, or 0.
fn bullet(line: &str) -> usize {
    let text = line.trim_start_matches(' ');
    let after = text.strip_prefix(['-', '*']).or_else(|| {
        let rest = text.trim_start_matches(|each: char| each.is_ascii_digit());
        rest.strip_prefix('.').filter(|_| rest.len() < text.len())
    });
    after.and_then(|rest| rest.strip_prefix(' ')).map_or(0, |rest| line.len() - rest.len())
}
