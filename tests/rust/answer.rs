use devmcp::{
    answer::{Answer, MAX_BYTES, render},
    mask::Masker,
    nearest,
    text::shorten,
};
use serde_json::{Value, json};

use crate::{any_text, for_seeds, tool};

#[test]
fn results_read_as_text() {
    let long = "word ".repeat(13) + "end";
    for (result, text) in [
        (json!({"a": 1, "b": "text", "c": [1, "x"], "d": null}), "a: 1\nb: text\nc: [1,\"x\"]\nd: null".to_owned()),
        (json!({"a": "null", "b": "", "c": " x"}), "a: \"null\"\nb: \"\"\nc: \" x\"".to_owned()),
        (
            json!({"t": {"columns": ["a", "b"], "rows": [[1, "x|y"], [null, ""]]}}),
            "t:\n a|b\n 1|\"x|y\"\n null|".to_owned(),
        ),
        (json!({"t": {"columns": ["a"], "rows": []}}), "t:\n a\n (no rows)".to_owned()),
        (json!({"m": "one\ntwo"}), "m: |\n one\n two".to_owned()),
        (json!({"l": [{"a": long, "b": 2}, {}]}), format!("l:\n- a: {long}\n  b: 2\n- {{}}")),
        (json!({"v": {"columns": [], "other": "kept"}}), "v: {\"columns\":[],\"other\":\"kept\"}".to_owned()),
    ] {
        assert_eq!(render(&result), text);
    }
}

#[test]
fn the_text_holds_every_value() {
    fn tree(rng: &mut fastrand::Rng, depth: u8, leaves: &mut Vec<String>) -> Value {
        match rng.u8(..if depth == 0 { 1 } else { 3 }) {
            0 => {
                leaves.push(format!("leaf{}x", leaves.len()));
                json!(any_text(rng, 20) + leaves.last().unwrap())
            }
            1 => (0..rng.u8(..4)).map(|_| tree(rng, depth - 1, leaves)).collect(),
            _ => {
                let keys = ["columns", "rows", "é", "k"].into_iter().take(rng.usize(..5));
                Value::Object(keys.map(|key| (key.to_owned(), tree(rng, depth - 1, leaves))).collect())
            }
        }
    }
    for_seeds(2_000, |rng| {
        let mut leaves = Vec::new();
        let text = render(&json!({"top": tree(rng, 5, &mut leaves)}));
        assert!(leaves.iter().all(|leaf| text.contains(leaf)), "{text}");
    });
}

#[test]
fn a_cut_keeps_whole_characters_and_counts_the_rest() {
    for_seeds(1_000, |rng| {
        let (text, bytes) = (any_text(rng, 200), rng.usize(40..300));
        let cut = shorten(&text, bytes);
        assert!(cut.len() <= bytes);
        match cut.strip_suffix(&format!("… [cut, {} bytes in all]", text.len())) {
            Some(start) => assert!(text.starts_with(start) && text.len() > bytes),
            None => assert_eq!(cut, text),
        }
    });
}

#[test]
fn no_answer_is_over_the_limit_in_either_form() {
    for_seeds(30, |rng| {
        let schema = rng.bool().then(|| json!({"type": "object"}));
        let text = any_text(rng, 60_000);
        let result = if rng.bool() { json!({"text": text}) } else { json!(text) };
        let answer = Answer::of(&tool(json!({}), schema.clone()).unwrap(), result, &Masker::new(vec![]));
        assert!(answer.text.len() <= MAX_BYTES);
        assert!(answer.structured.iter().all(|value| value.to_string().len() <= MAX_BYTES));
        assert!(schema.is_none() || answer.structured.is_some());
    });
}

#[test]
fn a_miss_offers_misspelt_and_partial_names() {
    let names = ["pages", "tt_content", "sys_file", "sys_file_reference"];
    assert_eq!(nearest::names("PAGSE", &names), ["pages"]);
    assert_eq!(nearest::names("reference", &names), ["sys_file_reference"]);
    assert!(nearest::names("zebra", &names).is_empty());
}
