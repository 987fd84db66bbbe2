//! Mutates samples of what we parse ourselves. `DEV_MCP_FUZZ_SECONDS` makes each test go on for that long.

use std::{env, fs, time::Instant};

use devmcp::{changelog::entry, commit, freshness::shape, invoke, process::frame};
use fastrand::Rng;
use serde_json::json;

const PIECES: [&str; 24] = [
    "\n",
    "\r\n",
    "\u{feff}",
    "😀",
    "é",
    "İ",
    "\u{85}",
    "\u{a0}",
    "`",
    "```",
    "    ",
    "- ",
    "1. ",
    "#",
    "[",
    "]",
    "{",
    "}",
    "\"",
    "\\",
    "====",
    ".. ",
    ":",
    "99999999999999999999",
];

fn fuzz(samples: &[&str], target: impl Fn(&[u8]) + std::panic::RefUnwindSafe) {
    let seconds = env::var("DEV_MCP_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let began = Instant::now();
    let mut seed = 0;
    while seed < 400 || began.elapsed().as_secs() < seconds {
        let input = mutated(&mut Rng::with_seed(seed), samples);
        assert!(std::panic::catch_unwind(|| target(&input)).is_ok(), "{:?}", String::from_utf8_lossy(&input));
        seed += 1;
    }
    println!("{seed} inputs");
}

fn mutated(rng: &mut Rng, samples: &[&str]) -> Vec<u8> {
    let mut bytes = samples[rng.usize(..samples.len())].as_bytes().to_vec();
    for _ in 0..rng.usize(1..8) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.usize(..20));
        let replacement = match rng.u8(..5) {
            0 => Vec::new(),
            1 => vec![rng.u8(..)],
            2 => bytes[start..end].repeat(rng.usize(2..30)),
            _ => PIECES[rng.usize(..PIECES.len())].repeat(rng.usize(1..4)).into_bytes(),
        };
        bytes.splice(start..if rng.bool() { start } else { end }, replacement);
    }
    bytes
}

#[test]
fn log_entries() {
    let sample = concat!(
        r#"Mon, 05 Jan 2026 10:00:00 +0000 [CRITICAL] request="5f" component="TYPO3.CMS.Core.Error": Core: Exception handler (WEB: FE): RuntimeException, code #1, "#,
        r##"file /site/a.php, line 3: No - {"exception":"RuntimeException: No in /site/a.php:3\nStack trace:\n#0 /site/b.php(7): a()\n#1 {main}"}"##,
        "\nTue, 06 Jan 2026 10:00:00 +0100 [WARNING] request=\"6\" component=\"Acme\": Two\nlines\n"
    );
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("typo3.log");
    fuzz(&[sample], |input| {
        fs::write(&file, input).unwrap();
        let query = json!({ "files": [file], "rows": [], "count": 5, "level": "debug", "budget": 7000, "root": "/site", "ownCode": ["/site"], "full": input.len() % 2 == 0 });
        let reply = invoke("logs.read", query.to_string().as_bytes());
        assert!(reply.starts_with("{\"ok\""), "{reply}");
    });
}

#[test]
fn changelog_files() {
    let sample = ".. include:: /Includes.rst.txt\n\n=====\nDeprecation: #1 - Old :php:`way()`\n=====\n\nDescription\n===========\n\nIt will be removed in TYPO3 v14.\n\n\
        Migration\n=========\n\n.. code-block:: php\n   :caption: A\n\n   use(New);\n\nSee :ref:`this <a>`.\n\n.. index:: PHP-API\n";
    fuzz(&[sample], |input| {
        let text = String::from_utf8_lossy(input);
        entry::Entry::parse("Deprecation", "13.1", "Deprecation-1-Old.rst", &text);
        assert!(
            entry::section(&text, "migration").is_none_or(|section| !section.contains('\r') || text.contains('\r'))
        );
        devmcp::search::terms::Splitter::default().count(&text);
    });
}

#[test]
fn frames_between_processes() {
    let samples = [
        r#"{"found":{"name":"a","description":"","inputSchema":{"type":"object","properties":[],"required":["a"]},"readOnly":true}}"#,
        r#"{"result":{"a":{"columns":["x"],"rows":[[1],["|"]]},"b":[{"c":"d e"},{}],"e":"f\ng"}}"#,
        r#"{"slow":["a",{"pageId":1}]}"#,
        r#"{"prepare":["a",{"paths":["b"]}]}"#,
        r#"{"limit":{"seconds":15,"message":"Slow"}}"#,
        r#"{"find":["a",{"user":"1","scopes":["write"],"transport":"stdio"}]}"#,
        r#"{"ended":{"failure":{"message":"No","file":"a.php","line":1},"included":["/a"]}}"#,
    ];
    fuzz(&samples, |input| {
        if let Ok(order) = serde_json::from_slice::<frame::Order>(input) {
            assert!(!serde_json::to_vec(&order).unwrap().contains(&b'\n'));
        }
        drop(serde_json::from_slice::<frame::BootReport>(input));
        match serde_json::from_slice(input) {
            Ok(frame::Report::Result(value)) => drop(devmcp::answer::render(&value)),
            Ok(frame::Report::Found(definition)) => {
                drop(serde_json::from_str(definition.get()).map(devmcp::catalog::Tool::new))
            }
            _ => {}
        }
    });
}

#[test]
fn commit_messages() {
    let sample = "[!!!][TASK] Drop the old way\n\nIt was `slow and odd`, see https://example.com/a and the many other reports that people have sent.\n\n\
        - One item that is long enough to be wrapped when it is made into a draft again\n\nResolves: #1, 2\nReleases: main,13.4\nChange-Id: I1\n";
    fuzz(&[sample], |input| {
        let message = String::from_utf8_lossy(input).into_owned();
        if let Ok(review) = commit::review(&commit::Request { message: Some(message), ..Default::default() }) {
            assert_eq!(review.draft.trim_end(), review.draft);
        }
    });
}

#[test]
fn php_classes() {
    let sample = "<?php #[A('}')] class A { // it's\n /** } */ public function a(B $b = new C()): static { return \"{$b['c']}\"; } }";
    fuzz(&[sample], |input| assert!(shape::of(input).len() <= input.len()));
}
