//! `devmcp token`.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use chrono::DateTime;
use serde::Deserialize;

use super::vault::{self, Grant, Vault};
use crate::{
    dispatch::{Dispatcher, Standing},
    stderr::warn,
};

const DEFAULT_SCOPES: [&str; 3] = ["reference", "content", "system"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Create { name: String, seconds: u64 },
    List {},
    Revoke(String),
}

pub async fn run(dispatcher: &Dispatcher, action: Action, output: &mut impl Write) -> Result<()> {
    let vault = Vault::open(dispatcher.project())?;
    match action {
        Action::Create { name, seconds } => {
            let Standing::Admitted(Some(user)) = dispatcher.standing(&dispatcher.starter, None).await? else {
                bail!("Name a backend user with --user.")
            };
            let token = vault::secret();
            let grant = Grant {
                id: vault::new_id(),
                name,
                user: user.uid,
                username: user.username,
                created: Some(user.created),
                scopes: dispatcher.starter.scopes.clone().unwrap_or(DEFAULT_SCOPES.map(String::from).into()),
                expires: vault::now() + seconds,
                access_hash: vault::hash(&token),
                oauth: None,
            };
            let summary = line(&grant);
            vault.change(|content| content.grants.push(grant))?;
            warn(&format!("Created {summary}\nThe token is shown only now."));
            writeln!(output, "{token}")?;
        }
        Action::List {} => vault.read()?.grants.iter().try_for_each(|grant| writeln!(output, "{}", line(grant)))?,
        Action::Revoke(id) => {
            let is_meant =
                |grant: &mut Grant| grant.id.eq_ignore_ascii_case(&id) || grant.access_hash == vault::hash(&id);
            let revoked = vault.change(|content| content.grants.extract_if(.., is_meant).count())?;
            ensure!(revoked > 0, "There is no such token. `devmcp token list` shows the ids.");
        }
    }
    Ok(())
}

/// A client chooses its own name, so that is quoted.
fn line(grant: &Grant) -> String {
    let until = DateTime::from_timestamp(grant.expires as i64, 0).unwrap_or_default();
    let kind = if grant.oauth.is_some() { "OAuth" } else { "token" };
    format!(
        "{}  {kind}  {}  {}  until {until}  {:?}",
        grant.id,
        grant.username.escape_debug(),
        grant.scopes.join(","),
        grant.name
    )
}
