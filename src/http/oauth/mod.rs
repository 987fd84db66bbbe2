//! OAuth 2.1 for public clients: discovery, registration, the code flow with PKCE, rotation and revocation.

mod authorize;
mod register;
mod statement;
mod token;

use std::collections::HashMap;

use hyper::StatusCode;
use parking_lot::Mutex;
use serde_json::json;

use super::{
    SCOPES, Visit,
    reply::{self, Refusal, Reply},
    vault::{self, Client},
};
use crate::caller::User;
pub use authorize::{authorize, consented};
pub use register::register;
pub use token::{revoke, token};

const MOST_FLOWS: usize = 1000;

/// The sign-ins under way. A restart only makes people begin again.
#[derive(Default)]
pub struct Flows(Mutex<HashMap<String, Flow>>);

struct Flow {
    client: Client,
    redirect_uri: String,
    state: Option<String>,
    challenge: String,
    issuer: String,
    scopes: Vec<String>,
    expires: u64,
    /// Once there is one, the flow is filed under the hash of its code.
    user: Option<User>,
}

impl Flows {
    fn file(&self, key: String, flow: Flow) -> Result<(), Refusal> {
        let mut flows = self.0.lock();
        flows.retain(|_, each| each.expires > vault::now());
        if flows.len() >= MOST_FLOWS {
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, "slow_down", "Too many sign-ins are under way.")
                .with("retry-after", "60"));
        }
        flows.insert(key, flow);
        Ok(())
    }

    fn take(&self, key: &str) -> Option<Flow> {
        self.0.lock().remove(key).filter(|flow| flow.expires > vault::now())
    }
}

/// A query or a form. A parameter without a value counts as absent.
struct Parameters(HashMap<String, String>);

impl Parameters {
    fn parse(text: &[u8]) -> Result<Self, Refusal> {
        let mut parameters = HashMap::new();
        for (name, value) in form_urlencoded::parse(text).into_owned().filter(|(_, value)| !value.is_empty()) {
            if value.len() > 4096 || parameters.insert(name, value).is_some() {
                return Err(Refusal::failed("invalid_request", "A parameter is repeated, or over 4096 bytes."));
            }
        }
        Ok(Self(parameters))
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    fn need(&self, name: &str) -> Result<&str, Refusal> {
        self.get(name).ok_or_else(|| Refusal::failed("invalid_request", &format!("{name} is missing.")))
    }
}

pub fn resource_metadata(Visit { origin, .. }: &Visit) -> Reply {
    let metadata = json!({
        "resource": format!("{origin}/mcp"),
        "resource_name": "typo3-dev-mcp",
        "authorization_servers": [origin],
        "scopes_supported": SCOPES,
        "bearer_methods_supported": ["header"],
    });
    reply::json(StatusCode::OK, &metadata)
}

pub fn server_metadata(Visit { origin, .. }: &Visit) -> Reply {
    let metadata = json!({
        "issuer": origin,
        "authorization_endpoint": format!("{origin}/authorize"),
        "token_endpoint": format!("{origin}/token"),
        "registration_endpoint": format!("{origin}/register"),
        "revocation_endpoint": format!("{origin}/revoke"),
        "scopes_supported": SCOPES,
        "response_types_supported": ["code"],
        "grant_types_supported": ["authorization_code", "refresh_token"],
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": ["none"],
        "revocation_endpoint_auth_methods_supported": ["none"],
        "authorization_response_iss_parameter_supported": true,
    });
    reply::json(StatusCode::OK, &metadata)
}
