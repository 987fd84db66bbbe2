//! The browser's way: from the client to the backend's consent page, and from there back to the client.

use hyper::StatusCode;
use serde::Deserialize;
use serde_json::json;

use super::{Flow, Parameters, register, statement::Signer};
use crate::caller::{Caller, Person};
use crate::dispatch::Standing;
use crate::http::{
    SCOPES, Server, Visit,
    reply::{self, Refusal, Reply},
    vault,
};

const SECONDS_TO_SIGN_IN: u64 = 600;
const SECONDS_FOR_CODE: u64 = 60;

#[derive(Deserialize)]
struct Consent {
    flow: String,
    user: u32,
    username: String,
    /// None means no.
    scopes: Vec<String>,
}

pub async fn authorize(server: &Server, visit: &Visit, query: &str) -> Result<Reply, Refusal> {
    server.limits.note_sign_in(visit.client)?;
    let given = Parameters::parse(query.as_bytes())?;
    let id = given.need("client_id")?;
    let client = server.vault.read()?.clients.into_iter().find(|client| client.id == id);
    let client = client.ok_or_else(|| Refusal::failed("invalid_client", "This client is not registered."))?;
    // Until the address is known to be the client's, nobody is sent there.
    let only = client.redirect_uris.first().filter(|_| client.redirect_uris.len() == 1);
    let redirect_uri =
        given.get("redirect_uri").or(only.map(String::as_str)).filter(|uri| register::is_registered(&client, uri));
    let redirect_uri = redirect_uri
        .ok_or_else(|| Refusal::failed("invalid_request", "The client has not registered this redirect_uri."))?
        .to_owned();
    let asked = |scope: &&str| given.get("scope").is_none_or(|list| list.split(' ').any(|each| each == *scope));
    let flow = Flow {
        client,
        redirect_uri,
        state: given.get("state").map(str::to_owned),
        challenge: given.get("code_challenge").unwrap_or_default().to_owned(),
        issuer: visit.origin.clone(),
        scopes: SCOPES.into_iter().filter(asked).map(str::to_owned).collect(),
        expires: vault::now() + SECONDS_TO_SIGN_IN,
        user: None,
    };
    let faults = [
        (given.get("response_type") != Some("code"), "unsupported_response_type", "The response_type is code."),
        (
            flow.challenge.len() != 43 || given.get("code_challenge_method") != Some("S256"),
            "invalid_request",
            "PKCE with S256 is required.",
        ),
        (
            given.get("resource").is_some_and(|resource| !server.address.is_ours(resource)),
            "invalid_target",
            "The resource is another server.",
        ),
        (flow.scopes.is_empty(), "invalid_scope", "The scopes are reference, content, write and system."),
    ];
    if let Some((_, code, message)) = faults.into_iter().find(|fault| fault.0) {
        return Ok(back(&flow, &[("error", code), ("error_description", message)]));
    }
    let facts = server.dispatcher.facts().await?;
    let signer = Signer::of(&facts)?;
    let backend = server.backend_url.as_deref().or(facts["backendUrl"].as_str()).ok_or_else(|| {
        Refusal::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "temporarily_unavailable",
            "No site has a host. Start the server with --backend-url.",
        )
    })?;
    let key = vault::secret();
    let question = json!({
        "flow": key,
        "client": flow.client.name,
        "redirectUri": flow.redirect_uri,
        "scopes": flow.scopes,
        "returnTo": format!("{}/consented", visit.origin),
        "expires": flow.expires,
    });
    server.flows.file(key, flow)?;
    let page = format!("{}/devmcp/consent", backend.trim_end_matches('/'));
    Ok(reply::redirect(&page, &[("question", &signer.sign("question", &question))]))
}

pub async fn consented(server: &Server, query: &str) -> Result<Reply, Refusal> {
    let signer = Signer::of(&server.dispatcher.facts().await?)?;
    let consent = signer.open::<Consent>("consent", Parameters::parse(query.as_bytes())?.need("consent")?);
    let Some((consent, mut flow)) =
        consent.and_then(|consent| server.flows.take(&consent.flow).map(|flow| (consent, flow)))
    else {
        return Err(Refusal::failed(
            "invalid_request",
            "This sign-in has expired or is done. Begin again in your client.",
        ));
    };
    flow.scopes.retain(|scope| consent.scopes.contains(scope));
    if flow.scopes.is_empty() {
        return Ok(back(&flow, &[("error", "access_denied")]));
    }
    let caller = Caller {
        user: Some(consent.user.to_string()),
        person: Some(Person { username: consent.username, created: None }),
        ..Caller::default()
    };
    let Standing::Admitted(user @ Some(_)) = server.dispatcher.standing(&caller, None).await? else {
        return Ok(back(&flow, &[("error", "access_denied")]));
    };
    let code = vault::secret();
    let reply = back(&flow, &[("code", &code)]);
    server.flows.file(vault::hash(&code), Flow { user, expires: vault::now() + SECONDS_FOR_CODE, ..flow })?;
    Ok(reply)
}

fn back(flow: &Flow, result: &[(&str, &str)]) -> Reply {
    let state = flow.state.as_deref().map(|state| ("state", state));
    reply::redirect(&flow.redirect_uri, &[result, state.as_slice(), &[("iss", &flow.issuer)]].concat())
}
