//! `devmcp doctor`. The launcher has checked PHP and the library. All else is asked through the clients' own commands.

use std::{collections::HashMap, io::Write};

use anyhow::Result;
use serde_json::Value;

use super::{
    clients::{CLIENTS, command_of, environment_of},
    command::{Commands, Launch},
    entry_of,
    handshake::{Proof, prove},
};

enum Verdict {
    Fine(String),
    /// What is the matter, and the fix.
    Doubtful(String, &'static str),
    Failed(String, &'static str),
}

/// Whether nothing failed.
pub async fn run(launch: Launch, output: &mut impl Write) -> Result<bool> {
    let commands = Commands::new(launch)?;
    let (mut checks, mut proofs) = (Vec::new(), HashMap::new());
    let mut first = None;
    for client in CLIENTS {
        let verdict = match entry_of(client, &commands.launch.client_folder) {
            Ok(None) => continue,
            Err(error) => Verdict::Failed(format!("{error:#}"), "Correct the file."),
            Ok(Some(entry)) => {
                let start = (command_of(&entry), environment_of(&entry));
                if !proofs.contains_key(&start) {
                    proofs.insert(
                        start.clone(),
                        prove(&commands, &start.0, &start.1).await.map_err(|error| format!("{error:#}")),
                    );
                }
                first = first.or(proofs[&start].clone().ok());
                of_server(&start.0, &proofs[&start])
            }
        };
        checks.push((client.name, verdict));
    }
    if checks.is_empty() {
        checks.push((
            "Clients",
            Verdict::Failed(
                "None is set up.".into(),
                "Run `devmcp install`, or name the folder of their files in --client-dir.",
            ),
        ));
    }
    let proof = match first {
        Some(proof) => Ok(proof),
        None => prove(&commands, &commands.relative(), &[]).await,
    };
    match proof.map(|proof| proof.state) {
        Ok(Ok(info)) => checks.extend(of_typo3(&info)),
        Ok(Err(error)) => checks.push((
            "Boot",
            Verdict::Failed(error, "Correct that. The database and the context cannot be checked until then."),
        )),
        Err(error) => {
            checks.push(("Boot", Verdict::Failed(format!("Not checked. {error:#}"), "Get the server to start first.")))
        }
    }
    for (subject, verdict) in &checks {
        match verdict {
            Verdict::Fine(text) => writeln!(output, "ok    {subject}: {text}")?,
            Verdict::Doubtful(text, fix) => writeln!(output, "warn  {subject}: {text}\n      Fix: {fix}")?,
            Verdict::Failed(text, fix) => writeln!(output, "FAIL  {subject}: {text}\n      Fix: {fix}")?,
        }
    }
    Ok(!checks.iter().any(|(_, verdict)| matches!(verdict, Verdict::Failed(..))))
}

fn of_server(command: &[String], proof: &Result<Proof, String>) -> Verdict {
    let command = shell_words::join(command);
    match proof {
        Ok(Proof { skipped: Some(program), .. }) => {
            Verdict::Fine(format!("the server answers here. `{program}` itself can be tried only on the host."))
        }
        Ok(proof) => Verdict::Fine(format!("`{command}` answers with {} tools.", proof.tools.len())),
        Err(error) => Verdict::Failed(
            format!("`{command}`: {error}"),
            "Do as it says, or run `devmcp install --uninstall` and install again.",
        ),
    }
}

fn of_typo3(info: &Value) -> Vec<(&'static str, Verdict)> {
    let (Some(version), Some(context)) = (info["typo3"].as_str(), info["context"].as_str()) else {
        return vec![(
            "Boot",
            Verdict::Doubtful(
                "The project hides application_info, so TYPO3 cannot be checked.".into(),
                "Allow that tool.",
            ),
        )];
    };
    let mut checks = vec![("Boot", Verdict::Fine(format!("TYPO3 {version}")))];
    let columns = info["databases"]["columns"].as_array().cloned().unwrap_or_default();
    for row in info["databases"]["rows"].as_array().into_iter().flatten() {
        let cell = |name: &str| {
            columns.iter().position(|column| column == name).and_then(|at| row[at].as_str()).unwrap_or_default()
        };
        checks.push((
            "Database",
            match cell("error") {
                "" => Verdict::Fine(format!("{} is {} {}", cell("connection"), cell("platform"), cell("version"))),
                error => {
                    Verdict::Failed(error.to_owned(), "Start the database, or correct DB/Connections in settings.php.")
                }
            },
        ));
    }
    let fix = "Set TYPO3_CONTEXT=Development in the `env` of the client's entry, or under DDEV in web_environment.";
    checks.push((
        "Context",
        match info["contextNote"].as_str() {
            Some(note) => Verdict::Doubtful(note.to_owned(), fix),
            None if context.starts_with("Production") => {
                Verdict::Failed(format!("{context}, but this server is for development only."), fix)
            }
            None => Verdict::Fine(context.to_owned()),
        },
    ));
    checks
}
