//! Whether the project may have a listener that vetoes or masks, which a rescue template would bypass.

use std::{fs, path::Path};

use memchr::memmem;

use crate::{
    freshness::{Scope, Snapshot},
    project::{Packages, Project},
};

/// In lower case, since PHP ignores the case of class names.
const EVENTS: [&str; 3] = ["collecttoolsevent", "beforetoolexecutionevent", "aftertoolexecutionevent"];

pub fn may_exist<'a>(project: &Project, packages: &Packages, mut known: impl Iterator<Item = &'a Path>) -> bool {
    let extensions = Snapshot::take(Scope { trees: packages.extensions.clone(), ..Scope::default() });
    // Sites under `.build/` of this package's checkout are projects like any other.
    let is_ours = |file: &Path| file.strip_prefix(&project.package).is_ok_and(|inner| !inner.starts_with(".build"));
    let listens = |file: &Path| !is_ours(file) && names_an_event(file);
    known.any(listens) || extensions.files().any(listens)
}

fn names_an_event(file: &Path) -> bool {
    let generated = file.ends_with("composer/autoload_static.php");
    if generated || !file.extension().is_some_and(|kind| kind == "php" || kind == "yaml" || kind == "yml") {
        return false;
    }
    let code = fs::read(file).unwrap_or_default().to_ascii_lowercase();
    EVENTS.iter().any(|event| memmem::find(&code, event.as_bytes()).is_some())
}
