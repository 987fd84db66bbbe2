use serde_json::{Value, json};

use crate::tool;

fn schema() -> Value {
    json!({"type": "object", "properties": {
        "text": {"type": "string", "x-maxBytes": 4096},
        "names": {"type": "array", "items": {"type": "string"}, "maxItems": 200, "x-maxBytes": 10},
        "record": {"type": "object", "x-maxBytes": 1000},
        "kind": {"type": "string", "enum": ["a"]},
        "free": {"type": "string"},
    }})
}

fn check(name: &str, value: Value) -> Result<(), String> {
    tool(schema(), None).unwrap().check_arguments([(name.to_owned(), value)].into_iter().collect()).map(drop)
}

fn nested(depth: usize) -> Value {
    (0..depth).fold(json!(1), |inner, _| json!({ "a": inner }))
}

#[test]
fn what_is_at_a_limit_passes_and_one_more_is_refused_without_an_echo() {
    let text = |bytes| "Z".repeat(bytes);
    for (name, most, over, reason) in [
        ("text", json!(text(4096)), json!("é".repeat(2049)), "has 4098 bytes, and may have 4 KiB (4096 bytes) at most"),
        ("names", json!(vec!["Z"; 200]), json!(vec!["Z"; 201]), "has 201 items, and may have 200 at most"),
        ("names", json!([text(10)]), json!(json!([text(11)]).to_string()), "has an item that has 11 bytes"),
        ("record", json!({"a": text(992)}), json!({"a": text(993)}), "has 1001 bytes, and may have 1000 bytes"),
        ("record", nested(24), nested(25), "nested 24 deep at most"),
        ("kind", json!("a"), json!(text(1 << 20)), "The value is not one of"),
    ] {
        assert_eq!(check(name, most), Ok(()));
        let message = check(name, over).unwrap_err();
        assert!(message.contains(name) && message.contains(reason) && !message.contains('Z'), "{message}");
    }
}

#[test]
fn limits_are_not_announced_and_bind_only_where_they_are_declared() {
    assert!(!tool(schema(), None).unwrap().definition.input_schema.to_string().contains("maxBytes"));
    assert_eq!(check("free", json!("Z".repeat(1 << 20))), Ok(()));
}
