use devmcp::yaml::outline;

use crate::{any_text, for_seeds};

const SAMPLE: &str = "\
# Über
base: 'https://example.org/ #top' # trailing
languages:
  - title: é#1
    flags: [a, {b: c}]
text: |
  # no comment
  two
# last
base: again
";

#[test]
fn each_entry_has_its_path_line_and_value_however_the_file_is_saved() {
    for text in [SAMPLE.to_string(), format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"))] {
        let outline = outline(&text);
        let entries: Vec<_> =
            outline.entries.iter().map(|each| (each.path.join("."), each.line, each.value.as_deref())).collect();
        let expected = [
            ("base", 2, Some("https://example.org/ #top")),
            ("languages", 3, None),
            ("languages.0", 4, None),
            ("languages.0.title", 4, Some("é#1")),
            ("languages.0.flags", 5, None),
            ("languages.0.flags.0", 5, Some("a")),
            ("languages.0.flags.1", 5, None),
            ("languages.0.flags.1.b", 5, Some("c")),
            ("text", 6, Some("# no comment\ntwo\n")),
            ("base", 10, Some("again")),
        ];
        assert_eq!(entries, expected.map(|(path, line, value)| (path.to_string(), line, value)));
        assert_eq!((outline.entries[8].value_line, outline.entries[8].last_line), (7, 8));
        let comments: Vec<_> =
            outline.comments.iter().map(|each| (&*each.text, each.line, each.follows_code)).collect();
        assert_eq!(comments, [("# Über", 1, false), ("# trailing", 2, true), ("# last", 9, false)]);
    }
}

#[test]
fn a_broken_text_keeps_the_entries_before_the_error() {
    let broken = outline("a: 1\nb: 2\n  c: 3\n");
    assert_eq!((broken.entries[0].value.as_deref(), broken.error.unwrap().line), (Some("1"), 3));
    assert!(outline(&"- ".repeat(5000)).error.unwrap().message.contains("128 deep"));
}

#[test]
fn every_line_lies_in_the_text() {
    for_seeds(2000, |rng| {
        let text = any_text(rng, 60);
        let (outline, lines) = (outline(&text), text.split('\n').count() + 1);
        assert!(outline.entries.iter().all(|each| each.line <= each.last_line && each.last_line <= lines), "{text:?}");
        assert!(outline.comments.iter().all(|each| text.lines().nth(each.line - 1).unwrap().ends_with(&each.text)));
    });
}
