//! How large the arguments of a built-in tool may be. A model need not read that, so the tool list leaves it out.

use serde_json::Value;

/// Set by `Classes/Answer/Argument.php`. A tool that wraps a built-in one gets the limits with its schema.
const KEYWORD: &str = "x-maxBytes";
/// The value of a field in a section of a FlexForm lies 13 deep in the data of a write.
const DEEPEST: usize = 24;

pub struct Limits(Vec<Limit>);

struct Limit {
    argument: String,
    /// Of a text, of each text in a list, or of an object as JSON.
    bytes: u64,
    items: Option<u64>,
}

impl Limits {
    pub fn take_from(schema: &mut Value) -> Self {
        let properties = schema["properties"].as_object_mut().into_iter().flatten();
        let limit_of = |(name, rules): (&String, &mut Value)| {
            let bytes = rules.as_object_mut()?.shift_remove(KEYWORD)?.as_u64()?;
            Some(Limit { argument: name.clone(), bytes, items: rules["maxItems"].as_u64() })
        };
        Self(properties.filter_map(limit_of).collect())
    }

    /// The refusal states the limit, and repeats nothing of the value.
    pub fn check(&self, arguments: &Value) -> Result<(), String> {
        for limit in &self.0 {
            if let Some(excess) = limit.excess_of(&arguments[&limit.argument]) {
                return Err(format!("Argument \"{}\" {excess}.", limit.argument));
            }
        }
        Ok(())
    }
}

impl Limit {
    fn excess_of(&self, value: &Value) -> Option<String> {
        match value {
            Value::String(text) => self.excess_of_bytes(text.len()),
            Value::Array(items) => match self.items.filter(|most| items.len() as u64 > *most) {
                Some(most) => {
                    Some(format!("has {} items, and may have {most} at most. Send several calls", items.len()))
                }
                None => items
                    .iter()
                    .find_map(|item| self.excess_of(item))
                    .map(|excess| format!("has an item that {excess}")),
            },
            Value::Object(_) if depth_of(value) > DEEPEST => Some(format!("may be nested {DEEPEST} deep at most")),
            Value::Object(_) => self.excess_of_bytes(value.to_string().len()),
            _ => None,
        }
    }

    fn excess_of_bytes(&self, bytes: usize) -> Option<String> {
        (bytes as u64 > self.bytes).then(|| format!("has {bytes} bytes, and may have {} at most", readable(self.bytes)))
    }
}

fn readable(bytes: u64) -> String {
    match bytes.trailing_zeros() {
        20.. => format!("{} MiB ({bytes} bytes)", bytes >> 20),
        10.. => format!("{} KiB ({bytes} bytes)", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}

fn depth_of(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth_of).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth_of).max().unwrap_or(0),
        _ => 0,
    }
}
