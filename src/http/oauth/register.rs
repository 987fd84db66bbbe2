//! Client registration (RFC 7591), and which redirect addresses a client may have.

use hyper::{StatusCode, Uri};
use serde::Deserialize;
use serde_json::json;

use crate::http::{
    Server, Visit,
    address::LOOPBACK,
    reply::{self, Refusal, Reply},
    vault::{self, Client},
};

/// Anyone may register, so beyond this the oldest clients without a grant go.
const MOST_CLIENTS: usize = 200;
const RUN_IN_BROWSER: [&str; 8] =
    ["javascript", "data", "file", "blob", "vbscript", "about", "filesystem", "view-source"];

#[derive(Deserialize)]
struct Registration {
    client_name: Option<String>,
    redirect_uris: Vec<String>,
}

pub fn register(server: &Server, visit: &Visit, body: &[u8]) -> Result<Reply, Refusal> {
    server.limits.note_sign_in(visit.client)?;
    let Registration { client_name, redirect_uris } = serde_json::from_slice(body)
        .map_err(|_| Refusal::failed("invalid_client_metadata", "Send JSON with redirect_uris."))?;
    if !(1..=10).contains(&redirect_uris.len()) || !redirect_uris.iter().all(|uri| is_allowed(uri)) {
        let rule =
            "Give 1 to 10 addresses without a fragment: https, http on loopback, or an application's own scheme.";
        return Err(Refusal::failed("invalid_redirect_uri", rule));
    }
    let name = client_name.unwrap_or_else(|| "A client without a name".into());
    let client = Client {
        id: vault::new_id(),
        name: name.chars().filter(|each| !each.is_control()).take(100).collect(),
        redirect_uris,
    };
    let registered = json!({
        "client_id": client.id,
        "client_name": client.name,
        "redirect_uris": client.redirect_uris,
        "token_endpoint_auth_method": "none",
        "grant_types": ["authorization_code", "refresh_token"],
        "response_types": ["code"],
    });
    server.vault.change(|content| {
        let is_idle =
            |each: &Client| !content.grants.iter().flat_map(|grant| &grant.oauth).any(|oauth| oauth.client == each.id);
        if let Some(oldest) = content.clients.iter().position(is_idle).filter(|_| content.clients.len() >= MOST_CLIENTS)
        {
            content.clients.remove(oldest);
        }
        content.clients.push(client);
    })?;
    Ok(reply::json(StatusCode::CREATED, &registered))
}

/// Exactly a registered one, except that a program on loopback takes whichever port is free (RFC 8252).
pub fn is_registered(client: &Client, uri: &str) -> bool {
    let without_port = |text: &str| {
        let uri = text.parse::<Uri>().ok().filter(|uri| uri.scheme_str() == Some("http"))?;
        Some((uri.host()?.to_owned(), uri.path_and_query()?.clone()))
    };
    is_allowed(uri)
        && client
            .redirect_uris
            .iter()
            .any(|each| each == uri || without_port(each).is_some_and(|rest| Some(rest) == without_port(uri)))
}

fn is_allowed(text: &str) -> bool {
    let is_plain = text.len() <= 500 && text.bytes().all(|byte| byte.is_ascii_graphic() && !b"#\\".contains(&byte));
    let Some((scheme, _)) = text.split_once(':').filter(|_| is_plain) else { return false };
    let host = text
        .parse::<Uri>()
        .ok()
        .and_then(|uri| Some(uri.authority().filter(|each| !each.as_str().contains('@'))?.host().to_owned()));
    match scheme.to_ascii_lowercase().as_str() {
        "https" => host.is_some(),
        "http" => host.is_some_and(|host| LOOPBACK.contains(&host.as_str())),
        own => {
            own.starts_with(char::is_alphabetic)
                && own.chars().all(|each| each.is_alphanumeric() || "+-.".contains(each))
                && !RUN_IN_BROWSER.contains(&own)
        }
    }
}
