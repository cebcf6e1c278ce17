//! The Host and Origin checks, which keep web pages from using a browser to reach the hub.

use std::net::IpAddr;

use axum::{
    http::{HeaderMap, HeaderValue, Request, StatusCode, header},
    response::{IntoResponse, Response},
};
use uihub_access::{
    Peer,
    names::{HostName, Origin, PublicUrl},
};
use uihub_protocol::{ErrorCode, Failure};

use super::reject;

/// The only routes that another site's page may use: the web SDK, the link that it dials and that link's proof.
const OPEN_TO_PAGES: [&str; 3] = ["/link", "/link/proof", "/uihub.js"];
const PROXY_HEADERS: [&str; 6] =
    ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];

/// The names that the hub answers to, and the pages that it serves.
#[derive(Default)]
pub struct Site {
    hosts: Vec<HostName>,
    /// The DNS names in the hub's certificate, which are good on the HTTPS port only. One may start with `*.`.
    certified: Vec<String>,
    public_url: Option<PublicUrl>,
    allowed_origins: Vec<Origin>,
}

/// A request that has passed the checks.
pub struct Visit {
    pub peer: Peer,
    /// The origin of another site's page, which may read the reply.
    guest: Option<HeaderValue>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unwelcome {
    #[error("the hub does not answer to this Host: if the name is its own, start it with `--host NAME`")]
    Host,
    #[error("pages from this Origin may not join the hub: start it with `--allow-origin ORIGIN`")]
    UnlistedOrigin,
    #[error("pages from another Origin may not use this route")]
    CrossOrigin,
}

impl Site {
    pub fn new(
        hosts: &[HostName],
        certified: Vec<String>,
        public_url: Option<PublicUrl>,
        allowed_origins: Vec<Origin>,
    ) -> Self {
        let public_host = public_url.as_ref().and_then(PublicUrl::host);
        Self {
            hosts: hosts.iter().cloned().chain(public_host).collect(),
            certified,
            public_url,
            allowed_origins,
        }
    }

    pub fn admit<B>(&self, request: &Request<B>, mut peer: Peer) -> Result<Visit, Unwelcome> {
        let headers = request.headers();
        let authority = only_host(request).ok_or(Unwelcome::Host)?;
        let host = without_port(authority).ok_or(Unwelcome::Host)?;
        let is_loopback = is_loopback_host(host);
        if !is_loopback && !self.answers_to(host, peer.tls) {
            return Err(Unwelcome::Host);
        }
        if !peer.tls && (!is_loopback || headers.keys().any(|name| PROXY_HEADERS.contains(&name.as_str()))) {
            peer.proxied = true;
            peer.ip = forwarded_address(headers).filter(|_| self.public_url.is_some()).unwrap_or(peer.ip);
        }

        let Some(value) = headers.get(header::ORIGIN) else { return Ok(Visit { peer, guest: None }) };
        let origin = value.to_str().unwrap_or_default();
        let own_scheme = if peer.tls { "https://" } else { "http://" };
        if origin.strip_prefix(own_scheme).is_some_and(|rest| rest.eq_ignore_ascii_case(authority))
            || self.public_url.as_deref() == Some(origin)
        {
            Ok(Visit { peer, guest: None })
        } else if !OPEN_TO_PAGES.contains(&request.uri().path()) {
            Err(Unwelcome::CrossOrigin)
        } else if is_loopback_origin(origin)
            || self.allowed_origins.iter().any(|allowed| **allowed == *origin)
        {
            Ok(Visit { peer, guest: Some(value.clone()) })
        } else {
            Err(Unwelcome::UnlistedOrigin)
        }
    }

    fn answers_to(&self, host: &str, tls: bool) -> bool {
        let covers = |name: &String| match name.strip_prefix("*.") {
            Some(parent) => host.split_once('.').is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(parent)),
            None => host.eq_ignore_ascii_case(name),
        };
        // Addresses change and are translated on the way, and DNS rebinding needs a name.
        self.hosts.iter().any(|name| name.eq_ignore_ascii_case(host))
            || (tls && (address_in(host).is_some() || self.certified.iter().any(covers)))
    }
}

impl Visit {
    pub fn finish(self, headers: &mut HeaderMap) {
        headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        if let Some(origin) = self.guest {
            headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
            headers.append(header::VARY, HeaderValue::from_static("origin"));
        }
    }
}

