use std::{fs, path::PathBuf};

use devmcp::{
    logs::{Entry, Page, read},
    mask::Masker,
};
use serde_json::json;

use crate::{any_text, for_seeds};

fn header(second: usize) -> String {
    format!("Sat, 26 Dec 2026 04:{:02}:{:02} +0100 [ERROR] request=\"r\" component=\"c\": ", second / 60, second % 60)
}

fn page(files: &[PathBuf], before: Option<Vec<u64>>, count: usize) -> Page {
    let query = json!({"files": files, "rows": [], "before": before, "count": count, "level": "debug", "budget": 7000,
        "root": "/site", "ownCode": ["/site/packages/own"], "full": false});
    read(serde_json::from_value(query).unwrap(), &Masker::new(vec![])).unwrap()
}

#[test]
fn the_context_is_told_from_json_in_the_message() {
    let entry = Entry::parse(&(header(0) + r#"Got - {"a":1} back - {"b":" - {\"c\""} "#)).unwrap();
    let (message, context) = entry.message_and_context();
    assert_eq!((message, json!(context)), (r#"Got - {"a":1} back"#, json!({"b": " - {\"c\""})));
}

#[test]
fn own_frames_come_first_and_lose_their_arguments() {
    let trace = "E: x\nStack trace:\n#0 /site/vendor/a.php(1): A\\B->c('half a secr...')\n#1 /site/packages/own/b.php(2): D::e()\n#2 {main}";
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(
        &file,
        format!("{}Failed - E: x, in file /site/vendor/a.php:9 - {}\n", header(0), json!({"exception": trace})),
    )
    .unwrap();
    let shown = page(&[file.path().into()], None, 1).entries.remove(0);
    assert_eq!(shown.frames, ["#1 packages/own/b.php:2 D::e()", "#0 vendor/a.php:1 B->c()"]);
    assert_eq!((shown.at.unwrap().as_str(), shown.time.as_str()), ("vendor/a.php:9", "2026-12-26T03:00:00Z"));
}

#[test]
fn following_the_cursor_gives_each_entry_once_and_newest_first() {
    for_seeds(60, |rng| {
        let folder = tempfile::tempdir().unwrap();
        let (count, end) = (rng.usize(0..60), if rng.bool() { "\r\n" } else { "\n" });
        let mut texts = vec![if rng.bool() { "\u{feff}".to_owned() } else { String::new() }; 3];
        for number in 0..count {
            let filler = if rng.u8(..20) == 0 { "y".repeat(rng.usize(60_000..300_000)) } else { any_text(rng, 300) };
            texts[rng.usize(..3)] += &format!("{}<{number}> {filler} {end}", header(number));
        }
        let files: Vec<_> = (0..3).map(|index| folder.path().join(index.to_string())).collect();
        files.iter().zip(&texts).for_each(|(file, text)| fs::write(file, text).unwrap());

        let (mut numbers, mut before) = (Vec::new(), None);
        loop {
            let page = page(&files, before, rng.usize(1..30));
            numbers.extend(
                page.entries
                    .iter()
                    .map(|entry| entry.message[1..].split('>').next().unwrap().parse::<usize>().unwrap()),
            );
            if page.complete {
                break;
            }
            before = Some(page.before);
        }
        assert_eq!(numbers, Vec::from_iter((0..count).rev()));
    });
}

#[test]
fn any_bytes_can_be_read_to_the_end() {
    for_seeds(200, |rng| {
        let mut bytes = (header(1) + &any_text(rng, 50) + "\n").repeat(3).into_bytes();
        for _ in 0..rng.u8(..10) {
            let at = rng.usize(..bytes.len());
            bytes[at] = rng.u8(..);
        }
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        let page = page(&[file.path().into()], None, 10);
        assert!(page.complete && !page.entries.is_empty());
    });
}
