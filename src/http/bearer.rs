//! From a token to a caller.

use hyper::{Method, StatusCode, body::Incoming, http::request::Parts};

use super::{
    Server, Visit, limits,
    reply::{self, Refusal, Reply},
};
use crate::{dispatch::Standing, protocol::Endpoint};

pub async fn serve(server: &Server, visit: &Visit, head: Parts, body: Incoming) -> Result<Reply, Refusal> {
    let challenge = |refusal: Refusal, detail: &str| {
        let metadata = format!("{}/.well-known/oauth-protected-resource/mcp", visit.origin);
        refusal.with("www-authenticate", &format!("Bearer {detail}resource_metadata=\"{metadata}\""))
    };
    let all_scopes = format!("scope=\"{}\", ", super::SCOPES.join(" "));
    let invalid = |message: &str| {
        challenge(Refusal::failed("invalid_token", message), &format!("error=\"invalid_token\", {all_scopes}"))
    };
    let given = head.headers.get("authorization").and_then(|value| value.to_str().ok()?.split_once(' '));
    let Some((_, token)) = given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) else {
        return Err(challenge(
            Refusal::new(StatusCode::UNAUTHORIZED, "unauthorized", "Send a bearer token, or sign in with OAuth."),
            &all_scopes,
        ));
    };
    let grant = server.vault.read()?.by_access_token(token.trim());
    let grant =
        grant.filter(|grant| grant.oauth.as_ref().is_none_or(|oauth| oauth.audience == server.address.origin()));
    let grant = grant.ok_or_else(|| invalid("The token is unknown, expired, revoked or for another server."))?;
    server.limits.note_request(&grant.id)?;
    if head.method != Method::POST {
        return Err(Refusal::new(
            StatusCode::METHOD_NOT_ALLOWED,
            "method_not_allowed",
            "This server has no sessions. Use POST.",
        )
        .with("allow", "POST"));
    }
    let body = limits::read(body).await?;
    let tool = match Endpoint::tool_in(&body) {
        Ok(tool) => tool,
        Err(error) => return Ok(reply::json(StatusCode::BAD_REQUEST, &error)),
    };
    let caller = grant.caller();
    // The status has to be known before an answer streams. The call itself passes the gate again.
    match server.dispatcher.standing(&caller, tool.as_ref()).await {
        Ok(Standing::NoUser(reason)) => Err(invalid(&reason)),
        Ok(Standing::Withheld(withheld)) => {
            let refusal = Refusal::new(StatusCode::FORBIDDEN, "insufficient_scope", &withheld.reason);
            if withheld.lacking_scopes.is_empty() {
                return Err(refusal);
            }
            // The client asks for a new token with exactly these, so it must not lose those that it holds.
            let is_needed =
                |scope: &&str| withheld.lacking_scopes.iter().chain(&grant.scopes).any(|each| each == scope);
            let needed = super::SCOPES.into_iter().filter(is_needed).collect::<Vec<_>>().join(" ");
            Err(challenge(refusal, &format!("error=\"insufficient_scope\", scope=\"{needed}\", ")))
        }
        Ok(Standing::Admitted(Some(user))) if grant.created.is_none() => {
            server.vault.change(|content| content.bind(&grant.id, user.created))?;
            Ok(server.endpoint.handle(head, body, caller).await)
        }
        Ok(Standing::Admitted(_)) | Err(_) => Ok(server.endpoint.handle(head, body, caller).await),
    }
}
