//! Which paths are watched.

use std::{
    collections::BTreeSet,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use crate::project::Project;

#[derive(Default, PartialEq)]
pub struct Scope {
    /// Watched with all that is below them.
    pub trees: Vec<PathBuf>,
    /// Watched whether they exist or not.
    pub files: BTreeSet<PathBuf>,
    /// Watched for the `.env` files that lie directly in them.
    pub env_folders: Vec<PathBuf>,
    /// Generated folders that may lie inside a tree.
    pub excluded: Vec<PathBuf>,
}

/// Files that a build tool or the site itself writes, and that no boot reads.
const UNREAD: &[&str] = &[
    "css",
    "scss",
    "less",
    "js",
    "mjs",
    "map",
    "png",
    "jpg",
    "jpeg",
    "gif",
    "webp",
    "avif",
    "ico",
    "woff",
    "woff2",
    "ttf",
    "eot",
    "pdf",
    "mp4",
    "zip",
    "gz",
    "log",
    "lock",
    "sqlite",
    "sqlite-journal",
    "sqlite-wal",
    "sqlite-shm",
    "swp",
    "tmp",
    "md",
    "rst",
    "rs",
    "py",
    "pyc",
    "so",
    "dylib",
];

impl Scope {
    pub fn of(project: &Project) -> Self {
        let root = &project.root;
        let mut trees = project.own_code();
        let mut files = BTreeSet::from([root.join("composer.json")]);
        let mut excluded = vec![project.var.clone(), project.config.join("l10n"), project.config.join("ext")];
        match &project.vendor {
            Some(vendor) => {
                let generated =
                    ["composer/installed.json", "composer/autoload_static.php", "typo3/PackageArtifact.php"];
                files.extend(generated.map(|file| vendor.join(file)));
                excluded.extend([vendor.clone(), root.join("public")]);
                if !project.package.starts_with(vendor) {
                    trees.extend(["Classes", "Configuration", "php"].map(|folder| project.package.join(folder)));
                }
            }
            None => {
                files.insert(root.join("typo3/sysext/core/Classes/Information/Typo3Version.php"));
                trees.push(project.config.join("ext"));
                trees.retain(|tree| tree.parent() != Some(&project.config.join("ext")));
            }
        }
        trees.push(project.config.clone());
        // Above the root for a TYPO3 that lies below its repository's root.
        let env_folders = root.ancestors().take(2).map(Path::to_owned).collect();
        Self { trees, files, env_folders, excluded }
    }

    /// Calls back with each path and whether it is a folder. A folder comes before its content.
    pub(super) fn visit(&self, mut found: impl FnMut(PathBuf, bool)) {
        self.files.iter().for_each(|file| found(file.clone(), false));
        for folder in &self.env_folders {
            found(folder.clone(), true);
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            entries.filter(|entry| is_env(&entry.file_name())).for_each(|entry| found(entry.path(), false));
        }
        for tree in &self.trees {
            found(tree.clone(), !tree.is_file());
            let walk = WalkDir::new(tree).follow_links(true).min_depth(1).into_iter();
            for entry in walk.filter_entry(|entry| self.admits(entry)) {
                match entry {
                    Ok(entry) => found(entry.path().to_owned(), entry.file_type().is_dir()),
                    // A link to nothing, which may get a target again.
                    Err(error) => error.path().into_iter().for_each(|link| found(link.to_owned(), true)),
                }
            }
        }
    }

    fn admits(&self, entry: &DirEntry) -> bool {
        let name = entry.file_name().to_string_lossy();
        if !entry.file_type().is_dir() {
            let kind = name.rsplit_once('.').map(|(_, kind)| kind.to_ascii_lowercase()).unwrap_or_default();
            let ignored = name.starts_with('.') || name.ends_with('~') || UNREAD.contains(&kind.as_str());
            return entry.file_type().is_file() && (!ignored || is_env(entry.file_name()));
        }
        let generated = name.starts_with('.')
            || name == "node_modules"
            || name == "__pycache__"
            || (entry.depth() == 1 && (name == "vendor" || name == "var"))
            || self.excluded.iter().any(|excluded| excluded == entry.path())
            || (name == "target" && entry.path().join("CACHEDIR.TAG").exists());
        !generated
    }

    /// False only for files that are known to be read after the container is built.
    pub(super) fn shapes_container(&self, file: &Path) -> bool {
        let Some(inner) =
            self.trees.iter().filter_map(|tree| file.strip_prefix(tree).ok()).min_by_key(|p| p.iter().count())
        else {
            return true;
        };
        let inner = format!("/{}", inner.display());
        let later = [
            "/Configuration/TCA/",
            "/Configuration/Sets/",
            "/ContentBlocks/",
            "/sites/",
            "/ext_localconf.php",
            "/ext_tables.php",
        ];
        let is_code = [".php", ".yaml", ".yml"].iter().any(|kind| inner.ends_with(kind));
        (is_code && !later.iter().any(|part| inner.contains(part))) || file.file_name().is_some_and(is_env)
    }
}

pub(super) fn is_template(file: &Path) -> bool {
    let is_home =
        |folder: &OsStr| ["templates", "partials", "layouts"].iter().any(|name| folder.eq_ignore_ascii_case(name));
    file.extension().is_some_and(|kind| kind == "html") && file.iter().any(is_home)
}

pub fn is_env(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    (name.starts_with(".env") || name.ends_with(".env")) && !name.ends_with(".swp") && !name.ends_with('~')
}
