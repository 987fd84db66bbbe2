//! The one ranked text search: BM25 over terms, kept in a file.

pub mod index;
pub mod lookup;
pub mod shelf;
pub mod terms;

use std::collections::HashMap;

use terms::Query;

/// A term with the documents that have it, each with a weight.
pub type Postings = Vec<(u32, u16)>;

const SATURATION: f32 = 1.2;
const LENGTH_EFFECT: f32 = 0.75;
/// How much of a query's rarity a document must have to count as a match.
pub const COVERAGE: f32 = 0.6;

/// A document's short, telling text and its long one.
pub struct Document<'a> {
    pub title: &'a str,
    pub body: &'a str,
}

pub fn index<'a>(documents: impl IntoIterator<Item = Document<'a>>) -> HashMap<String, Postings> {
    let mut splitter = terms::Splitter::default();
    let counted: Vec<_> =
        documents.into_iter().map(|each| [each.title, each.body].map(|text| splitter.count(text))).collect();
    let length = |counts: &HashMap<String, u32>| counts.values().sum::<u32>() as f32;
    let average = [0, 1]
        .map(|part| (counted.iter().map(|each| length(&each[part])).sum::<f32>() / counted.len() as f32).max(1.0));
    let mut index: HashMap<String, Postings> = HashMap::new();
    for (id, parts) in (0..).zip(counted) {
        let mut weights: HashMap<String, f32> = HashMap::new();
        for (part, counts) in parts.into_iter().enumerate() {
            let damping = SATURATION * (1.0 - LENGTH_EFFECT + LENGTH_EFFECT * length(&counts) / average[part]);
            for (term, count) in counts {
                *weights.entry(term).or_default() += [1.5, 1.0][part] * count as f32 / (count as f32 + damping);
            }
        }
        for (term, weight) in weights {
            index.entry(term).or_default().push((id, (weight * 1000.0).ceil() as u16));
        }
    }
    index
}

/// The score of each document that matches, by its id.
pub fn scores<E>(
    query: &Query,
    documents: usize,
    coverage: f32,
    mut postings: impl FnMut(&str) -> Result<Postings, E>,
) -> Result<Vec<(u32, f32)>, E> {
    let (mut score, mut covered, mut needed) = (vec![0.0; documents], vec![0.0; documents], 0.0);
    for (term, counts) in
        query.words.iter().map(|word| (word, true)).chain(query.pairs.iter().map(|pair| (pair, false)))
    {
        let found = postings(term)?;
        let rarity = (1.0 + (documents as f32 + 0.5) / (found.len() as f32 + 0.5)).ln();
        // A name that nobody has must end in a miss, but an unusual word in a sentence must not.
        let is_essential = query.names.contains(term);
        let share = if !counts || (found.is_empty() && !is_essential && query.words.len() > 3) {
            0.0
        } else {
            rarity * if is_essential { 2.0 } else { 1.0 }
        };
        needed += share * coverage;
        for (id, weight) in found.into_iter().filter(|(id, _)| (*id as usize) < documents) {
            score[id as usize] += rarity * f32::from(weight) / 1000.0;
            covered[id as usize] += share;
        }
    }
    Ok((0..).zip(score).filter(|(id, score)| *score > 0.0 && covered[*id as usize] >= needed).collect())
}
