//! Turns text into terms. An identifier counts whole and by its parts, so that both its name and a
//! plain description find it.

use std::collections::HashMap;

use heck::ToSnakeCase;
use rust_stemmers::{Algorithm, Stemmer};

/// Rare in reference text, so they would outweigh the words that matter in a question.
const FILLER: &[&str] = &[
    "a", "an", "and", "any", "are", "can", "do", "does", "for", "happened", "how", "i", "in", "is", "it", "me", "my",
    "of", "on", "or", "should", "the", "to", "was", "we", "what", "when", "where", "which", "why", "with",
];
const MOST_WORDS: usize = 32;

pub struct Splitter {
    stemmer: Stemmer,
    known: HashMap<String, Vec<String>>,
}

#[derive(Debug, Default)]
pub struct Query {
    pub words: Vec<String>,
    /// Those of the words that are written like identifiers.
    pub names: Vec<String>,
    /// Neighbours, as in `Class::method`. They only add to a score.
    pub pairs: Vec<String>,
}

impl Default for Splitter {
    fn default() -> Self {
        Self { stemmer: Stemmer::create(Algorithm::English), known: HashMap::new() }
    }
}

impl Splitter {
    pub fn count(&mut self, text: &str) -> HashMap<String, u32> {
        let mut counts = HashMap::new();
        let mut previous = String::new();
        for (gap, word) in words(text) {
            let terms = self.terms(word);
            let pair = joins(gap).then(|| format!("{previous} {}", terms[0]));
            for term in terms.iter().cloned().chain(pair) {
                *counts.entry(term).or_default() += 1;
            }
            previous.clone_from(&terms[0]);
        }
        counts
    }

    pub fn query(&mut self, text: &str) -> Query {
        let mut query = Query::default();
        let mut previous = String::new();
        for (gap, word) in words(text).take(MOST_WORDS) {
            let terms = self.terms(word);
            if joins(gap) {
                query.pairs.push(format!("{previous} {}", terms[0]));
            }
            previous.clone_from(&terms[0]);
            if !query.words.contains(&previous) && !FILLER.contains(&word.to_lowercase().as_str()) {
                query.names.extend((terms.len() > 1).then(|| previous.clone()));
                query.words.push(previous.clone());
            }
        }
        query
    }

    /// The whole word first, then its parts if it has several.
    fn terms(&mut self, word: &str) -> &[String] {
        if !self.known.contains_key(word) {
            let snake = word.to_snake_case();
            let parts = snake.split('_').filter(|part| *part != snake);
            let terms = [word.to_lowercase().as_str()]
                .into_iter()
                .chain(parts)
                .map(|each| self.stemmer.stem(each).into_owned())
                .collect();
            self.known.insert(word.to_owned(), terms);
        }
        &self.known[word]
    }
}

/// Each word with the text between it and the one before.
fn words(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_inside = |character: char| character.is_alphanumeric() || character == '_';
    let mut rest = text;
    std::iter::from_fn(move || {
        let (gap, from_word) = rest.split_at(rest.find(is_inside)?);
        let word;
        (word, rest) = from_word.split_at(from_word.find(|character| !is_inside(character)).unwrap_or(from_word.len()));
        Some((gap, word))
    })
}

fn joins(gap: &str) -> bool {
    ["::", "->", "\\", "\\\\", ".", ":", "']['"].contains(&gap)
}
