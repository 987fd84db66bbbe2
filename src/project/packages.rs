//! Which of the installed packages are whose, and where they lie.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::Project;

const EXTENSION: &str = "typo3-cms-extension";

/// All folders have their links resolved.
#[derive(Default)]
pub struct Packages {
    /// The code that people edit in this project.
    pub own_code: Vec<PathBuf>,
    /// TYPO3's own packages that lie outside `vendor/`, as in a checkout of its repository.
    pub linked_typo3: Vec<PathBuf>,
    /// Without those whose source is gone, as it may be in a container.
    pub copies: Vec<PackageCopy>,
    /// The packages that are installed as a link, each with its target.
    pub links: Vec<(PathBuf, PathBuf)>,
    /// The extensions that Composer downloaded or linked, without TYPO3's own.
    pub extensions: Vec<PathBuf>,
}

/// A package of the project that Composer has copied from a path repository, instead of linking it.
#[derive(Clone, Deserialize, Serialize)]
pub struct PackageCopy {
    pub name: String,
    /// What TYPO3 runs.
    pub folder: PathBuf,
    /// What people edit.
    pub source: PathBuf,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Manifest {
    name: String,
    packages: Vec<Manifest>,
    r#type: String,
    dist: Value,
    autoload: Value,
    #[serde(rename = "autoload-dev")]
    autoload_dev: Value,
    #[serde(rename = "install-path")]
    install_path: Option<PathBuf>,
}

impl Packages {
    pub fn of(project: &Project) -> Self {
        let mut packages = match &project.vendor {
            Some(vendor) => Self::of_composer(project, &vendor.canonicalize().unwrap_or_else(|_| vendor.clone())),
            None => Self::of_classic(project),
        };
        packages.own_code.retain(|folder| *folder != project.package);
        packages.own_code.sort();
        packages.own_code.dedup();
        packages
    }

    fn of_classic(project: &Project) -> Self {
        let mut packages = Self::default();
        for entry in fs::read_dir(project.config.join("ext")).into_iter().flatten().flatten() {
            let folder = packages.resolve(entry.path());
            packages.own_code.extend(folder);
        }
        packages
    }

    fn of_composer(project: &Project, vendor: &Path) -> Self {
        let mut packages = Self { own_code: code_of_root(&project.root), ..Self::default() };
        let list = project.installed_list().unwrap_or_default();
        for package in read_json::<Manifest>(&list).packages {
            let path = package.install_path.as_ref().map(|path| list.with_file_name(path));
            let Some(folder) = path.and_then(|path| packages.resolve(path)) else { continue };
            if package.r#type == EXTENSION {
                packages.extensions.push(folder.clone());
            }
            let is_in_vendor = folder.starts_with(vendor);
            match (package.is_of_typo3(), is_in_vendor) {
                (true, true) => {}
                (true, false) => packages.linked_typo3.push(folder),
                (false, true) if package.dist["type"] != "path" => {}
                (false, true) => {
                    packages.copies.extend(package.as_copy(project, &folder));
                    packages.own_code.push(folder);
                }
                (false, false) => packages.own_code.push(folder),
            }
        }
        packages
    }

    fn resolve(&mut self, path: PathBuf) -> Option<PathBuf> {
        let folder = path.canonicalize().ok()?;
        if path.is_symlink() {
            self.links.push((path, folder.clone()));
        }
        Some(folder)
    }
}

impl Manifest {
    fn is_of_typo3(&self) -> bool {
        self.name.starts_with("typo3/cms-") || self.name.starts_with("typo3fluid/")
    }

    fn as_copy(&self, project: &Project, folder: &Path) -> Option<PackageCopy> {
        let source = project.root.join(self.dist["url"].as_str()?).canonicalize().ok()?;
        let is_apart = folder != project.package && !folder.starts_with(&source);
        is_apart.then(|| PackageCopy { name: self.name.clone(), folder: folder.to_owned(), source })
    }
}

/// The whole root if it is an extension, and else what it has Composer autoload.
fn code_of_root(root: &Path) -> Vec<PathBuf> {
    let manifest: Manifest = read_json(&root.join("composer.json"));
    let mut paths = Vec::new();
    if manifest.r#type == EXTENSION {
        paths.push("");
    } else {
        for rules in [&manifest.autoload, &manifest.autoload_dev] {
            ["psr-4", "psr-0", "classmap", "files"].iter().for_each(|kind| paths_in(&rules[kind], &mut paths));
        }
    }
    paths.into_iter().filter_map(|path| root.join(path).canonicalize().ok()).collect()
}

fn paths_in<'a>(rules: &'a Value, paths: &mut Vec<&'a str>) {
    match rules {
        Value::String(path) => paths.push(path),
        Value::Array(list) => list.iter().for_each(|rule| paths_in(rule, paths)),
        Value::Object(map) => map.values().for_each(|rule| paths_in(rule, paths)),
        _ => {}
    }
}

/// A file that Composer is writing just now reads as empty. It is watched, so it will be read again.
fn read_json<T: DeserializeOwned + Default>(file: &Path) -> T {
    let text = fs::read_to_string(file).unwrap_or_default();
    serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default()
}
