//! What reaches the hub from other programs. No socket is opened.

use std::net::Ipv4Addr;

use axum::http::{HeaderName, HeaderValue, Request, header};
use borrowed::{Peer, accept, json::has_more_values_than, site::Site};
use serde_json::Value;
use uihub_protocol::{Blob, Handshake, Invite, ToEngine, ToHub};
use url::{Host, Url};

use super::text;

/// What is read of a frame or an invite is read the same once it has been written again.
pub fn link(input: &[u8]) {
    if let Ok(blob) = Blob::decode(input.to_vec().into()) {
        assert!(input.ends_with(&blob.data));
        assert_eq!(Blob::decode(blob.encode()).unwrap(), blob);
    }
    let text = text(input);
    macro_rules! round_trip {
        ($($direction:ty),*) => {$(
            if let Ok(Some(message)) = <$direction>::decode(&text) {
                let again = <$direction>::decode(&message.encode()).unwrap().unwrap();
                assert_eq!(std::mem::discriminant(&again), std::mem::discriminant(&message));
            }
        )*};
    }
    round_trip!(Handshake, ToHub, ToEngine);
    if let Ok(invite) = text.parse::<Invite>() {
        assert_eq!(invite.encode().parse(), Ok(invite));
    }
    if let Ok(value) = serde_json::from_str(&text)
        && let Some(fewer) = values_inside(&value).checked_sub(1)
    {
        assert!(has_more_values_than(fewer, text.as_bytes()), "the limit on values misses some");
    }
}

fn values_inside(value: &Value) -> usize {
    let items = value.as_array().into_iter().flatten();
    let members = value.as_object().into_iter().flat_map(|members| members.values());
    items.chain(members).map(|inner| 1 + values_inside(inner)).sum()
}

/// Takes a request's headers. A hub with no settings admits only what a browser would also take for this machine.
pub fn headers(input: &[u8]) {
    const MOST_HEADERS: usize = 100;
    let mut request = Request::get("/link").body(()).unwrap();
    for (name, value) in text(input).lines().filter_map(|line| line.split_once(": ")).take(MOST_HEADERS) {
        if let (Ok(name), Ok(value)) = (HeaderName::try_from(name), HeaderValue::try_from(value)) {
            request.headers_mut().append(name, value);
        }
    }
    for ask in [accept::sends_json, accept::takes_json, accept::takes_streams] {
        ask(request.headers());
    }
    let peer = Peer { ip: Ipv4Addr::LOCALHOST.into(), tls: false, proxied: false };
    if Site::default().admit(&request, peer).is_ok() {
        let value = |name| request.headers().get(name).map(|value| value.to_str().unwrap());
        let urls =
            [value(header::HOST).map(|host| format!("http://{host}")), value(header::ORIGIN).map(Into::into)];
        for url in urls.iter().flatten().filter_map(|url| Url::parse(url).ok()) {
            let is_loopback = match url.host().unwrap() {
                Host::Domain(name) => name == "localhost" || name.ends_with(".localhost"),
                Host::Ipv4(address) => address.is_loopback(),
                Host::Ipv6(address) => address.is_loopback(),
            };
            assert!(is_loopback, "{url} is admitted");
        }
    }
}
