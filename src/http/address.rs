//! Where the server listens, under which name, and which requests are meant for it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use anyhow::{Context, Result, ensure};
use hyper::{HeaderMap, StatusCode, Uri};
use ipnet::IpNet;
use tokio::net::TcpListener;

use super::{Options, Visit, reply::Refusal};

const DEFAULT_PORT: u16 = 8765;
pub const LOOPBACK: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

pub struct Address {
    socket: SocketAddr,
    has_tls: bool,
    /// The origin that `--url` names.
    named: Option<String>,
    proxies: Vec<IpNet>,
}

impl Address {
    pub fn of(options: &Options) -> Result<Self> {
        let text = options.address.as_str();
        let socket = match (text.parse::<u16>(), text.trim_matches(['[', ']']).parse::<IpAddr>()) {
            _ if text.is_empty() => Some((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into()),
            (Ok(port), _) => Some((Ipv4Addr::LOCALHOST, port).into()),
            (_, Ok(host)) => Some((host, DEFAULT_PORT).into()),
            _ => text.to_socket_addrs().ok().and_then(Iterator::min),
        };
        let socket: SocketAddr =
            socket.with_context(|| format!("--http takes a port or HOST:PORT, not \"{text}\"."))?;
        let network = |each: &String| {
            each.parse()
                .or(each.parse::<IpAddr>().map(IpNet::from))
                .with_context(|| format!("--trust-proxy takes an IP address or network, not \"{each}\"."))
        };
        let proxies = options.trusted_proxies.iter().map(network).collect::<Result<Vec<_>>>()?;
        let named = options
            .url
            .as_deref()
            .map(|url| origin_of(url).context("--url takes an address such as https://mcp.example.com"))
            .transpose()?;
        let (has_tls, is_local) = (options.tls_cert.is_some(), socket.ip().is_loopback());
        ensure!(
            is_local || has_tls || !proxies.is_empty(),
            "{socket} is reachable from other machines, so it needs TLS: pass --tls-cert and --tls-key, or --trust-proxy."
        );
        ensure!(named.is_some() || (is_local && proxies.is_empty()), "Pass --url with the address that clients use.");
        ensure!(named.as_ref().is_none_or(|origin| origin.starts_with("https://")), "--url must start with https://.");
        Ok(Self { socket, has_tls, named, proxies })
    }

    pub async fn bind(&mut self) -> Result<TcpListener> {
        let listener =
            TcpListener::bind(self.socket).await.with_context(|| format!("Cannot listen on {}", self.socket))?;
        self.socket = listener.local_addr()?;
        Ok(listener)
    }

    /// The audience of the tokens that this server issues.
    pub fn origin(&self) -> String {
        self.named.clone().unwrap_or_else(|| format!("{}://{}", self.scheme(), self.socket))
    }

    pub fn is_ours(&self, url: &str) -> bool {
        let is_alias = |origin: &str| {
            LOOPBACK.iter().any(|host| origin == format!("{}://{host}:{}", self.scheme(), self.socket.port()))
        };
        origin_of(url).is_some_and(|origin| origin == self.origin() || (self.named.is_none() && is_alias(&origin)))
    }

    /// A page of another site can make a browser ask us, also under a name that it has pointed at this machine.
    pub fn admit(&self, headers: &HeaderMap, peer: IpAddr) -> Result<Visit, Refusal> {
        let last = |name| {
            headers
                .get_all(name)
                .iter()
                .next_back()
                .map(|value| value.to_str().unwrap_or_default().rsplit(',').next().unwrap_or_default().trim())
        };
        let forbidden = |message| Err(Refusal::new(StatusCode::FORBIDDEN, "forbidden", message));
        let is_proxied = self.proxies.iter().any(|proxy| proxy.contains(&peer.to_canonical()));
        let is_secure = if is_proxied {
            last("x-forwarded-proto") == Some("https")
        } else {
            self.has_tls || self.proxies.is_empty()
        };
        if !is_secure {
            return forbidden("Only the trusted proxy may connect, with X-Forwarded-Proto: https.");
        }
        let host = last("x-forwarded-host").filter(|_| is_proxied).or(last("host")).unwrap_or_default();
        let origin = origin_of(&format!("{}://{host}", self.scheme()))
            .filter(|origin| self.is_ours(origin) && !host.contains('/'));
        let Some(origin) = origin else { return forbidden("This server does not go by that host. See its --url.") };
        if headers.get_all("origin").iter().any(|value| !self.is_ours(value.to_str().unwrap_or_default())) {
            return forbidden("Pages of other origins may not use this server.");
        }
        let client = last("x-forwarded-for").filter(|_| is_proxied).and_then(|client| client.parse().ok());
        Ok(Visit { origin, client: client.unwrap_or(peer) })
    }

    fn scheme(&self) -> &'static str {
        if self.has_tls || self.named.is_some() { "https" } else { "http" }
    }
}

/// In one spelling. None if the URL has a user, or a path other than ours.
fn origin_of(url: &str) -> Option<String> {
    let uri: Uri = url.to_ascii_lowercase().parse().ok()?;
    let (scheme, authority) = (uri.scheme_str()?, uri.authority()?.as_str());
    let authority = authority.strip_suffix(if scheme == "https" { ":443" } else { ":80" }).unwrap_or(authority);
    (!authority.contains('@') && ["", "/mcp"].contains(&uri.path().trim_end_matches('/')))
        .then(|| format!("{scheme}://{authority}"))
}
