//! The command line that starts the server for a client.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{clients::Client, ddev::Ddev};

/// What the launcher has found out.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Launch {
    pub root: PathBuf,
    /// Where the clients' files lie, and so where the clients start.
    pub client_folder: PathBuf,
    launcher: PathBuf,
    /// An unpacked TER archive has no executable files.
    needs_php: bool,
    php: PathBuf,
    prefix: Option<String>,
}

pub struct Commands {
    pub launch: Launch,
    pub ddev: Option<Ddev>,
    prefix: Vec<String>,
}

impl Commands {
    pub fn new(launch: Launch) -> Result<Self> {
        let prefix =
            shell_words::split(launch.prefix.as_deref().unwrap_or_default()).context("--prefix cannot be read")?;
        check_docker_options(&prefix)?;
        Ok(Self { ddev: Ddev::around(&launch.root).filter(|_| prefix.is_empty()), prefix, launch })
    }

    /// None if the paths cannot be known, as the host's cannot inside a container.
    pub fn of(&self, client: &Client, existing: &[String]) -> Option<Vec<String>> {
        let fresh = if client.needs_absolute_paths() { self.absolute() } else { Some(self.relative()) };
        let Some(at) = existing.windows(2).position(is_launch) else {
            return if existing.is_empty() { fresh } else { Some(existing.to_vec()) };
        };
        let (before, after) = (&existing[..at], &existing[at + 2..]);
        let is_ours = match before {
            _ if !self.prefix.is_empty() => true,
            [] => !existing[at].starts_with(['/', '$']),
            [php] if client.needs_absolute_paths() => {
                Path::new(php).file_name().is_some_and(|name| name.to_string_lossy().starts_with("php"))
            }
            [php] => php == "php" && self.launch.needs_php,
            _ => self.ddev.is_some() && before == ["ddev", "exec"],
        };
        Some(fresh.filter(|_| is_ours).map_or_else(|| existing.to_vec(), |fresh| [&fresh, after].concat()))
    }

    pub fn relative(&self) -> Vec<String> {
        let Some(ddev) = &self.ddev else {
            let base = if self.prefix.is_empty() { &self.launch.client_folder } else { &self.launch.root };
            return [self.prefix.clone(), self.from(base)].concat();
        };
        let inner = self.from(&ddev.root);
        // Without --raw, ddev hands the words to a shell.
        let is_plain = inner.iter().all(|word| shell_words::quote(word) == *word);
        let ddev: &[&str] = if is_plain { &["ddev", "exec"] } else { &["ddev", "exec", "--raw", "--"] };
        ddev.iter().map(|word| (*word).to_owned()).chain(inner).collect()
    }

    /// Starts the server on this very machine or container.
    pub fn direct(&self) -> Vec<String> {
        vec![text(&self.launch.php), text(&self.launch.launcher), "serve".to_owned()]
    }

    /// For the user to complete.
    pub fn with_placeholders(&self) -> Vec<String> {
        let mut command = self.relative();
        command[0] = format!("/PATH/TO/{}", command[0]);
        in_folder("/PATH/TO/PROJECT", command)
    }

    fn absolute(&self) -> Option<Vec<String>> {
        if self.ddev.is_none() && self.prefix.is_empty() {
            return Some(self.direct());
        }
        let mut command = self.relative();
        command[0] = text(&self.locate(&command[0])?);
        Some(in_folder(&text(&self.launch.client_folder), command))
    }

    /// Where a client on this machine would find the program.
    pub fn locate(&self, program: &str) -> Option<PathBuf> {
        // DDEV's web container has a `ddev` that only prints a hint.
        if program == "ddev" && self.ddev.as_ref().is_some_and(|ddev| ddev.is_inside) {
            return None;
        }
        let folders = if program.contains('/') {
            vec![self.launch.client_folder.clone()]
        } else {
            env::split_paths(&env::var_os("PATH")?).collect()
        };
        folders.into_iter().map(|folder| folder.join(program)).find(|file| file.is_file())
    }

    fn from(&self, folder: &Path) -> Vec<String> {
        let path =
            text(&pathdiff::diff_paths(&self.launch.launcher, folder).unwrap_or_else(|| self.launch.launcher.clone()));
        let path = if path.contains('/') { path } else { format!("./{path}") };
        self.launch.needs_php.then(|| "php".to_owned()).into_iter().chain([path, "serve".to_owned()]).collect()
    }
}

pub fn is_launch(pair: &[String]) -> bool {
    let is = |program: &str, argument: &str| Path::new(&pair[0]).ends_with(program) && pair[1] == argument;
    is("devmcp", "serve") || is("typo3", "devmcp:serve")
}

/// The paths are arguments of the script, so no character in them can become code.
fn in_folder(folder: &str, command: Vec<String>) -> Vec<String> {
    let script = r#"cd "$0" && PATH="${1%/*}:$PATH:/usr/local/bin" exec "$@""#;
    ["/bin/sh", "-c", script, folder].map(str::to_owned).into_iter().chain(command).collect()
}

fn check_docker_options(prefix: &[String]) -> Result<()> {
    let Some(at) = prefix.iter().position(|word| word == "exec" || word == "run") else { return Ok(()) };
    let has = |short: char, long: &str| {
        prefix[at..].iter().any(|word| {
            word == long
                || word
                    .strip_prefix('-')
                    .is_some_and(|flags| flags.contains(short) && flags.chars().all(|flag| "itdT".contains(flag)))
        })
    };
    ensure!(!has('t', "--tty"), "Take -t out of --prefix: a terminal garbles the protocol.");
    let is_plain_docker = at > 0 && ["docker", "podman"].contains(&prefix[at - 1].as_str());
    ensure!(!is_plain_docker || has('i', "--interactive"), "Add -i to --prefix, or the server gets no input.");
    Ok(())
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
