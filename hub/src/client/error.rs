use std::{error::Error, io, path::PathBuf};

use reqwest::{Response, StatusCode};
use uihub_endpoints::http::Rejection;
use uihub_protocol::{ErrorCode, Failure};
use url::{Host, Url};

/// Why a hub could not be reached or would not have us.
#[derive(Debug, Clone, thiserror::Error)]
pub enum HubError {
    #[error("no hub is running with the state folder {}: start one with `uihub serve`", .0.display())]
    NotRunning(PathBuf),
    #[error("cannot reach the hub at {url} ({cause}): check that it is running, or try `uihub doctor`")]
    Unreachable { url: String, cause: String },
    #[error(
        "cannot reach the hub at {url} ({cause}): macOS says so when the app that started uihub may not use the \
         local network. Allow that app in System Settings > Privacy & Security > Local Network, and restart it. \
         If it is allowed already, check that the hub's machine is on"
    )]
    LocalNetworkDenied { url: String, cause: String },
    #[error(
        "refused the server at {0}: its key is not the one in the invite, so it is another hub or an \
         impostor. If the hub was set up afresh, ask for a new invite"
    )]
    Impostor(String),
    #[error(
        "the server at {0} did not prove that it issued this token, which was not sent: the token is damaged \
         or belongs to another hub, the hub needs an update, or another program has its port"
    )]
    NotIssuer(String),
    #[error(
        "the certificate of {url} is not trusted ({cause}): use --invite, or pass the output of the \
         hub's `uihub ca` as --ca-cert"
    )]
    Untrusted { url: String, cause: String },
    #[error("{0}")]
    Refused(Failure),
}

impl From<Failure> for HubError {
    fn from(refusal: Failure) -> Self {
        Self::Refused(refusal)
    }
}

impl HubError {
    /// Whether trying again later can help. The real hub may yet come back in an impostor's place.
    pub fn is_transient(&self) -> bool {
        matches!(
            self,
            Self::NotRunning(_)
                | Self::Unreachable { .. }
                | Self::LocalNetworkDenied { .. }
                | Self::Impostor(_)
        )
    }

    /// For a request to the hub at `url` that got no answer.
    pub fn from_transport(url: &str, error: &(dyn Error + 'static)) -> Self {
        Self::from_transport_on(std::env::consts::OS, url, error)
    }

    fn from_transport_on(os: &str, url: &str, error: &(dyn Error + 'static)) -> Self {
        let root = root_cause(error);
        let has_no_route = root.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::HostUnreachable);
        let (url, cause) = (url.to_owned(), root.to_string());
        match root.downcast_ref() {
            Some(error) if *error == uihub_access::tls::WRONG_PIN => Self::Impostor(url),
            Some(rustls::Error::InvalidCertificate(_)) => Self::Untrusted { url, cause },
            _ if os == "macos" && has_no_route && may_be_on_local_network(&url) => {
                Self::LocalNetworkDenied { url, cause }
            }
            _ => Self::Unreachable { url, cause },
        }
    }

    /// For an answer whose status was not the one hoped for.
    pub async fn from_response(url: &str, response: Response) -> Self {
        let status = response.status();
        match response.json::<Rejection>().await {
            Ok(Rejection { error }) if !status.is_server_error() => Self::Refused(error),
            _ if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS => {
                Self::Unreachable { url: url.to_owned(), cause: format!("it answered {status}") }
            }
            _ => Self::Refused(Failure::new(
                ErrorCode::PROTOCOL_ERROR,
                format!("{url} answered {status}, which no hub would: check the address and any proxy"),
            )),
        }
    }
}

fn may_be_on_local_network(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| match url.host() {
        Some(Host::Ipv4(ip)) => ip.is_private() || ip.is_link_local(),
        Some(Host::Ipv6(ip)) => ip.is_unique_local() || ip.is_unicast_link_local(),
        Some(Host::Domain(name)) => name != "localhost",
        None => false,
    })
}

fn root_cause<'a>(error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    // An `io::Error` leaves the error that it wraps out of its chain of sources.
    let wrapped = error.downcast_ref::<io::Error>().and_then(io::Error::get_ref);
    wrapped.map(|inner| inner as _).or_else(|| error.source()).map_or(error, root_cause)
}

#[cfg(test)]
mod tests {
    use io::ErrorKind::{ConnectionRefused, HostUnreachable};

    use super::*;

    #[test]
    fn the_local_network_permission_is_named_only_where_it_may_be_the_cause() {
        for (os, host, kind, is_named) in [
            ("macos", "192.168.1.20", HostUnreachable, true),
            ("macos", "[fd00::1]", HostUnreachable, true),
            ("macos", "build.local", HostUnreachable, true),
            ("macos", "203.0.113.9", HostUnreachable, false),
            ("macos", "192.168.1.20", ConnectionRefused, false),
            ("linux", "192.168.1.20", HostUnreachable, false),
        ] {
            let error =
                HubError::from_transport_on(os, &format!("https://{host}:7342"), &io::Error::from(kind));
            assert_eq!(matches!(error, HubError::LocalNetworkDenied { .. }), is_named, "{os} {host} {kind}");
            assert!(error.is_transient());
        }
    }
}
