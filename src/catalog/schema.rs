//! Repairs the input schemas that PHP arrays turn into, since one bad schema can cost a client all tools.

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value, json};

const MAPS_OF_SCHEMAS: [&str; 3] = ["properties", "patternProperties", "dependentSchemas"];
const LISTS_OF_SCHEMAS: [&str; 4] = ["allOf", "anyOf", "oneOf", "prefixItems"];
const SINGLE_SCHEMAS: [&str; 8] =
    ["items", "additionalProperties", "propertyNames", "contains", "not", "if", "then", "else"];
/// References that fan out can make a small schema huge.
const MOST_NODES: usize = 5_000;

pub fn repair(schema: &Value) -> Result<Value> {
    let mut repaired = Repair { root: schema, open_references: Vec::new(), nodes: 0 }.schema(schema)?;
    let root = repaired.as_object_mut().context("it must be an array with \"type\" => \"object\"")?;
    ensure!(root.entry("type").or_insert(json!("object")) == "object", "its \"type\" must be \"object\"");
    root.entry("properties").or_insert(json!({}));
    Ok(repaired)
}

/// Clients refuse these at the root. The server still checks them.
pub fn drop_root_alternatives(schema: &mut Value) {
    if let Some(root) = schema.as_object_mut() {
        root.retain(|keyword, _| !["oneOf", "anyOf", "allOf", "not"].contains(&keyword.as_str()));
    }
}

struct Repair<'a> {
    root: &'a Value,
    open_references: Vec<&'a str>,
    nodes: usize,
}

impl<'a> Repair<'a> {
    fn schema(&mut self, schema: &'a Value) -> Result<Value> {
        self.nodes += 1;
        ensure!(self.nodes <= MOST_NODES, "it has more than {MOST_NODES} parts");
        let source = match schema {
            Value::Object(source) => source,
            Value::Array(list) if list.is_empty() => return Ok(json!({})),
            Value::Bool(_) => return Ok(schema.clone()),
            other => bail!("{other} stands where a schema belongs"),
        };
        let mut repaired = self.referenced(source)?;
        for (keyword, value) in source {
            if let Some(value) = self.keyword(keyword, value)? {
                repaired.insert(keyword.clone(), value);
            }
        }
        let marked = source.get("properties").and_then(Value::as_object).into_iter().flatten();
        for (name, _) in marked.filter(|(_, property)| property["required"] == true) {
            if let Value::Array(required) = repaired.entry("required").or_insert(json!([]))
                && !required.iter().any(|known| known == name)
            {
                required.push(json!(name));
            }
        }
        if has_type(&repaired, "array") {
            repaired.entry("items").or_insert(json!({}));
        }
        Ok(repaired.into())
    }

    fn keyword(&mut self, keyword: &str, value: &'a Value) -> Result<Option<Value>> {
        Ok(Some(match (keyword, value) {
            ("$ref" | "$defs" | "definitions" | "$schema", _) | ("required", Value::Bool(_)) => return Ok(None),
            (_, Value::Null) if keyword != "const" && keyword != "default" => return Ok(None),
            // What array_filter() and array_unique() leave of a list.
            ("required" | "enum", Value::Object(list)) => list.values().cloned().collect(),
            ("type", Value::String(name)) => json!(type_name(name)),
            (_, Value::Array(list)) if list.is_empty() && MAPS_OF_SCHEMAS.contains(&keyword) => json!({}),
            (_, Value::Object(map)) if MAPS_OF_SCHEMAS.contains(&keyword) => {
                let each = map.iter().map(|(name, schema)| Ok((name.clone(), self.schema(schema)?)));
                each.collect::<Result<Map<_, _>>>()?.into()
            }
            (_, Value::Array(list)) if LISTS_OF_SCHEMAS.contains(&keyword) => {
                list.iter().map(|schema| self.schema(schema)).collect::<Result<_>>()?
            }
            _ if SINGLE_SCHEMAS.contains(&keyword) => self.schema(value)?,
            _ => value.clone(),
        }))
    }

    /// Writes out what `$ref` points to. Where it points back to itself, anything is allowed.
    fn referenced(&mut self, source: &'a Map<String, Value>) -> Result<Map<String, Value>> {
        let reference = source.get("$ref").and_then(Value::as_str);
        let Some(reference) = reference.filter(|reference| !self.open_references.contains(reference)) else {
            return Ok(Map::new());
        };
        let target = reference.strip_prefix('#').and_then(|pointer| self.root.pointer(pointer));
        self.open_references.push(reference);
        let target = self.schema(target.with_context(|| format!("{reference} is not in the schema"))?)?;
        self.open_references.pop();
        Ok(target.as_object().cloned().unwrap_or_default())
    }
}

fn type_name(name: &str) -> String {
    match name.to_ascii_lowercase().as_str() {
        "int" => "integer",
        "bool" => "boolean",
        "float" | "double" => "number",
        other => other,
    }
    .to_owned()
}

pub(super) fn has_type(schema: &Map<String, Value>, name: &str) -> bool {
    match schema.get("type") {
        Some(Value::Array(names)) => names.iter().any(|each| each == name),
        one => one.is_some_and(|one| one == name),
    }
}
