//! The audit log: one line of JSON for each call, with no argument's value.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, Write},
    os::unix::fs::{MetadataExt, OpenOptionsExt},
    path::{Path, PathBuf},
    time::{Instant, SystemTime},
};

use chrono::{DateTime, SecondsFormat, Utc};
use serde_json::{Map, Value, json};

use crate::{caller::Caller, project::Project, text::shorten};

/// At this size the file replaces the one older file.
const MAX_BYTES: u64 = 5 << 20;
const MOST_NAMES: usize = 20;

/// Written when it is dropped, so that a cancelled call is logged too.
pub struct Entry<'a> {
    project: &'a Project,
    caller: &'a Caller,
    time: DateTime<Utc>,
    began: Instant,
    tool: String,
    arguments: Vec<String>,
    /// The username, once a child has found the user.
    pub user: Option<String>,
    pub outcome: &'static str,
}

impl<'a> Entry<'a> {
    pub fn begin(project: &'a Project, caller: &'a Caller, tool: &str, arguments: &Map<String, Value>) -> Self {
        Self {
            project,
            caller,
            time: SystemTime::now().into(),
            began: Instant::now(),
            tool: shorten(tool, 128),
            arguments: arguments.keys().take(MOST_NAMES).map(|name| shorten(name, 64)).collect(),
            user: caller.user.clone(),
            outcome: "cancelled",
        }
    }

    fn write(&self) -> io::Result<()> {
        let line = json!({
            "time": self.time.to_rfc3339_opts(SecondsFormat::Millis, true),
            "user": self.user,
            "transport": self.caller.transport,
            "tool": self.tool,
            "arguments": self.arguments,
            "ms": self.began.elapsed().as_millis(),
            "outcome": self.outcome,
        });
        let path = self.path()?;
        let mut file = OpenOptions::new().append(true).create(true).mode(0o660).open(&path)?;
        file.write_all(format!("{line}\n").as_bytes())?;
        if file.metadata()?.len() > MAX_BYTES {
            rotate(&file, &path)?;
        }
        Ok(())
    }

    fn path(&self) -> io::Result<PathBuf> {
        let folder = self.project.var.join("log");
        if !folder.is_dir() {
            fs::create_dir_all(&folder)?;
        }
        self.project.private_file(&folder, "devmcp", "log")
    }
}

impl Drop for Entry<'_> {
    fn drop(&mut self) {
        if self.project.has_typo3()
            && let Err(error) = self.write()
        {
            crate::stderr::warn(&format!("Cannot write the audit log: {error}"));
        }
    }
}

/// Another server may have been faster.
fn rotate(file: &File, path: &Path) -> io::Result<()> {
    file.lock()?;
    if path.metadata().is_ok_and(|now| file.metadata().is_ok_and(|ours| ours.ino() == now.ino())) {
        fs::rename(path, path.with_extension("old"))?;
    }
    Ok(())
}
