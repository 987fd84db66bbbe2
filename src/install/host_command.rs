//! `ddev devmcp-exec`, a command that we add to a DDEV project. It does on the host what cannot be done in the
//! container, and needs only the Bash that DDEV needs itself.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

pub const NAME: &str = "devmcp-exec";
const FILE: &str = ".ddev/commands/host/devmcp-exec";
const SCRIPT: &str = include_str!("devmcp-exec.sh");

pub fn file(ddev_root: &Path) -> PathBuf {
    ddev_root.join(FILE)
}

pub fn is_used_by(command: &[String]) -> bool {
    command.iter().any(|word| word == NAME)
}

/// What the file should hold. A script that the user has taken over stays, and so does one of a later format.
pub fn installed(text: &str) -> String {
    let is_replaceable = text.is_empty() || format_of(text).is_some_and(|format| Some(format) <= format_of(SCRIPT));
    if is_replaceable { SCRIPT } else { text }.to_owned()
}

pub fn uninstalled(text: &str) -> String {
    if format_of(text).is_some() { "" } else { text }.to_owned()
}

pub fn ensure_usable(ddev_root: &Path) -> Result<()> {
    let text = fs::read(file(ddev_root)).with_context(|| format!("Run `devmcp install`, which writes {FILE}"))?;
    ensure!(!text.contains(&b'\r'), "DDEV skips {FILE}, since its lines end in CRLF. Save it with LF");
    Ok(())
}

fn format_of(text: &str) -> Option<u32> {
    let (_, rest) = text.split_once("# Written by `devmcp install`, format ")?;
    rest.split_once('.')?.0.parse().ok()
}
