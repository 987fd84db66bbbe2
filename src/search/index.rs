//! A search index on a shelf: a header, buckets of terms, and one value for each document.

use std::{collections::HashMap, path::Path};

use anyhow::Result;
use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use super::{Postings, shelf::Shelf};

/// So many share a bucket, on average.
const TERMS_IN_BUCKET: usize = 4;
/// The header and the number of buckets.
const FRONT: usize = 2;

pub struct Index {
    shelf: Shelf,
    buckets: usize,
}

impl Index {
    pub fn open(file: &Path) -> Result<Self> {
        Self::on(Shelf::open(file)?)
    }

    /// Without a file, it lasts only as long as this value.
    pub fn create(
        file: Option<&Path>,
        header: &impl Serialize,
        terms: HashMap<String, Postings>,
        entries: &[impl Serialize],
    ) -> Result<Self> {
        let count = terms.len() / TERMS_IN_BUCKET + 1;
        let mut buckets = vec![Vec::new(); count];
        for (term, postings) in terms {
            buckets[bucket_of(&term, count)].push((term, postings));
        }
        let front = [serde_json::to_vec(header), serde_json::to_vec(&count)].into_iter();
        let values = front.chain(buckets.iter().map(serde_json::to_vec)).chain(entries.iter().map(serde_json::to_vec));
        Self::on(Shelf::create(file, &values.collect::<Result<Vec<_>, _>>()?)?)
    }

    fn on(shelf: Shelf) -> Result<Self> {
        Ok(Self { buckets: shelf.get(1)?, shelf })
    }

    pub fn header<T: DeserializeOwned>(&self) -> Result<T> {
        self.shelf.get(0)
    }

    pub fn postings(&self, term: &str) -> Result<Postings> {
        let bucket: Vec<(String, Postings)> = self.shelf.get(FRONT + bucket_of(term, self.buckets))?;
        Ok(bucket.into_iter().find(|(each, _)| each == term).map(|(_, postings)| postings).unwrap_or_default())
    }

    pub fn entry<T: DeserializeOwned>(&self, id: u32) -> Result<T> {
        self.shelf.get(FRONT + self.buckets + id as usize)
    }
}

fn bucket_of(term: &str, buckets: usize) -> usize {
    xxh3_64(term.as_bytes()) as usize % buckets.max(1)
}
