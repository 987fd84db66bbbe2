//! The DDEV project around TYPO3.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tokio::{process::Command, time::timeout};

use super::{host_command, wrapper};
use crate::yaml;

pub struct Ddev {
    pub root: PathBuf,
    /// Whether this process runs in its web container.
    pub is_inside: bool,
}

impl Ddev {
    pub fn around(project: &Path) -> Option<Self> {
        let is_inside = env::var("IS_DDEV_PROJECT").is_ok_and(|value| value == "true");
        let root = project
            .ancestors()
            .find(|folder| folder.join(".ddev/config.yaml").is_file())
            .or(is_inside.then_some(project))?;
        Some(Self { root: root.to_owned(), is_inside })
    }

    /// The project's folder on the host. The container learns it from the file that DDEV has started it with.
    pub fn root_on_host(&self) -> Option<String> {
        if !self.is_inside {
            return Some(self.root.to_string_lossy().into_owned());
        }
        let compose = fs::read_to_string(self.root.join(".ddev/.ddev-docker-compose-full.yaml")).ok()?;
        let mut entries = yaml::outline(&compose).entries.into_iter();
        let label = entries.find(|entry| entry.path == ["services", "web", "labels", "com.ddev.approot"])?;
        // A path of Windows is of no use, since the shell that would go there is missing.
        label.value.filter(|folder| folder.starts_with('/'))
    }
}

pub fn is_ddev(program: &str) -> bool {
    Path::new(program).ends_with("ddev")
}

/// The ways in which an entry of ours has ever got into the web container.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    HostCommand,
    /// Before there was a host command.
    Exec,
    /// The same, for a path that needs quotes.
    RawExec,
}

impl Route {
    /// Also gives the words that run in the container.
    pub fn of(command: &[String]) -> Option<(Self, &[String])> {
        let command = wrapper::folder_and_command(command).map_or(command, |(_, inner)| inner);
        let words: Vec<_> = command.iter().map(String::as_str).collect();
        match words[..] {
            [program, ..] if !is_ddev(program) => None,
            [_, host_command::NAME, ..] => Some((Self::HostCommand, &command[2..])),
            [_, "exec", "--raw", "--", ..] => Some((Self::RawExec, &command[4..])),
            [_, "exec", ..] => Some((Self::Exec, &command[2..])),
            _ => None,
        }
    }
}

/// `ddev exec` would start a stopped project, which is for the user to decide.
pub async fn ensure_running(program: &Path, folder: &Path) -> Result<()> {
    let asked = Command::new(program)
        .args(["describe", "--json-output"])
        .current_dir(folder)
        .stdin(Stdio::null())
        .kill_on_drop(true)
        .output();
    let output = timeout(Duration::from_secs(30), asked)
        .await
        .context("`ddev describe` does not answer. Check that Docker runs")??;
    let lines =
        output.stdout.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Value>(line).ok());
    let status = lines.filter_map(|line| Some(line["raw"]["status"].as_str()?.to_owned())).next();
    let status = status.context("`ddev describe` fails. Check that Docker runs, and run it to see why")?;
    ensure!(status == "running", "The DDEV project is {status}. Run: ddev start");
    Ok(())
}
