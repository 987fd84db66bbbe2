//! The DDEV project around TYPO3.

use std::{
    env,
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tokio::{process::Command, time::timeout};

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
