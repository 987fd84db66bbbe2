//! The commands of `devmcp` that the launcher hands over.

use std::{
    fs::File,
    io::{self, Write},
    os::fd::{AsFd, FromRawFd, OwnedFd, RawFd},
    sync::Arc,
};

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Map, Value};
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

use crate::{
    caller::Caller,
    check,
    dispatch::{Dispatcher, Outcome, Standing},
    http,
    install::{self, Launch},
    lifeline,
    project::Project,
    protocol,
    settings::Settings,
    stderr::warn,
    supervisor::Supervisor,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Invocation {
    command: Command,
    project: Project,
    caller: Caller,
    /// The command line of a template process.
    template: Vec<String>,
    /// A pipe from the process that started this one in its place, where PHP cannot `exec`.
    parent_pipe: Option<RawFd>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", tag = "name")]
enum Command {
    Serve,
    Http { options: http::Options },
    Token { action: http::command::Action },
    Call { tool: String, arguments: Map<String, Value>, json: bool },
    Check { arguments: Map<String, Value>, json: bool },
    Tools { json: bool },
    Install { options: install::Options, launch: Launch },
    Doctor { launch: Launch },
}

/// Ends the process when it is done: PHP would unload the library under the thread that reads stdin.
pub fn run(invocation: Invocation) -> Result<()> {
    let settings = Settings::from_environment()?;
    let output = io::stdout().as_fd().try_clone_to_owned()?;
    nix::unistd::dup2_stdout(io::stderr())?;

    let abandoned = CancellationToken::new();
    // SAFETY: the launcher names a descriptor that it opened for this purpose alone.
    let parent = invocation.parent_pipe.map(|pipe| unsafe { OwnedFd::from_raw_fd(pipe) });
    // Over HTTP, no client is at the other end of the output.
    let client = (!matches!(invocation.command, Command::Http { .. })).then(|| output.try_clone()).transpose()?;
    for end in parent.into_iter().chain(client) {
        let abandoned = abandoned.clone();
        lifeline::watch(end, move || abandoned.cancel())?;
    }

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let status = runtime.block_on(async {
        let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        let template = invocation.template.into_iter().map(Into::into).collect();
        let supervisor = Supervisor::new(invocation.project, template, settings);
        let dispatcher = Dispatcher::new(supervisor.clone(), settings, invocation.caller);
        let status = tokio::select! {
            status = execute(invocation.command, dispatcher, output.into()) => status,
            () = abandoned.cancelled() => Ok(0),
            _ = terminate.recv() => Ok(143),
            _ = interrupt.recv() => Ok(130),
        };
        supervisor.stop().await;
        status
    });
    std::process::exit(status.unwrap_or_else(|error| {
        warn(&format!("{error:#}"));
        1
    }))
}

async fn execute(command: Command, dispatcher: Arc<Dispatcher>, mut output: File) -> Result<i32> {
    dispatcher.recall().await;
    let caller = &dispatcher.starter;
    // If TYPO3 cannot be asked now, each call will ask again.
    if caller.user.is_some()
        && let Ok(Standing::NoUser(reason)) = dispatcher.standing(caller, None).await
    {
        warn(&reason);
        return Ok(2);
    }
    match command {
        Command::Install { options, launch } => return Ok((!install::run(options, launch, &mut output).await?).into()),
        Command::Doctor { launch } => return Ok((!install::doctor::run(launch, &mut output).await?).into()),
        Command::Serve => protocol::serve_stdio(dispatcher.clone(), output).await?,
        Command::Http { options } => http::serve(dispatcher.clone(), options).await?,
        Command::Token { action } => http::command::run(&dispatcher, action, &mut output).await?,
        Command::Call { tool, arguments, json } => {
            let answer = match dispatcher.call(caller, &tool, arguments).await {
                Outcome::Answer(answer) => answer,
                Outcome::UnknownTool(message) => crate::answer::Answer::error(&message),
            };
            let failed = answer.is_error;
            writeln!(output, "{}", if json { answer.into_json().to_string() } else { answer.text })?;
            return Ok(failed.into());
        }
        Command::Check { arguments, json } => return check::run(&dispatcher, arguments, json, &mut output).await,
        Command::Tools { json: true } => {
            writeln!(output, "{}", protocol::tool_list_json(&dispatcher.tools(caller).await?))?
        }
        Command::Tools { json: false } => {
            for tool in dispatcher.tools(caller).await?.iter() {
                let names = tool.input_schema["properties"].as_object().into_iter().flat_map(Map::keys);
                let names = names.map(String::as_str).collect::<Vec<_>>().join(", ");
                writeln!(output, "{}({names})\n    {}", tool.name, tool.description)?;
            }
        }
    }
    Ok(0)
}
