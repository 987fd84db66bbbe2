//! Starts a command as a client would, and asks it for its tools and its state.

use std::{
    io::{Read, Seek},
    path::Path,
    process::Stdio,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    process::{Child, Command},
    time::timeout,
};

use super::{
    command::{Commands, is_launch},
    ddev,
};
use crate::text::shorten;

const PATIENCE: Duration = Duration::from_secs(150);
const MAX_BYTES: u64 = 16 << 20;

#[derive(Clone)]
pub struct Proof {
    /// Names with descriptions.
    pub tools: Vec<(String, String)>,
    /// The answer of `application_info`, or why TYPO3 does not boot.
    pub state: Result<Value, String>,
    /// Set if only the part of the command inside the container could be tried.
    pub skipped: Option<String>,
}

pub async fn prove(commands: &Commands, command: &[String], environment: &[(String, String)]) -> Result<Proof> {
    let folder = &commands.launch.client_folder;
    let command: Vec<_> =
        command.iter().map(|word| word.replace("${workspaceFolder}", &folder.to_string_lossy())).collect();
    let name = command.first().context("The entry has no command. Remove it, and install again")?;
    let Some(program) = commands.locate(name) else {
        let is_in_container = commands.ddev.as_ref().is_some_and(|ddev| ddev.is_inside)
            || ["/.dockerenv", "/run/.containerenv"].iter().any(|mark| Path::new(mark).exists());
        let is_the_hosts = ["ddev", "docker", "docker-compose", "podman"].contains(&name.as_str())
            && command.windows(2).any(is_launch);
        if is_in_container && is_the_hosts {
            let direct = commands.direct();
            return Ok(Proof {
                skipped: Some(name.clone()),
                ..ask(Path::new(&direct[0]), &direct[1..], environment, folder).await?
            });
        }
        bail!("There is no program {name}. Install it, or correct the entry");
    };
    if let Some(ddev) =
        command.iter().find(|word| Path::new(word).ends_with("ddev")).and_then(|word| commands.locate(word))
    {
        ddev::ensure_running(&ddev, folder).await?;
    }
    ask(&program, &command[1..], environment, folder).await
}

async fn ask(program: &Path, arguments: &[String], environment: &[(String, String)], folder: &Path) -> Result<Proof> {
    let mut errors = tempfile::tempfile()?;
    let mut server = Command::new(program)
        .args(arguments)
        .envs(environment.iter().cloned())
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(errors.try_clone()?)
        .kill_on_drop(true)
        .spawn()
        .with_context(|| format!("Cannot start {}", program.display()))?;
    let proof = timeout(PATIENCE, converse(&mut server))
        .await
        .unwrap_or_else(|_| bail!("The server did not answer within {} s", PATIENCE.as_secs()));
    let _ = timeout(Duration::from_secs(3), server.wait()).await;
    proof.or_else(|error| {
        let mut printed = Vec::new();
        errors.rewind()?;
        errors.take(100_000).read_to_end(&mut printed)?;
        bail!("{error:#}. {}", shorten(String::from_utf8_lossy(&printed).trim(), 1500))
    })
}

async fn converse(server: &mut Child) -> Result<Proof> {
    let (mut input, output) = server.stdin.take().zip(server.stdout.take()).context("The server has no pipes")?;
    let mut lines = BufReader::new(output.take(MAX_BYTES)).lines();
    let client = json!({ "name": "devmcp", "version": crate::VERSION });
    let requests = [
        ("initialize", json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client })),
        // Before the list, which may come from memory while TYPO3 still boots.
        ("tools/call", json!({ "name": "application_info", "arguments": {} })),
        ("tools/list", json!({})),
    ];
    let mut results = Vec::new();
    for (id, (method, params)) in requests.into_iter().enumerate() {
        let notice = if id == 1 { "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n" } else { "" };
        let _ = input
            .write_all(
                format!("{notice}{}\n", json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }))
                    .as_bytes(),
            )
            .await;
        results.push(loop {
            let line = lines.next_line().await?.context("The server ended before it answered")?;
            let mut reply: Value = serde_json::from_str(&line)
                .ok()
                .with_context(|| format!("The command prints text that is not MCP: {}", shorten(&line, 300)))?;
            if reply["id"] == id {
                break reply["result"].take();
            }
        });
    }
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let tools = results[2]["tools"].as_array().context("The server lists no tools")?;
    let (info, failure) = (&results[1]["structuredContent"], &results[1]["content"][0]["text"]);
    let state = match info["bootError"].as_str() {
        Some(error) => Err(error.to_owned()),
        None if failure.as_str().is_some_and(|text| text.starts_with("TYPO3 does not boot")) => Err(text(failure)),
        None => Ok(info.clone()),
    };
    Ok(Proof {
        tools: tools.iter().map(|tool| (text(&tool["name"]), text(&tool["description"]))).collect(),
        state,
        skipped: None,
    })
}
