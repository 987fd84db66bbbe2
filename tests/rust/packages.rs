use std::{fs, os::unix::fs::symlink, path::PathBuf};

use devmcp::project::{Packages, Project};
use serde_json::json;

#[test]
fn only_the_projects_packages_from_a_path_repository_are_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap();
    let mut installed = Vec::new();
    for (name, is_linked) in [
        ("acme/linked", true),
        ("acme/copied", false),
        ("typo3/cms-core", false),
        ("typo3/cms-form", true),
        ("typo3fluid/fluid", false),
    ] {
        let (source, target) = (root.join("sources").join(name), root.join("vendor").join(name));
        fs::create_dir_all(&source).unwrap();
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        if is_linked { symlink(&source, target) } else { fs::create_dir(target) }.unwrap();
        let dist = json!({"type": "path", "url": format!("sources/{name}")});
        installed.push(json!({"name": name, "dist": dist, "install-path": format!("../{name}")}));
    }
    fs::create_dir(root.join("vendor/composer")).unwrap();
    fs::write(root.join("vendor/composer/installed.json"), json!({ "packages": installed }).to_string()).unwrap();

    let packages = Packages::of(&Project {
        root: root.clone(),
        vendor: Some(root.join("vendor")),
        var: root.join("var"),
        config: root.join("config"),
        package: root.join("vendor/devmcp"),
    });
    assert_eq!(packages.own_code, [root.join("sources/acme/linked"), root.join("vendor/acme/copied")]);
    assert_eq!(packages.linked_typo3, [root.join("sources/typo3/cms-form")]);
    let sources: Vec<PathBuf> = packages.copies.into_iter().map(|copy| copy.source).collect();
    assert_eq!(sources, [root.join("sources/acme/copied")]);
}
