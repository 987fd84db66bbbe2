//! Where a TYPO3 project keeps things, as far as its files tell without PHP.

mod packages;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

pub use packages::{PackageCopy, Packages};

/// Found by the launcher. All paths are absolute.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Project {
    pub root: PathBuf,
    /// None in a classic installation.
    pub vendor: Option<PathBuf>,
    pub var: PathBuf,
    pub config: PathBuf,
    /// The folder of this package.
    pub package: PathBuf,
}

impl Project {
    pub fn has_typo3(&self) -> bool {
        let core = self.vendor.as_ref().map_or(self.root.join("typo3/sysext/core"), |v| v.join("typo3/cms-core"));
        core.is_dir()
    }

    /// Where the var path lies under the web root, the name has a part that nobody can guess.
    pub fn private_file(&self, folder: &Path, stem: &str, extension: &str) -> io::Result<PathBuf> {
        if !self.var.ends_with("typo3temp/var") {
            return Ok(folder.join(stem).with_extension(extension));
        }
        let (prefix, suffix) = (format!("{stem}_"), format!(".{extension}"));
        let names = fs::read_dir(folder)?.flatten().map(|entry| entry.file_name());
        match names.filter(|name| name.to_string_lossy().starts_with(&prefix)).min() {
            Some(name) => Ok(folder.join(name).with_extension(extension)),
            None => Ok(tempfile::Builder::new()
                .prefix(&prefix)
                .suffix(&suffix)
                .rand_bytes(24)
                .tempfile_in(folder)?
                .keep()?
                .1),
        }
    }

    pub fn installed_list(&self) -> Option<PathBuf> {
        self.vendor.as_ref().map(|vendor| vendor.join("composer/installed.json"))
    }
}
