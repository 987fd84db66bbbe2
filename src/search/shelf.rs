//! A file of numbered JSON values. A forked child reads only the few that it needs.

use std::{fs::File, io::Write, os::unix::fs::FileExt, path::Path};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

const OFFSET_BYTES: usize = size_of::<u64>();

pub struct Shelf(File);

impl Shelf {
    pub fn open(file: &Path) -> Result<Self> {
        Ok(Self(File::open(file)?))
    }

    /// The file starts with the offset of each value, and that of the end.
    pub fn create(file: Option<&Path>, values: &[Vec<u8>]) -> Result<Self> {
        let mut offset = (values.len() + 1) * OFFSET_BYTES;
        let mut bytes = Vec::new();
        for length in values.iter().map(Vec::len).chain([0]) {
            bytes.extend((offset as u64).to_le_bytes());
            offset += length;
        }
        bytes.extend(values.iter().flatten());
        let Some(file) = file else {
            let mut nameless = tempfile::tempfile()?;
            nameless.write_all(&bytes)?;
            return Ok(Self(nameless));
        };
        let mut draft = NamedTempFile::new_in(file.parent().context("The index has no folder")?)?;
        draft.write_all(&bytes)?;
        Ok(Self(draft.persist(file)?))
    }

    pub fn get<T: DeserializeOwned>(&self, number: usize) -> Result<T> {
        let mut bounds = [[0; OFFSET_BYTES]; 2];
        self.0.read_exact_at(bounds.as_flattened_mut(), (number * OFFSET_BYTES) as u64)?;
        let [start, end] = bounds.map(u64::from_le_bytes);
        ensure!(start <= end && end <= self.0.metadata()?.len(), "The index is damaged");
        let mut bytes = vec![0; (end - start) as usize];
        self.0.read_exact_at(&mut bytes, start)?;
        Ok(serde_json::from_slice(&bytes)?)
    }
}
