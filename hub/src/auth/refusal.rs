use axum::{
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use uihub_protocol::{ErrorCode, Failure};

use crate::http::reject;

/// Why a request has no identity.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("this needs a token: send `Authorization: Bearer TOKEN`, with one from `uihub token create`")]
    Missing,
    #[error("this token is damaged or belongs to another hub: ask this hub's owner for one")]
    Foreign,
    #[error("this token has expired: ask the hub's owner for a new one")]
    Expired,
    #[error("this token was revoked: ask the hub's owner for a new one")]
    Revoked,
    #[error("too many bad tokens have come from this address: mend the token, or wait {seconds} seconds")]
    Throttled { seconds: u64 },
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::new(ErrorCode::UNAUTHORIZED, refusal.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let (status, advice) = match self {
            Self::Throttled { seconds } => {
                (StatusCode::TOO_MANY_REQUESTS, (header::RETRY_AFTER, seconds.into()))
            }
            // Any parameter after the scheme sends MCP clients looking for an OAuth server.
            _ => (StatusCode::UNAUTHORIZED, (header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
        };
        ([advice], reject(status, self.into())).into_response()
    }
}