impl IntoResponse for Unwelcome {
    fn into_response(self) -> Response {
        reject(StatusCode::FORBIDDEN, Failure::new(ErrorCode::FORBIDDEN, self.to_string()))
    }
}

/// Whether a URL's host can only mean this machine.
pub fn is_loopback_host(host: &str) -> bool {
    let last_label = host.rsplit('.').next().unwrap_or(host);
    last_label.eq_ignore_ascii_case("localhost") || address_in(host).is_some_and(|ip| ip.is_loopback())
}

fn is_loopback_origin(origin: &str) -> bool {
    let authority = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
    authority.and_then(without_port).is_some_and(is_loopback_host)
}

/// A request that names two hosts could be read as either.
fn only_host<B>(request: &Request<B>) -> Option<&str> {
    let mut values = request.headers().get_all(header::HOST).iter();
    let host = values.next()?.to_str().ok()?;
    let agrees = request.uri().authority().is_none_or(|authority| authority == host);
    (agrees && values.next().is_none()).then_some(host)
}

fn without_port(authority: &str) -> Option<&str> {
    let host = match authority.rsplit_once(':') {
        Some((host, port)) if port.parse::<u16>().is_ok() => host,
        _ => authority,
    };
    let is_name = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    (is_name || address_in(host).is_some()).then_some(host)
}

fn address_in(host: &str) -> Option<IpAddr> {
    host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(host).parse().ok()
}

/// The last entry is the proxy's own word; the caller may have written the others.
fn forwarded_address(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    list.rsplit(',').next()?.trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admit(tls: bool, path: &str, headers: &[(&str, &str)]) -> Result<Visit, Unwelcome> {
        let site = Site::new(
            &[],
            vec!["build.local".into(), "*.studio.test".into()],
            Some("https://hub.example.com".parse().unwrap()),
            vec!["https://game.example.com".parse().unwrap()],
        );
        let request =
            headers.iter().fold(Request::get(path), |request, (name, value)| request.header(*name, *value));
        site.admit(&request.body(()).unwrap(), Peer { ip: [127, 0, 0, 1].into(), tls, proxied: false })
    }

    #[test]
    fn each_port_answers_to_its_own_names() {
        let cases = [
            ("localhost:7341", true, true),
            ("[::1]:7341", true, true),
            ("[::1]", true, true),
            ("HUB.example.com", true, true),
            ("build.local:7342", false, true),
            ("192.168.1.9:7342", false, true),
            ("a.studio.test", false, true),
            ("a.b.studio.test", false, false),
            ("localhost.example.com", false, false),
            ("127.0.0.1.example.com", false, false),
            ("example.com/.localhost", false, false),
            ("localhost:80@example.com", false, false),
            ("", false, false),
        ];
        for (host, on_loopback, on_tls) in cases {
            let admitted = [false, true].map(|tls| admit(tls, "/", &[("host", host)]).is_ok());
            assert_eq!(admitted, [on_loopback, on_tls], "{host}");
        }
        assert!(admit(false, "/", &[]).is_err());
        assert!(admit(false, "/", &[("host", "localhost"), ("host", "example.com")]).is_err());
        assert!(admit(false, "http://example.com/", &[("host", "localhost")]).is_err());
    }

    #[test]
    fn other_pages_reach_only_the_link_and_the_sdk() {
        let cases = [
            ("http://localhost:7341", true, true),
            ("https://hub.example.com", true, true),
            ("http://localhost:5173", true, false),
            ("https://game.example.com", true, false),
            ("http://game.example.com", false, false),
            ("http://localhost.example.com", false, false),
            ("null", false, false),
        ];
        for (origin, link, mcp) in cases {
            let headers = [("host", "localhost:7341"), ("origin", origin)];
            assert_eq!(
                ["/link", "/mcp"].map(|path| admit(false, path, &headers).is_ok()),
                [link, mcp],
                "{origin}"
            );
        }
    }

    #[test]
    fn a_proxy_is_recognised_and_only_its_own_word_is_taken() {
        let forwarded = [("host", "localhost"), ("x-forwarded-for", "127.0.0.1, 10.0.0.7")];
        let peer = admit(false, "/", &forwarded).unwrap().peer;
        assert_eq!(peer, Peer { ip: [10, 0, 0, 7].into(), tls: false, proxied: true });
        assert_eq!(admit(true, "/", &forwarded).unwrap().peer.ip, IpAddr::from([127, 0, 0, 1]));
        assert!(admit(false, "/", &[("host", "hub.example.com")]).unwrap().peer.proxied);
    }
}
