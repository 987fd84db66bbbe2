//! Where a TYPO3 project keeps things, as far as its files tell without PHP.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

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

#[derive(Default, Deserialize)]
#[serde(default)]
struct Manifest {
    packages: Vec<Manifest>,
    r#type: String,
    dist: Value,
    autoload: Value,
    #[serde(rename = "autoload-dev")]
    autoload_dev: Value,
    #[serde(rename = "install-path")]
    install_path: Option<PathBuf>,
}

const EXTENSION: &str = "typo3-cms-extension";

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

    /// The folders of the code that people edit in this project, with links resolved.
    pub fn own_code(&self) -> Vec<PathBuf> {
        let mut folders = self.local_code();
        folders.retain(|folder| *folder != self.package);
        folders
    }

    fn local_code(&self) -> Vec<PathBuf> {
        let Some(vendor) = &self.vendor else {
            return resolve(fs::read_dir(self.config.join("ext")).into_iter().flatten().flatten().map(|e| e.path()));
        };
        let vendor = vendor.canonicalize().unwrap_or_else(|_| vendor.clone());
        let local = self
            .installed()
            .filter(|(package, folder)| package.dist["type"] == "path" || !folder.starts_with(&vendor))
            .map(|(_, folder)| folder);
        let root: Manifest = read_json(&self.root.join("composer.json"));
        let mut in_root = Vec::new();
        if root.r#type == EXTENSION {
            in_root.push(self.root.clone());
        } else {
            for rules in [&root.autoload, &root.autoload_dev] {
                ["psr-4", "psr-0", "classmap", "files"]
                    .iter()
                    .for_each(|kind| self.paths_in(&rules[kind], &mut in_root));
            }
        }
        resolve(local.chain(in_root))
    }

    /// The extensions that Composer downloaded or linked, without TYPO3's own.
    pub fn installed_extensions(&self) -> Vec<PathBuf> {
        self.installed().filter(|(package, _)| package.r#type == EXTENSION).map(|(_, folder)| folder).collect()
    }

    fn installed(&self) -> impl Iterator<Item = (Manifest, PathBuf)> {
        let list = self.installed_list().unwrap_or_default();
        read_json::<Manifest>(&list).packages.into_iter().filter_map(move |package| {
            let folder = list.with_file_name(package.install_path.as_ref()?).canonicalize().ok()?;
            Some((package, folder))
        })
    }

    fn paths_in(&self, rules: &Value, paths: &mut Vec<PathBuf>) {
        match rules {
            Value::String(path) => paths.push(self.root.join(path)),
            Value::Array(list) => list.iter().for_each(|rule| self.paths_in(rule, paths)),
            Value::Object(map) => map.values().for_each(|rule| self.paths_in(rule, paths)),
            _ => {}
        }
    }
}

fn resolve(paths: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut resolved: Vec<_> = paths.filter_map(|path| path.canonicalize().ok()).collect();
    resolved.sort();
    resolved.dedup();
    resolved
}

/// A file that Composer is writing just now reads as empty. It is watched, so it will be read again.
fn read_json<T: DeserializeOwned + Default>(file: &Path) -> T {
    let text = fs::read_to_string(file).unwrap_or_default();
    serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default()
}
