//! Searches the changelog that comes with EXT:core.

pub mod entry;
mod index;

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::search::{self, terms::Splitter};
use entry::Entry;
use index::Group;

/// The best hit is a clear one when it leads by this factor.
const LEAD: f32 = 1.15;
/// What each major of age takes off a score, since people work on the installed version.
const AGEING: f32 = 0.95;

#[derive(Deserialize)]
pub struct Question {
    pub folder: PathBuf,
    pub store: PathBuf,
    pub query: Option<String>,
    pub kind: Option<String>,
    pub version: Option<String>,
    pub offset: usize,
    pub limit: usize,
}

#[derive(Serialize)]
pub struct Found {
    pub total: usize,
    pub entries: Vec<Entry>,
    pub migration: Option<String>,
    pub description: Option<String>,
    pub versions: Vec<String>,
}

pub fn search(question: Question) -> Result<Found> {
    let index = index::open(&question.folder, &question.store)?;
    let groups: Vec<Group> = index.header()?;
    let newest = groups.first().map_or(0, |Group(version, ..)| entry::numbers(version)[0]);
    let mut factors = Vec::new();
    for Group(version, kind, count) in &groups {
        let is_wanted = question.kind.as_ref().is_none_or(|wanted| wanted == kind)
            && question.version.as_ref().is_none_or(|wanted| is_within(version, wanted));
        let factor = is_wanted.then(|| AGEING.powi((newest - entry::numbers(version)[0]) as i32));
        factors.extend(std::iter::repeat_n(factor, *count));
    }
    let scores = match &question.query {
        Some(text) => search::scores(&Splitter::default().query(text), factors.len(), search::COVERAGE, |term| {
            index.postings(term)
        })?,
        None => (0..factors.len() as u32).map(|id| (id, 0.0)).collect(),
    };
    let mut hits: Vec<_> =
        scores.into_iter().filter_map(|(id, score)| Some((id, score * factors[id as usize]?))).collect();
    hits.sort_by(|a, b| b.1.total_cmp(&a.1));

    let is_clear =
        question.offset == 0 && hits.first().is_some_and(|best| hits.get(1).is_none_or(|next| best.1 > next.1 * LEAD));
    let entries: Vec<Entry> = hits
        .iter()
        .skip(question.offset)
        .take(question.limit)
        .map(|(id, _)| index.entry(*id))
        .collect::<Result<_>>()?;
    let best =
        entries.first().filter(|_| is_clear).map(|best| index::read(&question.folder.join(&best.file))).transpose()?;
    let migration = best.as_ref().and_then(|text| entry::section(text, "migration"));
    let description = best.filter(|_| migration.is_none()).and_then(|text| entry::section(&text, "description"));
    let mut versions: Vec<_> =
        groups.into_iter().filter(|_| hits.is_empty()).map(|Group(version, ..)| version).collect();
    versions.dedup();
    Ok(Found { total: hits.len(), entries, migration, description, versions })
}

pub fn migration(file: PathBuf) -> Result<Option<String>> {
    Ok(entry::section(&index::read(&file)?, "migration"))
}

/// "13" holds 13.0 to 13.4.x, and "13.4" holds 13.4.x too. A patch release stands for its 13.4.x.
fn is_within(version: &str, wanted: &str) -> bool {
    let wanted: Vec<_> = wanted.trim_start_matches(['v', 'V']).split('.').filter(|part| !part.is_empty()).collect();
    let version: Vec<_> = version.split('.').collect();
    match wanted[..] {
        [major] | [major, "x" | "*"] => version[0] == major,
        [major, minor] => version.starts_with(&[major, minor]),
        [major, minor, "0"] => version == [major, minor],
        [major, minor, _] => version == [major, minor, "x"],
        _ => false,
    }
}
