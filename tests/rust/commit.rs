use devmcp::commit::{Request, review};

use crate::{any_text, for_seeds};

fn of_message(message: &str, workflow: &str) -> (String, Vec<String>) {
    let request = Request { message: Some(message.into()), workflow: Some(workflow.into()), ..Request::default() };
    let review = review(&request).unwrap();
    (review.draft, review.diagnostics.iter().map(|each| format!("{} {}", each.level, each.code)).collect())
}

#[test]
fn each_rule_has_its_diagnostic() {
    let (long, longer) = (format!("[TASK] {}", "É".repeat(46)), format!("[TASK] {}", "É".repeat(66)));
    for (message, workflow, expected) in [
        ("[TASK] Tidy up", "project", &[][..]),
        (
            "\u{feff}[TASK] Tidy up\r\n# A comment\r\n\r\nWhy.\r\n\r\nResolves: #1\r\nReleases: main, 13.4\r\n",
            "core",
            &[],
        ),
        (&long[..long.len() - 2], "project", &[]),
        (&long, "project", &["warning subject-length"]),
        (&longer, "project", &["error subject-length"]),
        ("Tidy up", "project", &["error keyword"]),
        ("[SECURITY] Escape it", "project", &[]),
        ("[SECURITY] Escape it", "core", &["error keyword", "error resolves-missing", "error releases-missing"]),
        ("[task] tidy up\nat once", "project", &["error subject-form", "error blank-line"]),
        ("[TASK][!!!] Drop it", "project", &["error subject-form"]),
        ("[!!!][TASK] Deprecate it", "project", &["error deprecation-breaking"]),
        ("[!!!][TASK] Remove deprecated code\n\nResolves: #1\nReleases: main", "core", &["warning changelog"]),
        ("[TASK] Tidy up\n\nresolves: 1, 2", "project", &["error trailer-form"]),
        ("[TASK] Tidy up\n\nResolves: soon", "project", &["error trailer-value"]),
    ] {
        assert_eq!(of_message(message, workflow).1, expected, "{message}");
    }
}

#[test]
fn the_body_wraps_and_leaves_code_and_addresses_whole() {
    let (words, address) = ("word ".repeat(14), format!("https://example.com/{}", "a-".repeat(40)));
    let code = format!("    {words}{words}end");
    let (draft, _) =
        of_message(&format!("[DOCS] X\n\n{words}`a b` {address} #5\n\n{code}\n\n- {words}more"), "project");
    let line = words.trim();
    assert_eq!(draft, format!("[DOCS] X\n\n{line}\n`a b`\n{address} #5\n\n{code}\n\n- {line}\n  more"));
}

#[test]
fn a_draft_keeps_every_word_of_the_body_and_needs_no_second_pass() {
    for_seeds(500, |rng| {
        let body: String = (0..rng.usize(0..30)).map(|_| format!("w{} ", any_text(rng, 9))).collect();
        let kept = body.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        let (draft, _) = of_message(&format!("[TASK] X\n\n{body}"), "project");
        assert_eq!(draft.split_whitespace().skip(2).collect::<Vec<_>>(), kept.collect::<Vec<_>>());
        assert_eq!(of_message(&draft, "project").0, draft);
    });
}
