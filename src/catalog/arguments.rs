//! Lenient with how a value is spelt, strict about what it means.

use jsonschema::Validator;
use serde_json::{Map, Value, json};

use super::{limits::Limits, schema::has_type};
use crate::{nearest, text::shorten};

const MOST_PROBLEMS: usize = 5;
const LONGEST_QUOTED: usize = 100;

pub fn check(
    arguments: Map<String, Value>,
    schema: &Value,
    limits: &Limits,
    validator: &Validator,
) -> Result<Map<String, Value>, String> {
    let mut arguments = Value::Object(arguments);
    understand(&mut arguments, schema);
    limits.check(&arguments)?;
    let known: Vec<&String> = schema["properties"].as_object().into_iter().flat_map(Map::keys).collect();
    let mut problems = unknown_names(&arguments, schema, &known);
    if problems.is_empty() {
        problems.extend(validator.iter_errors(&arguments).take(MOST_PROBLEMS).map(|error| {
            let name = error.instance_path().to_string();
            let place = if name.is_empty() { String::new() } else { format!("Argument \"{}\": ", &name[1..]) };
            // The reason follows the value, and would be cut off after a long one.
            let is_long = error.instance().to_string().len() > LONGEST_QUOTED;
            let reason = if is_long { error.masked_with("The value").to_string() } else { error.to_string() };
            format!("{place}{}.", shorten(&reason, 300))
        }));
    }
    match arguments {
        Value::Object(arguments) if problems.is_empty() => Ok(arguments),
        _ if known.is_empty() => Err(format!("{}\nThis tool takes no arguments.", problems.join("\n"))),
        _ => {
            let allowed: Vec<_> = known.iter().map(|name| describe(name, schema)).collect();
            Err(format!("{}\nAllowed: {}.", problems.join("\n"), allowed.join(", ")))
        }
    }
}

fn unknown_names(arguments: &Value, schema: &Value, known: &[&String]) -> Vec<String> {
    if schema.get("additionalProperties").is_some_and(|more| more != false) || schema.get("patternProperties").is_some()
    {
        return Vec::new();
    }
    let unknown = arguments.as_object().into_iter().flat_map(Map::keys).filter(|name| !known.contains(name));
    let problem = |name: &String| {
        let hint = nearest::names(name, known).first().map(|near| format!(" Did you mean \"{near}\"?"));
        format!("Unknown argument \"{}\".{}", shorten(name, 100), hint.unwrap_or_default())
    };
    unknown.take(MOST_PROBLEMS).map(problem).collect()
}

fn describe(name: &str, schema: &Value) -> String {
    let property = &schema["properties"][name];
    let kind = match property["enum"].as_array() {
        Some(values) => values.iter().map(Value::to_string).collect::<Vec<_>>().join(" or "),
        None => property["type"].as_str().unwrap_or("see the schema").to_owned(),
    };
    format!("{name} ({kind}{})", if is_required(name, schema) { ", required" } else { "" })
}

fn is_required(name: &str, schema: &Value) -> bool {
    schema["required"].as_array().is_some_and(|names| names.iter().any(|required| required == name))
}

fn understand(value: &mut Value, schema: &Value) {
    let Some(rules) = schema.as_object() else { return };
    if let Some(meant) = meaning(value, rules) {
        *value = meant;
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| understand(item, &schema["items"])),
        Value::Object(fields) => fields.retain(|name, field| {
            let Some(property) = schema["properties"].get(name) else { return true };
            understand(field, property);
            let nullable = property.as_object().is_some_and(|rules| has_type(rules, "null"));
            !field.is_null() || nullable || is_required(name, schema)
        }),
        _ => {}
    }
}

/// The value that the schema would accept and that the sender can only have meant.
fn meaning(value: &Value, rules: &Map<String, Value>) -> Option<Value> {
    let wants = |name| has_type(rules, name);
    match value {
        Value::String(text) if wants("string") => {
            let choices = rules.get("enum")?.as_array().filter(|choices| !choices.contains(value))?;
            choices.iter().find(|choice| choice.as_str().is_some_and(|c| c.eq_ignore_ascii_case(text.trim()))).cloned()
        }
        Value::String(text) => {
            let text = text.trim();
            let parsed: Value =
                serde_json::from_str(text).or_else(|_| serde_json::from_str(&text.to_lowercase())).ok()?;
            let fits = match &parsed {
                Value::Number(_) => wants("integer") || wants("number"),
                Value::Bool(_) => wants("boolean"),
                Value::Array(_) => wants("array"),
                Value::Object(_) => wants("object"),
                _ => false,
            };
            let number = parsed.is_number().then(|| meaning(&parsed, rules)).flatten();
            number.or(fits.then_some(parsed))
        }
        Value::Number(number) if wants("integer") && number.is_f64() => {
            number.as_f64().filter(|n| n.fract() == 0.0 && n.abs() < 9e15).map(|n| json!(n as i64))
        }
        Value::Number(_) if wants("integer") || wants("number") => None,
        Value::Number(number) if wants("boolean") => number.as_u64().filter(|n| *n <= 1).map(|n| json!(n == 1)),
        Value::Number(number) if wants("string") => Some(json!(number.to_string())),
        Value::Array(list) if list.is_empty() && wants("object") && !wants("array") => Some(json!({})),
        _ => None,
    }
}
