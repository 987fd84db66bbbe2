//! Short-lived statements between this server and the backend. `Classes/Host/Consent/Statement.php` is the other half.

use anyhow::Context;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use ring::hmac;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::http::vault;

pub struct Signer(hmac::Key);

impl Signer {
    /// The boot derives the secret from the site's encryption key.
    pub fn of(facts: &Value) -> anyhow::Result<Self> {
        let secret = facts["consentSecret"]
            .as_str()
            .context("Nobody can sign in while TYPO3 does not boot or has no encryption key")?;
        Ok(Self(hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes())))
    }

    /// The purpose is signed too, so that a question cannot pass for its answer.
    pub fn sign(&self, purpose: &str, content: &Value) -> String {
        let payload = BASE64.encode(content.to_string());
        format!("{payload}.{}", BASE64.encode(hmac::sign(&self.0, format!("{purpose}.{payload}").as_bytes())))
    }

    pub fn open<T: DeserializeOwned>(&self, purpose: &str, statement: &str) -> Option<T> {
        let (payload, signature) = statement.split_once('.')?;
        hmac::verify(&self.0, format!("{purpose}.{payload}").as_bytes(), &BASE64.decode(signature).ok()?).ok()?;
        let content: Value = serde_json::from_slice(&BASE64.decode(payload).ok()?).ok()?;
        (content["expires"].as_u64()? > vault::now()).then(|| T::deserialize(content).ok())?
    }
}
