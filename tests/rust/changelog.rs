use devmcp::{
    changelog::entry::{Entry, section},
    search::{self, Document, shelf::Shelf, terms::Splitter},
};

const FILE: &str = "..  include:: /Includes.rst.txt

====================
Deprecation: #1 - Old :php:`Thing`
====================

Description
===========

Its sibling was removed in TYPO3 v11. It will be removed
with TYPO3 v14.0.

Migration
=========

Use :php-short:`New`.

Before
------

..  code-block:: php

    old();

..  index:: PHP-API
";

#[test]
fn an_entry_reads_the_same_however_it_was_saved() {
    for text in [FILE.to_owned(), FILE.replace('\n', "\r\n"), format!("\u{feff}{FILE}")] {
        let entry = Entry::parse("Deprecation", "12.4.x", "name.rst", &text);
        assert_eq!((entry.title.as_str(), entry.removed_in.as_deref()), ("Old `Thing`", Some("14")));
        assert_eq!(section(&text, "migration").unwrap(), "Use `New`.\n\nBefore\n\n    old();");
    }
    assert_eq!(Entry::parse("Deprecation", "13.1", "name.rst", "").removed_in.unwrap(), "14 (by the usual rule)");
}

#[test]
fn any_text_can_be_parsed_and_finds_itself() {
    let pieces = [
        "\n",
        "\n====\n",
        "\n----\n",
        "Migration",
        ":php:`",
        ":`",
        "fooBar",
        "::",
        "\\",
        "ß",
        "😀",
        "İ",
        "_",
        " ",
        "9",
        "..",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..2000 {
        let text: String = (0..random.usize(..20)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        assert!(Entry::parse("Breaking", "14.0", "", &text).title.len() <= text.len());
        assert!(section(&text, "migration").is_none_or(|part| part.len() < text.len()));
        let index = search::index([Document { title: "other", body: "words" }, Document { title: "", body: &text }]);
        let query = Splitter::default().query(&text);
        let found = search::scores(&query, 2, search::COVERAGE, |term| {
            Ok::<_, ()>(index.get(term).cloned().unwrap_or_default())
        })
        .unwrap();
        assert_eq!(
            found.iter().map(|(id, _)| *id).collect::<Vec<_>>(),
            if query.words.is_empty() { vec![] } else { vec![1] },
            "{text:?}"
        );
    }
}

#[test]
fn a_shelf_gives_back_each_value_and_nothing_past_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf::create(Some(&folder.path().join("shelf")), &[b"1".to_vec(), b"22".to_vec()]).unwrap();
    assert_eq!([shelf.get::<u8>(0).unwrap(), shelf.get(1).unwrap()], [1, 22]);
    assert!(shelf.get::<u8>(2).is_err());
}
