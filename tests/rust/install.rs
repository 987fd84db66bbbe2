use devmcp::install::{
    clients::{CLIENTS, Entry},
    config::Format,
    file::UserFile,
    guidelines::with_block,
    host_command,
};

use crate::{any_text, for_seeds};

const JSON: &[&str] = &[
    "",
    "\n",
    "{}",
    "{\n}\n",
    "// only a comment\n",
    "{\"mcpServers\": {\"a\": {\"env\": {}}}}",
    "{\n  // mine\n  \"mcpServers\": {\n    \"a\": { \"args\": [\"x\",], \"env\": {} }, // why\n  },\n  /* end */ \"n\": 1.50\n}",
    "{\n  \"theme\": \"é\\u00e9\"\n}\n",
];
const TOML: &[&str] = &[
    "",
    "# only a comment\n",
    "model = 'x'  # mine",
    "[mcp_servers.a]\n  command = \"a\"\n  args = [\n  \"x\", # why\n  ]\n\n# later\n[mcp_servers.a.env]\nK = \"v\"\n\n[other]\nn = 1_000\n",
    "mcp_servers = { a = { command = \"a\" } }\n",
    "[mcp_servers]\na.command = \"a\"\n",
];

fn is_inside(original: &str, edited: &str) -> bool {
    let mut rest = edited.chars();
    original.chars().all(|wanted| rest.any(|each| each == wanted))
}

#[test]
fn an_entry_only_adds_bytes_however_the_file_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    for_seeds(600, |rng| {
        let (format, samples, client) =
            if rng.bool() { (Format::Json, JSON, &CLIENTS[0]) } else { (Format::Toml, TOML, &CLIENTS[1]) };
        let sample = samples[rng.usize(..samples.len())].replace("  ", ["  ", "\t", "    "][rng.usize(..3)]);
        let ends: &[&str] = [&["\n"][..], &["\r\n"], &["\n", "\r\n"]][rng.usize(..3)];
        let lines = sample
            .split_inclusive('\n')
            .map(|line| line.replace('\n', ends[rng.usize(..ends.len())]))
            .collect::<String>();
        let saved = ["", "\u{feff}"][rng.usize(..2)].to_owned() + &lines;
        let path = folder.path().join("config");
        std::fs::write(&path, &saved).unwrap();

        let entry = client.entry(Entry::new(), &[any_text(rng, 12), any_text(rng, 12)]);
        let file = UserFile::read(&path).unwrap();
        file.save(&format.write(&file.text, client.key, Some(&entry)).unwrap()).unwrap();
        let edited = std::fs::read_to_string(&path).unwrap();
        // A line that gets a neighbour may trade its spaces for a line break.
        assert!(is_inside(&saved.replace([' ', '\r'], ""), &edited), "{saved:?} became {edited:?}");
        assert_eq!(edited.starts_with('\u{feff}'), saved.starts_with('\u{feff}'));
        if ends == ["\r\n"] && saved.contains('\n') {
            assert_eq!(edited.matches('\n').count(), edited.matches("\r\n").count());
        }
        let again = UserFile::read(&path).unwrap();
        assert_eq!(format.read(&again.text, client.key).unwrap(), Some(entry.clone()));
        assert_eq!(format.write(&again.text, client.key, Some(&entry)).unwrap(), again.text);
        let removed = format.write(&again.text, client.key, None).unwrap();
        assert!(
            is_inside(&file.text.replace([' ', '\t', '\n'], ""), &removed) && !removed.contains("typo3"),
            "{saved:?} left {removed:?}"
        );
    });
}

#[test]
fn what_cannot_be_edited_safely_is_refused_with_its_cause() {
    let entry = CLIENTS[0].entry(Entry::new(), &["a".into()]);
    for (format, text, cause) in [
        (Format::Json, "{\n\"a\": 1\n\"b\": 2}", "line 2"),
        (Format::Json, "[]", "no JSON object"),
        (Format::Json, "{\"k\": [1]}", "no object"),
        (Format::Json, "{\"k\": {}, \"k\": {}}", "twice"),
        (Format::Json, &"[".repeat(100_000), "line 1"),
        (Format::Toml, "a = 1\n[k\n", "line 2"),
        (Format::Toml, "k = 1", "no table"),
    ] {
        let error = format.write(text, "k", Some(&entry)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_block_never_costs_a_line_of_the_users() {
    let (start, end) = ("<!-- typo3-dev-mcp:guidelines:start -->\n", "<!-- typo3-dev-mcp:guidelines:end -->\n");
    let (block, quoted) = (format!("{start}old\n{end}"), format!("```\n{start}mine\n{end}```\n"));
    for_seeds(2000, |rng| {
        let pieces = ["mine\n", "\n", start, &block, &quoted];
        let chosen: Vec<_> = (0..rng.usize(..7)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let document = chosen.concat();
        let Ok(edited) = with_block(&document, Some("new")) else { return assert!(chosen.contains(&start)) };
        assert_eq!(
            (edited.matches("mine").count(), edited.matches("new").count()),
            (document.matches("mine").count(), 1)
        );
        assert_eq!(with_block(&edited, Some("new")).unwrap(), edited);
        if !chosen.contains(&block.as_str()) {
            assert_eq!(with_block(&edited, None).unwrap(), document);
        }
    });
}

#[test]
fn a_dry_run_shows_a_unified_diff() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "1\n2\n3\n4\n5\n6").unwrap();
    assert_eq!(
        UserFile::read(file.path()).unwrap().diff("1\n2\n3\n4\n5\nsix\n7\n", "a"),
        "--- a\n+++ a\n@@ -3,4 +3,5 @@\n 3\n 4\n 5\n-6\n\\ No newline at end of file\n+six\n+7\n"
    );
}

#[test]
fn the_host_command_is_replaced_unless_it_is_newer_or_the_users() {
    let current = host_command::installed("");
    let (edited, newer) = (format!("{current}echo\n"), current.replace("format 1.", "format 2."));
    let taken_over: String = current.split_inclusive('\n').filter(|line| !line.contains("format 1.")).collect();
    assert_eq!(host_command::installed(&edited), current);
    assert_ne!(newer, current);
    assert_eq!(host_command::installed(&newer), newer);
    assert_eq!(host_command::installed(&taken_over), taken_over);
    assert_eq!(host_command::uninstalled(&taken_over), taken_over);
    assert_eq!(host_command::uninstalled(&edited), "");
}
