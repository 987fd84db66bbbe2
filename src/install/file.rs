//! A text file of the user's. Editors see it with LF and no BOM, and it is saved as the user had it.

use std::{
    fs::{self, Permissions},
    io::{ErrorKind, Write},
    os::unix::fs::{MetadataExt, PermissionsExt, fchown},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use similar::{DiffOp, TextDiff};

const MAX_BYTES: u64 = 4 << 20;
const BOM: &str = "\u{feff}";

pub struct UserFile {
    path: PathBuf,
    saved: String,
    pub text: String,
}

impl UserFile {
    /// A file that does not exist is empty.
    pub fn read(path: &Path) -> Result<Self> {
        ensure!(path.metadata().map_or(0, |status| status.len()) <= MAX_BYTES, "it is over 4 MiB");
        let saved = match fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            Err(error) if error.kind() == ErrorKind::InvalidData => return Err(anyhow!("it is not saved as UTF-8")),
            read => read?,
        };
        Ok(Self { path: path.to_owned(), text: saved.trim_start_matches(BOM).replace("\r\n", "\n"), saved })
    }

    pub fn diff(&self, edited: &str, name: &str) -> String {
        TextDiff::from_lines(self.text.as_str(), edited).unified_diff().header(name, name).to_string()
    }

    /// What to save. Lines that the edit left alone keep their own line ends.
    pub fn with_layout(&self, edited: &str) -> String {
        let body = self.saved.trim_start_matches(BOM);
        let (old, new): (Vec<_>, Vec<_>) =
            (self.text.split_inclusive('\n').collect(), edited.split_inclusive('\n').collect());
        let saved: Vec<_> = body.split_inclusive('\n').collect();
        let end = if body.matches("\r\n").count() * 2 > body.matches('\n').count() { "\r\n" } else { "\n" };
        let mut result = self.saved[..self.saved.len() - body.len()].to_owned();
        for change in similar::capture_diff_slices(similar::Algorithm::Myers, &old, &new) {
            match change {
                DiffOp::Equal { .. } => result.extend(saved[change.old_range()].iter().copied()),
                _ => result.extend(new[change.new_range()].iter().map(|line| line.replace('\n', end))),
            }
        }
        result
    }

    /// In one step, through links, and with the owner and permissions that it had.
    pub fn save(&self, edited: &str) -> Result<()> {
        let (target, bytes) = (self.target(), self.with_layout(edited));
        let status = target.metadata().ok();
        ensure!(status.as_ref().is_none_or(|status| !status.permissions().readonly()), "it is read-only");
        if status.as_ref().is_some_and(|status| status.nlink() > 1) {
            // A rename would part it from its other names.
            return Ok(fs::write(&target, bytes)?);
        }
        let folder = target.parent().context("it has no folder")?;
        fs::create_dir_all(folder)?;
        let mode = status.as_ref().map_or(Permissions::from_mode(0o666), fs::Metadata::permissions);
        let mut draft = tempfile::Builder::new().permissions(mode.clone()).tempfile_in(folder)?;
        if let Some(status) = status {
            let _ = fchown(&draft, Some(status.uid()), Some(status.gid()));
            draft.as_file().set_permissions(mode)?;
        }
        draft.write_all(bytes.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(target)?;
        Ok(())
    }

    /// Also the folders that this leaves empty, up to `top`.
    pub fn remove(&self, top: &Path) -> Result<()> {
        fs::remove_file(&self.path)?;
        let _ = self.path.ancestors().skip(1).take_while(|folder| *folder != top).try_for_each(fs::remove_dir);
        Ok(())
    }

    pub fn is_link(&self) -> bool {
        self.path.is_symlink()
    }

    /// Also for a link to a file that does not exist yet.
    pub fn target(&self) -> PathBuf {
        let links =
            std::iter::successors(Some(self.path.clone()), |path| Some(path.parent()?.join(path.read_link().ok()?)));
        let last = links.take(40).last().unwrap_or_default();
        last.canonicalize().unwrap_or(last)
    }
}
