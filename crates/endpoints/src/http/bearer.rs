//! Finds who has sent a request, from its token.

use std::sync::Arc;

use axum::{
    Extension,
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use uihub_access::{Auth, Identity, Peer, Refusal};
use uihub_protocol::TOKEN_SUBPROTOCOL_PREFIX;

use crate::http::reject;

/// The token in a request's `Authorization` header.
pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// The token that a page offers as a WebSocket subprotocol, since it can set no header there.
pub fn subprotocol_token(headers: &HeaderMap) -> Option<&str> {
    let offers = headers.get_all(header::SEC_WEBSOCKET_PROTOCOL).iter().filter_map(|list| list.to_str().ok());
    offers
        .flat_map(|list| list.split(','))
        .find_map(|offer| offer.trim().strip_prefix(TOKEN_SUBPROTOCOL_PREFIX))
}

pub fn identify(auth: &Auth, headers: &HeaderMap, peer: &Peer) -> Result<Identity, Refusal> {
    auth.authenticate(bearer(headers).ok_or(Refusal::Missing)?, peer)
}

/// Lets only requests with a good bearer token through, with their [`Identity`] as an extension.
pub async fn require_bearer(
    State(auth): State<Arc<Auth>>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    match identify(&auth, request.headers(), &peer) {
        Ok(identity) => {
            request.extensions_mut().insert(identity);
            next.run(request).await
        }
        Err(refusal) => refuse(refusal),
    }
}

pub fn refuse(refusal: Refusal) -> Response {
    let (status, advice) = match refusal {
        Refusal::Throttled { seconds } => {
            (StatusCode::TOO_MANY_REQUESTS, (header::RETRY_AFTER, seconds.into()))
        }
        _ => (StatusCode::UNAUTHORIZED, (header::WWW_AUTHENTICATE, challenge(refusal))),
    };
    ([advice], reject(status, refusal.into())).into_response()
}

/// As RFC 6750 has it. Some clients show their user this and not the body.
fn challenge(refusal: Refusal) -> HeaderValue {
    let bare = HeaderValue::from_static(r#"Bearer realm="uihub""#);
    if refusal == Refusal::Missing {
        return bare;
    }
    format!(r#"Bearer realm="uihub", error="invalid_token", error_description="{refusal}""#)
        .parse()
        .unwrap_or(bare)
}
