use std::{fs, path::Path};

use devmcp::{
    freshness::{Scope, Snapshot},
    project::Project,
};

fn write(root: &Path, file: &str, text: &str) {
    fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
    fs::write(root.join(file), text).unwrap();
}

/// Whether writing the file outdates a template, and whether it calls for a new DI container.
fn effect(file: &str) -> (bool, bool) {
    let folder = tempfile::tempdir().unwrap();
    let root = &folder.path().canonicalize().unwrap().join("site");
    write(root, "composer.json", "\u{feff}{\"autoload\": {\"psr-4\": {\"App\\\\\": \"src/\"}}}");
    write(
        root,
        "vendor/composer/installed.json",
        r#"{"packages": [{"install-path": "../../packages/own"}, {"install-path": "../other/lib"}]}"#,
    );
    for existing in ["packages/own/Classes/A.php", "vendor/other/lib/A.php", "src/A.php"] {
        write(root, existing, "old");
    }
    let project = Project {
        root: root.clone(),
        vendor: Some(root.join("vendor")),
        var: root.join("var"),
        config: root.join("config"),
        package: root.join("vendor/devmcp"),
    };
    let mut snapshot = Snapshot::take(Scope::of(&project));
    let key = snapshot.container_key();
    assert!(snapshot.is_current());
    write(root, file, "new");
    (!snapshot.is_current(), Snapshot::take(Scope::of(&project)).container_key() != key)
}

#[test]
fn each_file_costs_what_it_must() {
    for file in [
        "packages/own/Classes/A.php",
        "packages/own/Configuration/Services.yaml",
        "src/New/B.php",
        ".env.local",
        "../.env",
        "config/system/additional.php",
    ] {
        assert_eq!(effect(file), (true, true), "{file}");
    }
    for file in [
        "packages/own/Configuration/TCA/a.php",
        "packages/own/Resources/a.xlf",
        "config/sites/a/config.yaml",
        "packages/own/ext_tables.sql",
    ] {
        assert_eq!(effect(file), (true, false), "{file}");
    }
    for file in [
        "packages/own/Classes/.A.php.swp",
        "packages/own/node_modules/a.php",
        "packages/own/a.css",
        "vendor/other/lib/A.php",
        "var/log/a",
        "notes.txt",
    ] {
        assert_eq!(effect(file), (false, false), "{file}");
    }
}

#[test]
fn only_the_bodies_of_instance_methods_leave_the_container_alone() {
    let class = "<?php #[Tag('a')] class A { const B = '}'; // it's\n public function __construct(C $c) { $c->one(); }\n\
        public function run(): static { if (true) { return \"{$this->d} two\"; } } public static function services() { return ['three']; } }";
    let shape = |code: &str| devmcp::freshness::shape::of(code.as_bytes());
    for (word, matters) in
        [("one", false), ("two", false), ("true", false), ("three", true), ("Tag", true), ("C $c", true), ("run", true)]
    {
        assert_eq!(shape(&class.replace(word, "other")) != shape(class), matters, "{word}");
    }
    for doubt in ["implements CompilerPassInterface {", "{ const E = <<<X\n'\nX;", "{ {"] {
        let class = class.replacen('{', doubt, 1);
        assert_ne!(shape(&class.replace("one", "other")), shape(&class), "{doubt}");
    }
}
