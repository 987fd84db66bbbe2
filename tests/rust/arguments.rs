use serde_json::{Value, json};

use crate::tool;

fn check(arguments: &Value) -> Result<Value, String> {
    let schema = json!({"type": "object", "required": ["name"], "properties": {
        "name": {"type": "string"}, "n": {"type": "integer", "minimum": 1}, "on": {"type": "boolean"},
        "ids": {"type": "array", "items": {"type": "integer"}}, "kind": {"type": "string", "enum": ["Breaking"]},
        "record": {"type": "object"}, "maybe": {"type": ["string", "null"]},
    }});
    let mut all = json!({"name": "x"}).as_object().unwrap().clone();
    all.extend(arguments.as_object().unwrap().clone());
    tool(schema, None).unwrap().check_arguments(all).map(Value::Object)
}

#[test]
fn loose_spellings_are_understood() {
    for (name, sent, meant) in [
        ("n", json!(" 12 "), json!(12)),
        ("n", json!(3.0), json!(3)),
        ("on", json!("False"), json!(false)),
        ("on", json!("1"), json!(true)),
        ("on", json!(0), json!(false)),
        ("ids", json!("[1, \"2\"]"), json!([1, 2])),
        ("name", json!(14), json!("14")),
        ("name", json!("[1]"), json!("[1]")),
        ("kind", json!("breaking"), json!("Breaking")),
        ("record", json!("{\"A\": 1}"), json!({"A": 1})),
        ("record", json!([]), json!({})),
    ] {
        assert_eq!(check(&json!({name: sent})).unwrap()[name], meant);
    }
    assert_eq!(check(&json!({"n": null, "maybe": null})).unwrap(), json!({"name": "x", "maybe": null}));
}

#[test]
fn nonsense_is_refused_with_what_is_allowed() {
    for (arguments, cause) in [
        (json!({"nme": "x"}), "Did you mean \"name\"?"),
        (json!({"n": "1.5"}), "Argument \"n\""),
        (json!({"n": 0}), "minimum of 1"),
        (json!({"on": 2}), "Argument \"on\""),
        (json!({"ids": ["a"]}), "Argument \"ids/0\""),
        (json!({"name": null}), "Argument \"name\""),
    ] {
        let message = check(&arguments).unwrap_err();
        assert!(
            message.contains(cause) && message.contains("Allowed: name (string, required), n (integer)"),
            "{message}"
        );
    }
}
