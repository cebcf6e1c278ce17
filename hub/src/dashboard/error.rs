//! Whatever goes wrong, the page gets a [`Failure`] that it can show.

use std::fmt::Display;

use axum::{
    Json,
    extract::{FromRequest, Request},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::de::DeserializeOwned;
use uihub_protocol::{ErrorCode, Failure};

use crate::{
    auth::{Refusal, TokenError},
    http::reject,
};

pub type ApiResult<T> = Result<T, ApiError>;

pub enum ApiError {
    Refused(Refusal),
    Failed(StatusCode, Failure),
}

impl ApiError {
    pub fn signed_out() -> Self {
        let message = "you are signed out: run `uihub dashboard` for a link, or paste a token";
        Self::new(StatusCode::UNAUTHORIZED, ErrorCode::UNAUTHORIZED, message)
    }

    pub fn forbidden(message: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, ErrorCode::FORBIDDEN, message)
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, ErrorCode::INVALID_ARGUMENT, message)
    }

    pub fn not_found(message: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, ErrorCode::NOT_FOUND, message)
    }

    fn new(status: StatusCode, code: ErrorCode, message: impl Display) -> Self {
        Self::Failed(status, Failure::new(code, message.to_string()))
    }
}

impl From<Refusal> for ApiError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<TokenError> for ApiError {
    fn from(error: TokenError) -> Self {
        match error {
            TokenError::Store(_) => anyhow::Error::from(error).into(),
            _ => Self::invalid(error),
        }
    }
}

impl From<anyhow::Error> for ApiError {
    fn from(error: anyhow::Error) -> Self {
        tracing::error!("a dashboard request failed: {error:#}");
        Self::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            ErrorCode::INTERNAL,
            "the hub failed, and its log says why",
        )
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        match self {
            Self::Refused(refusal) => refusal.into_response(),
            Self::Failed(status, failure) => reject(status, failure),
        }
    }
}

/// A request's JSON body.
pub struct Body<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> ApiResult<Self> {
        match Json::from_request(request, state).await {
            Ok(Json(body)) => Ok(Self(body)),
            Err(fault) if fault.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                let message = format!("a request may hold {} bytes at most", super::MAX_BODY_BYTES);
                Err(ApiError::new(fault.status(), ErrorCode::TOO_LARGE, message))
            }
            Err(fault) => Err(ApiError::invalid(fault.body_text())),
        }
    }
}

/// Does work that may wait for the disk.
pub async fn blocking<T: Send + 'static, E: Into<ApiError> + Send + 'static>(
    work: impl FnOnce() -> Result<T, E> + Send + 'static,
) -> ApiResult<T> {
    tokio::task::spawn_blocking(work).await.map_err(anyhow::Error::from)?.map_err(Into::into)
}
