//! The file of grants and OAuth clients. It holds only hashes of tokens, and is read anew for each request.

use std::{
    fs::{self, DirBuilder, File},
    io::Write,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result, ensure};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use ring::{digest, rand};
use serde::{Deserialize, Serialize};

use crate::{
    caller::{Caller, Person},
    project::Project,
};

/// Every earlier format opens too. Format 1 lacks the `created` of a grant.
const FORMAT: u32 = 2;

pub struct Vault {
    folder: PathBuf,
    file: PathBuf,
}

#[derive(Default, Deserialize, Serialize)]
pub struct Content {
    format: u32,
    pub grants: Vec<Grant>,
    pub clients: Vec<Client>,
}

/// A user's rights, narrowed to some scopes, until some time. Times are Unix seconds.
#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Grant {
    pub id: String,
    pub name: String,
    pub user: u32,
    pub username: String,
    /// When the user was created. A grant of format 1 learns it at its next use.
    pub created: Option<i64>,
    pub scopes: Vec<String>,
    pub expires: u64,
    pub access_hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub oauth: Option<Rotation>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Rotation {
    pub client: String,
    pub audience: String,
    pub access_expires: u64,
    pub refresh_hash: String,
    /// The code and the refresh tokens that are used up. Whoever shows one again has a copy.
    pub spent_hashes: Vec<String>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Client {
    pub id: String,
    pub name: String,
    pub redirect_uris: Vec<String>,
}

impl Vault {
    pub fn open(project: &Project) -> Result<Self> {
        ensure!(project.has_typo3(), "TYPO3 is not installed in {}.", project.root.display());
        let folder = project.var.join("devmcp-access");
        DirBuilder::new().recursive(true).create(&project.var)?;
        DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
        let _lock = lock(&folder)?;
        let vault = Self { file: project.private_file(&folder, "tokens", "json")?, folder };
        vault.read()?;
        Ok(vault)
    }

    /// Without what has expired.
    pub fn read(&self) -> Result<Content> {
        let text = if self.file.exists() { fs::read_to_string(&self.file)? } else { String::new() };
        let damaged = || format!("Cannot read {}. Restore it, or delete it to revoke all tokens", self.file.display());
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() {
            return Ok(Content::default());
        }
        let value: serde_json::Value = serde_json::from_str(text).with_context(damaged)?;
        let is_known = value["format"].as_u64().is_some_and(|format| format <= FORMAT.into());
        ensure!(is_known, "{} is of a later version of this package. Update it.", self.file.display());
        let mut content = Content::deserialize(value).with_context(damaged)?;
        content.grants.retain(|grant| grant.expires > now());
        Ok(content)
    }

    /// The command and several servers may write at once.
    pub fn change<T>(&self, change: impl FnOnce(&mut Content) -> T) -> Result<T> {
        let _lock = lock(&self.folder)?;
        let mut content = Content { format: FORMAT, ..self.read()? };
        let before = serde_json::to_vec_pretty(&content)?;
        let result = change(&mut content);
        let after = serde_json::to_vec_pretty(&content)?;
        if after != before {
            let mut draft = tempfile::Builder::new().rand_bytes(24).tempfile_in(&self.folder)?;
            draft.write_all(&after)?;
            draft.as_file().sync_all()?;
            draft.persist(&self.file)?;
        }
        Ok(result)
    }
}

impl Grant {
    pub fn caller(&self) -> Caller {
        Caller {
            user: Some(self.user.to_string()),
            person: Some(Person { username: self.username.clone(), created: self.created }),
            scopes: Some(self.scopes.clone()),
            transport: format!("http, token {}", self.id),
        }
    }
}

impl Content {
    /// Ties a grant of format 1, which knows only a uid and a username, to the user who has both now.
    pub fn bind(&mut self, id: &str, created: i64) {
        if let Some(grant) = self.grants.iter_mut().find(|grant| grant.id == id) {
            grant.created.get_or_insert(created);
        }
    }

    pub fn by_access_token(self, token: &str) -> Option<Grant> {
        let hash = hash(token);
        let is_fresh = |grant: &Grant| grant.oauth.as_ref().is_none_or(|oauth| oauth.access_expires > now());
        self.grants.into_iter().find(|grant| grant.access_hash == hash).filter(is_fresh)
    }
}

fn lock(folder: &Path) -> Result<File> {
    let lock = File::open(folder)?;
    lock.lock()?;
    Ok(lock)
}

/// 256 random bits. The prefix lets scanners find a leaked one.
pub fn secret() -> String {
    let bytes: [u8; 32] = rand::generate(&rand::SystemRandom::new()).expect("the system has random numbers").expose();
    format!("devmcp_{}", BASE64.encode(bytes))
}

pub fn new_id() -> String {
    format!("{:012x}", xxhash_rust::xxh3::xxh3_64(secret().as_bytes()) >> 16)
}

/// Also PKCE's S256.
pub fn hash(text: &str) -> String {
    BASE64.encode(digest::digest(&digest::SHA256, text.as_bytes()))
}

pub fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
