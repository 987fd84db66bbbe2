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
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, Lines, Take},
    process::{Child, ChildStdin, ChildStdout, Command},
    time::timeout,
};

use super::{
    clients::Start,
    command::{Commands, is_launch},
    ddev::{self, Route, is_ddev},
    host_command, wrapper,
};
use crate::{protocol::TYPO3_DOWN, text::shorten};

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

pub async fn prove(commands: &Commands, start: &Start) -> Result<Proof> {
    let folder = &commands.launch.client_folder;
    let command: Vec<_> =
        start.command.iter().map(|word| word.replace("${workspaceFolder}", &folder.to_string_lossy())).collect();
    match (Route::of(&command), &commands.ddev) {
        (Some((Route::HostCommand, _)), Some(ddev)) => host_command::ensure_usable(&ddev.root)?,
        (Some((Route::RawExec, _)), _) => bail!("`--raw` uses up the client's first request. Run `devmcp install`"),
        _ => {}
    }
    let inner = wrapper::folder_and_command(&command).map_or(&command[..], |(_, inner)| inner);
    let name = inner.first().context("The entry has no command. Remove it, and install again")?;
    if commands.locate(name).is_none() && leads_into_this_container(commands, inner) {
        // The entry's environment stays on the host.
        let direct = commands.direct();
        let proof = ask(Path::new(&direct[0]), &direct[1..], &[], folder).await?;
        return Ok(Proof { skipped: Some(name.clone()), ..proof });
    }
    let program = commands
        .locate(&command[0])
        .with_context(|| format!("There is no program {}. Install it, or correct the entry", command[0]))?;
    if let Some(ddev) = command.iter().find(|word| is_ddev(word)).and_then(|word| commands.locate(word)) {
        ddev::ensure_running(&ddev, folder).await?;
    }
    ask(&program, &command[1..], &start.environment, folder).await
}

fn leads_into_this_container(commands: &Commands, command: &[String]) -> bool {
    if is_ddev(&command[0]) && commands.is_inside_ddev() {
        return true;
    }
    let is_in_container =
        commands.is_inside_ddev() || ["/.dockerenv", "/run/.containerenv"].iter().any(|mark| Path::new(mark).exists());
    let is_the_hosts = ["ddev", "docker", "docker-compose", "podman"].contains(&command[0].as_str());
    is_in_container && is_the_hosts && command.windows(2).any(is_launch)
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
    let (input, output) = server.stdin.take().zip(server.stdout.take()).context("The server has no pipes")?;
    let mut session = Session { input, lines: BufReader::new(output.take(MAX_BYTES)).lines(), last_id: 0 };
    let client = json!({ "name": "devmcp", "version": crate::VERSION });
    let greeting = json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client });
    session.result("initialize", greeting).await?;
    session.send(json!({ "jsonrpc": "2.0", "method": "notifications/initialized" })).await;
    // Before the list, which may come from memory while TYPO3 still boots.
    let state = state(session.call("application_info").await?);
    let list = session.result("tools/list", json!({})).await?;
    let tools = list["tools"].as_array().context("The server lists no tools")?;
    Ok(Proof {
        tools: tools.iter().map(|tool| (text(&tool["name"]), text(&tool["description"]))).collect(),
        state,
        skipped: None,
    })
}

fn state(mut answer: Value) -> Result<Value, String> {
    if let Some(error) = answer["structuredContent"]["bootError"].as_str() {
        return Err(error.to_owned());
    }
    if answer["_meta"][TYPO3_DOWN] == true {
        return Err(text(&answer["content"][0]["text"]));
    }
    Ok(answer["structuredContent"].take())
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

struct Session {
    input: ChildStdin,
    lines: Lines<BufReader<Take<ChildStdout>>>,
    last_id: u32,
}

impl Session {
    /// Null if the server does not know the tool.
    async fn call(&mut self, tool: &str) -> Result<Value> {
        Ok(self.reply("tools/call", json!({ "name": tool, "arguments": {} })).await?["result"].take())
    }

    async fn result(&mut self, method: &str, params: Value) -> Result<Value> {
        let mut reply = self.reply(method, params).await?;
        if let Some(message) = reply["error"]["message"].as_str() {
            bail!("{}", message.trim_end_matches('.'));
        }
        Ok(reply["result"].take())
    }

    async fn reply(&mut self, method: &str, params: Value) -> Result<Value> {
        self.last_id += 1;
        self.send(json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params })).await;
        loop {
            let line = self.lines.next_line().await?.context("The server ended before it answered")?;
            let reply: Value = serde_json::from_str(&line)
                .ok()
                .with_context(|| format!("The command prints text that is not MCP: {}", shorten(&line, 300)))?;
            if reply["id"] == self.last_id {
                return Ok(reply);
            }
        }
    }

    /// A server that has ended is noticed at its output, which says more.
    async fn send(&mut self, message: Value) {
        let _ = self.input.write_all(format!("{message}\n").as_bytes()).await;
    }
}
