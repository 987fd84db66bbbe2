//! Codes and refresh tokens become tokens, and tokens are revoked.

use hyper::StatusCode;
use serde_json::json;

use super::Parameters;
use crate::http::{
    Server, Visit,
    reply::{self, Refusal, Reply},
    vault::{self, Content, Grant, Rotation, hash},
};

const SECONDS_OF_ACCESS: u64 = 3600;
/// Then the person signs in again, however often the client has refreshed.
const SECONDS_OF_GRANT: u64 = 30 * 86_400;
/// Enough for a refresh each quarter of an hour. Then the grant ends, since a forgotten token could be reused unnoticed.
const MOST_SPENT: usize = 3000;

pub fn token(server: &Server, body: &[u8]) -> Result<Reply, Refusal> {
    let given = Parameters::parse(body)?;
    let client = given.need("client_id")?;
    // On this error, a client registers anew (RFC 6749, section 5.2).
    if !server.vault.read()?.clients.iter().any(|known| known.id == client) {
        return Err(Refusal::failed("invalid_client", "This client is not registered."));
    }
    if given.get("resource").is_some_and(|resource| !server.address.is_ours(resource)) {
        return Err(Refusal::failed("invalid_target", "The resource is another server."));
    }
    let (shown, new) = match given.need("grant_type")? {
        "authorization_code" => (hash(given.need("code")?), redeem(server, &given)?),
        "refresh_token" => (hash(given.need("refresh_token")?), None),
        _ => {
            return Err(Refusal::failed(
                "unsupported_grant_type",
                "The grant types are authorization_code and refresh_token.",
            ));
        }
    };
    let is_refresh = given.get("grant_type") == Some("refresh_token");
    let (access, refresh, audience) = (vault::secret(), vault::secret(), server.address.origin());
    let rotate = |content: &mut Content| {
        let is_over = |oauth: &Rotation| {
            oauth.spent_hashes.contains(&shown)
                || (oauth.refresh_hash == shown && oauth.spent_hashes.len() >= MOST_SPENT)
        };
        content.grants.retain(|grant| !grant.oauth.as_ref().is_some_and(is_over));
        let may_rotate = is_refresh || new.is_some();
        content.grants.extend(new);
        let is_current = |oauth: &Rotation| {
            may_rotate && oauth.refresh_hash == shown && oauth.client == client && oauth.audience == audience
        };
        let grant = content.grants.iter_mut().find(|grant| grant.oauth.as_ref().is_some_and(is_current))?;
        let oauth = grant.oauth.as_mut()?;
        oauth.spent_hashes.push(std::mem::replace(&mut oauth.refresh_hash, hash(&refresh)));
        (oauth.access_expires, grant.access_hash) =
            (grant.expires.min(vault::now() + SECONDS_OF_ACCESS), hash(&access));
        Some((grant.scopes.join(" "), oauth.access_expires.saturating_sub(vault::now())))
    };
    let (scope, seconds) = server
        .vault
        .change(rotate)?
        .ok_or_else(|| Refusal::failed("invalid_grant", "It is unknown, expired, used up, or does not match."))?;
    let tokens = json!({ "access_token": access, "token_type": "Bearer", "expires_in": seconds, "refresh_token": refresh, "scope": scope });
    Ok(reply::json(StatusCode::OK, &tokens))
}

/// A grant whose first refresh token is the code. Any attempt uses the code up.
fn redeem(server: &Server, given: &Parameters) -> Result<Option<Grant>, Refusal> {
    let (code, verifier) = (hash(given.need("code")?), given.need("code_verifier")?);
    let flow = server.flows.take(&code).filter(|flow| {
        flow.challenge == hash(verifier)
            && given.get("client_id") == Some(&flow.client.id)
            && given.get("redirect_uri").is_none_or(|uri| uri == flow.redirect_uri)
    });
    Ok(flow.and_then(|flow| {
        let user = flow.user?;
        let rotation = Rotation {
            client: flow.client.id,
            audience: server.address.origin(),
            access_expires: 0,
            refresh_hash: code,
            spent_hashes: Vec::new(),
        };
        let expires = vault::now() + SECONDS_OF_GRANT;
        Some(Grant {
            id: vault::new_id(),
            name: flow.client.name,
            user: user.uid,
            username: user.username,
            created: Some(user.created),
            scopes: flow.scopes,
            expires,
            access_hash: String::new(),
            oauth: Some(rotation),
        })
    }))
}

/// Whoever holds a token may end it. The reply does not tell whether there was one (RFC 7009).
pub fn revoke(server: &Server, visit: &Visit, body: &[u8]) -> Result<Reply, Refusal> {
    server.limits.note_sign_in(visit.client)?;
    let shown = hash(Parameters::parse(body)?.need("token")?);
    let is_meant = |grant: &Grant| {
        grant.access_hash == shown || grant.oauth.as_ref().is_some_and(|oauth| oauth.refresh_hash == shown)
    };
    server.vault.change(|content| content.grants.retain(|grant| !is_meant(grant)))?;
    Ok(reply::json(StatusCode::OK, &json!({})))
}
