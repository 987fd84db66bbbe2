//! Searches things that have names, which PHP describes once: icons, labels, components and guides.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Document, index::Index, terms::Splitter};
use crate::nearest;

/// The score of a match by name. No match by words reaches it.
const EXACT: f32 = 100.0;

#[derive(Deserialize)]
pub struct Question {
    file: Option<PathBuf>,
    /// Only needed if there is no such file yet.
    things: Option<Vec<Thing>>,
    query: Option<String>,
    /// To look up exactly, in place of a query.
    #[serde(default)]
    names: Vec<String>,
    group: Option<String>,
    /// For a sentence that says more than any one thing holds.
    #[serde(default)]
    loosely: bool,
    offset: usize,
    limit: usize,
}

#[derive(Deserialize)]
struct Thing {
    /// The first is the one to offer.
    names: Vec<String>,
    title: String,
    #[serde(default)]
    body: String,
    #[serde(default)]
    groups: Vec<String>,
    /// Below 1 for what is seldom meant.
    weight: Option<f32>,
    data: Value,
}

#[derive(Default, Serialize)]
pub struct Found {
    total: usize,
    hits: Vec<Hit>,
    nearest: Vec<String>,
}

#[derive(Serialize)]
struct Hit {
    score: f64,
    /// Null for a name that nothing has.
    data: Value,
    nearest: Vec<String>,
}

/// None if it needs the things first.
pub fn ask(question: Question) -> Result<Option<Found>> {
    let index = match (&question.things, question.file.as_deref()) {
        (Some(things), _) => build(&question, things)?,
        (None, file) => match file.map(Index::open) {
            Some(Ok(index)) => index,
            _ => return Ok(None),
        },
    };
    let Some(text) = &question.query else {
        let hits = question.names.iter().map(|name| by_name(&index, name)).collect::<Result<Vec<_>>>()?;
        return Ok(Some(Found { total: hits.len(), hits, nearest: Vec::new() }));
    };
    let query = Splitter::default().query(text);
    let coverage = if question.loosely { 0.2 } else { super::COVERAGE };
    let mut scores = super::scores(&query, index.header()?, coverage, |term| index.postings(term))?;
    let named: Vec<_> = index.postings(&format!("={}", text.to_lowercase()))?.into_iter().map(|(id, _)| id).collect();
    scores.retain(|(id, _)| !named.contains(id));
    scores.extend(named.iter().map(|id| (*id, EXACT)));
    if let Some(group) = &question.group {
        let members = index.postings(&format!("@{group}"))?;
        scores.retain(|(id, _)| members.binary_search_by_key(id, |(member, _)| *member).is_ok());
    }
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    let hit = |(id, score): &(u32, f32)| {
        Ok(Hit { score: (f64::from(*score) * 10.0).round() / 10.0, data: index.entry(*id)?, nearest: Vec::new() })
    };
    let hits = scores.iter().skip(question.offset).take(question.limit).map(hit).collect::<Result<_>>()?;
    // One word with separators is a guess at a name, whatever its parts have found.
    let is_guess =
        named.is_empty() && !text.contains(' ') && (scores.is_empty() || text.contains(['-', '.', ':', '_']));
    let nearest = if is_guess { nearest_to(&index, text)? } else { Vec::new() };
    Ok(Some(Found { total: scores.len(), hits, nearest }))
}

/// Letter case counts here, as it does at run time.
fn by_name(index: &Index, name: &str) -> Result<Hit> {
    Ok(match index.postings(&format!("!{name}"))?.first() {
        Some((id, _)) => Hit { score: EXACT.into(), data: index.entry(*id)?, nearest: Vec::new() },
        None => Hit { score: 0.0, data: Value::Null, nearest: nearest_to(index, name)? },
    })
}

/// A name may have a prefix that ends in a colon. Those with the same one are the likeliest by far.
fn nearest_to(index: &Index, wanted: &str) -> Result<Vec<String>> {
    let names: Vec<String> = index.entry(index.header()?)?;
    let (prefix, own) = wanted.rsplit_once(':').map_or(("", wanted), |(prefix, own)| (prefix, own));
    let parts = || names.iter().map(|name| name.rsplit_once(':').unwrap_or(("", name)));
    let has_prefix = parts().any(|(each, _)| each == prefix);
    let candidates: Vec<_> = parts().filter(|(each, _)| !has_prefix || *each == prefix).collect();
    let near = nearest::names(own, &candidates.iter().map(|(_, own)| *own).collect::<Vec<_>>());
    let whole = |near: &String| candidates.iter().find(|(_, own)| own == near).copied();
    Ok(near
        .iter()
        .filter_map(whole)
        .map(|(prefix, own)| format!("{prefix}:{own}").trim_start_matches(':').into())
        .collect())
}

/// The header is the number of things. After their values comes the list of all names.
fn build(question: &Question, things: &[Thing]) -> Result<Index> {
    let mut terms = super::index(things.iter().map(|thing| Document { title: &thing.title, body: &thing.body }));
    for (id, weight) in terms.values_mut().flatten() {
        *weight = (f32::from(*weight) * things[*id as usize].weight.unwrap_or(1.0)).ceil() as u16;
    }
    for (id, thing) in (0..).zip(things) {
        let names = thing.names.iter().flat_map(|name| [format!("={}", name.to_lowercase()), format!("!{name}")]);
        for key in names.chain(thing.groups.iter().map(|group| format!("@{group}"))) {
            let postings = terms.entry(key).or_default();
            postings.push((id, 1));
            postings.dedup();
        }
    }
    let names: Value = things.iter().filter_map(|thing| thing.names.first().cloned()).collect();
    let entries: Vec<_> = things.iter().map(|thing| &thing.data).chain([&names]).collect();
    Index::create(question.file.as_deref(), &things.len(), terms, &entries)
}
