use serde_json::json;

use crate::tool;

#[test]
fn what_php_arrays_become_is_repaired() {
    for (property, repaired) in [
        (json!([]), json!({})),
        (
            json!({"type": "array", "items": {"type": "object", "properties": []}}),
            json!({"type": "array", "items": {"type": "object", "properties": {}}}),
        ),
        (json!({"type": ["array", "null"]}), json!({"type": ["array", "null"], "items": {}})),
        (json!({"type": "int", "description": null, "default": []}), json!({"type": "integer", "default": []})),
        (json!({"enum": {"0": "a", "2": "b"}}), json!({"enum": ["a", "b"]})),
        (json!({"anyOf": [{"properties": []}]}), json!({"anyOf": [{"properties": {}}]})),
        (json!({"properties": {"a": {"required": true}}}), json!({"properties": {"a": {}}, "required": ["a"]})),
        (json!({"$ref": "#/$defs/node"}), json!({"properties": {"next": {}}})),
    ] {
        let schema = json!({"properties": {"p": property}, "$defs": {"node": {"properties": {"next": {"$ref": "#/$defs/node"}}}}});
        assert_eq!(
            tool(schema, None).unwrap().definition.input_schema,
            json!({"type": "object", "properties": {"p": repaired}})
        );
    }
    assert_eq!(tool(json!([]), None).unwrap().definition.input_schema, json!({"type": "object", "properties": {}}));
}

#[test]
fn alternatives_at_the_root_are_checked_but_not_announced() {
    let tool =
        tool(json!({"properties": {"a": {}, "b": {}}, "oneOf": [{"required": ["a"]}, {"required": ["b"]}]}), None)
            .unwrap();
    assert!(tool.definition.input_schema.get("oneOf").is_none());
    assert!(tool.check_arguments(Default::default()).is_err());
}

#[test]
fn the_rest_is_refused() {
    for schema in [
        json!({"type": "string"}),
        json!({"properties": ["a", "b"]}),
        json!({"properties": {"a": "string"}}),
        json!({"properties": {"a": {"$ref": "https://example.com/schema"}}}),
    ] {
        assert!(tool(schema.clone(), None).is_err(), "{schema}");
    }
}
