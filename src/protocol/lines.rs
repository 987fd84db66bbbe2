//! Turns the lines of a client into messages, and what is no message into the error reply that it is due.

use std::io::{self, BufRead, Read};

use rmcp::model::{ClientJsonRpcMessage, RequestId};
use serde::Deserialize;
use serde_json::{Value, json};

const MAX_BYTES: usize = 4 << 20;
/// Leaves room below the limit of the parsers that the arguments pass through.
const MAX_DEPTH: usize = 64;
const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;

/// Calls back for each line until the input ends. A line that is too long is refused before its end has arrived.
pub fn read(mut input: impl BufRead, mut each: impl FnMut(Result<ClientJsonRpcMessage, Value>)) -> io::Result<()> {
    let mut line = Vec::new();
    while input.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        if line.len() > MAX_BYTES && !line.ends_with(b"\n") {
            each(Err(refusal(None, INVALID_REQUEST, &format!("A line may have {} MiB at most.", MAX_BYTES >> 20))));
            input.skip_until(b'\n')?;
        } else {
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            if !text.is_empty() {
                each(parse(text));
            }
        }
        line.clear();
    }
    Ok(())
}

pub fn parse(line: &[u8]) -> Result<ClientJsonRpcMessage, Value> {
    let refuse = |code, message: &str| refusal(id_of(line), code, message);
    let value: Value =
        serde_json::from_slice(line).map_err(|error| refuse(PARSE_ERROR, &format!("Not valid JSON: {error}.")))?;
    if depth(&value) > MAX_DEPTH {
        return Err(refuse(INVALID_REQUEST, &format!("A message may be nested {MAX_DEPTH} deep at most.")));
    }
    let has_id = value.get("id").is_some();
    match ClientJsonRpcMessage::deserialize(value) {
        Ok(ClientJsonRpcMessage::Notification(_)) if has_id => {
            Err(refuse(INVALID_REQUEST, "An id is a string or a whole number."))
        }
        Ok(message) => Ok(message),
        Err(_) => Err(refuse(INVALID_REQUEST, "Not a JSON-RPC 2.0 message. Send one object on each line.")),
    }
}

/// Skipping a value is more tolerant than parsing it, so the client can often still be told which request failed.
fn id_of(line: &[u8]) -> Option<RequestId> {
    #[derive(Deserialize)]
    struct Identified {
        id: RequestId,
    }
    let line = String::from_utf8_lossy(line);
    line.starts_with('{').then(|| serde_json::from_str::<Identified>(&line).ok())?.map(|message| message.id)
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

fn refusal(id: Option<RequestId>, code: i32, message: &str) -> Value {
    json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } })
}
