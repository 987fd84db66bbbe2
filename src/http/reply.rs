//! Responses. All are JSON or redirects, so no text of a client ever becomes markup here.

use std::convert::Infallible;

use http_body_util::{BodyExt, Full, combinators::BoxBody};
use hyper::{Response, StatusCode, body::Bytes, header::HeaderValue};
use serde_json::{Value, json};

pub type Reply = Response<BoxBody<Bytes, Infallible>>;

pub struct Refusal {
    status: StatusCode,
    code: &'static str,
    message: String,
    header: Option<(&'static str, String)>,
    /// It counts against the rate of failed attempts.
    pub is_attempt: bool,
}

impl Refusal {
    pub fn new(status: StatusCode, code: &'static str, message: &str) -> Self {
        Self { status, code, message: message.to_owned(), header: None, is_attempt: false }
    }

    /// An error of OAuth.
    pub fn failed(code: &'static str, message: &str) -> Self {
        let status = if matches!(code, "invalid_token" | "invalid_client") {
            StatusCode::UNAUTHORIZED
        } else {
            StatusCode::BAD_REQUEST
        };
        Self { is_attempt: true, ..Self::new(status, code, message) }
    }

    pub fn with(self, name: &'static str, value: &str) -> Self {
        Self { header: Some((name, value.to_owned())), ..self }
    }

    pub fn into_reply(self) -> Reply {
        let reply = json(self.status, &json!({ "error": self.code, "error_description": self.message }));
        self.header.into_iter().fold(reply, |reply, (name, value)| with(reply, name, &value))
    }
}

/// The cause may name paths, and the caller need not have a token.
impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        crate::stderr::warn(&format!("{error:#}"));
        Self::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "temporarily_unavailable",
            "The server cannot do this now. Its stderr has the cause.",
        )
    }
}

pub fn json(status: StatusCode, body: &Value) -> Reply {
    let mut reply = Response::new(Full::from(body.to_string()).boxed());
    *reply.status_mut() = status;
    let headers =
        [("content-type", "application/json"), ("cache-control", "no-store"), ("x-content-type-options", "nosniff")];
    headers.into_iter().fold(reply, |reply, (name, value)| with(reply, name, value))
}

pub fn redirect(target: &str, parameters: &[(&str, &str)]) -> Reply {
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(parameters).finish();
    let location = format!("{target}{}{query}", if target.contains('?') { '&' } else { '?' });
    with(with(json(StatusCode::SEE_OTHER, &json!({})), "location", &location), "referrer-policy", "no-referrer")
}

fn with(mut reply: Reply, name: &'static str, value: &str) -> Reply {
    reply
        .headers_mut()
        .extend(HeaderValue::from_str(value).ok().map(|value| (hyper::header::HeaderName::from_static(name), value)));
    reply
}
