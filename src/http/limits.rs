//! Rates and sizes. `docs/security.md` states them.

use std::{hash::Hash, net::IpAddr, num::NonZeroU32, time::Duration};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::{
    StatusCode,
    body::{Bytes, Incoming},
};
use tokio::time::timeout;

use super::reply::Refusal;

pub const MOST_CONNECTIONS: usize = 512;
/// For a handshake, a head or a body to arrive.
pub const PATIENCE: Duration = Duration::from_secs(30);
const MAX_BODY: usize = 1 << 20;

pub struct Limits {
    requests: DefaultKeyedRateLimiter<String>,
    failures: DefaultKeyedRateLimiter<IpAddr>,
    sign_ins: DefaultKeyedRateLimiter<IpAddr>,
}

impl Default for Limits {
    fn default() -> Self {
        let each_minute = |count| Quota::per_minute(NonZeroU32::new(count).expect("a rate is not 0"));
        Self {
            requests: RateLimiter::keyed(each_minute(600)),
            failures: RateLimiter::keyed(each_minute(20)),
            sign_ins: RateLimiter::keyed(each_minute(30)),
        }
    }
}

impl Limits {
    pub fn note_request(&self, grant: &str) -> Result<(), Refusal> {
        note(&self.requests, &grant.to_owned(), "This token has sent too many requests.")
    }

    /// A good token from the same address still passes, or one client could lock a whole office out.
    pub fn note_failure(&self, client: IpAddr) -> Result<(), Refusal> {
        note(&self.failures, &client, "Too many attempts have failed.")
    }

    pub fn note_sign_in(&self, client: IpAddr) -> Result<(), Refusal> {
        note(&self.sign_ins, &client, "Too many sign-ins have begun.")
    }
}

fn note<K: Clone + Eq + Hash>(limiter: &DefaultKeyedRateLimiter<K>, key: &K, message: &str) -> Result<(), Refusal> {
    if limiter.len() > 10_000 {
        limiter.retain_recent();
    }
    limiter.check_key(key).map_err(|until| {
        let seconds = until.wait_time_from(limiter.clock().now()).as_secs() + 1;
        Refusal::new(StatusCode::TOO_MANY_REQUESTS, "slow_down", message).with("retry-after", &seconds.to_string())
    })
}

/// By the bytes that arrive, whatever the head has announced.
pub async fn read(body: Incoming) -> Result<Bytes, Refusal> {
    match timeout(PATIENCE, Limited::new(body, MAX_BODY).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", "A body may have 1 MiB at most."))
        }
        _ => Err(Refusal::new(StatusCode::BAD_REQUEST, "invalid_request", "The body did not arrive whole.")),
    }
}
