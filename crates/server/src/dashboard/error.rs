//! Whatever goes wrong, the page gets a [`Failure`] that it can show.

use std::fmt::Display;

use axum::{
    Json,
    extract::{FromRequest, Request, rejection::JsonRejection},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use uihub_access::{Refusal, TokenError};
use uihub_endpoints::http::{bearer::refuse, reject};
use uihub_protocol::{ErrorCode, Failure};
use uihub_relay::json::{MAX_REQUEST_VALUES, has_more_values_than};

use super::MAX_BODY_BYTES;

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

    pub fn internal(message: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, ErrorCode::INTERNAL, message)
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
            TokenError::Store(error) => error.into(),
            _ => Self::invalid(error),
        }
    }
}

impl From<anyhow::Error> for ApiError {
    fn from(error: anyhow::Error) -> Self {
        tracing::error!("a dashboard request failed: {error:#}");
        Self::internal("the hub failed, and its log says why")
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        match self {
            Self::Refused(refusal) => refuse(refusal),
            Self::Failed(status, failure) => reject(status, failure),
        }
    }
}

/// A request's JSON body.
pub struct Body<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> ApiResult<Self> {
        let too_large = || {
            let message = format!(
                "a request may hold {MAX_BODY_BYTES} bytes and {MAX_REQUEST_VALUES} JSON values at most"
            );
            ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, ErrorCode::TOO_LARGE, message)
        };
        let explain = |fault: JsonRejection| match fault.status() {
            StatusCode::PAYLOAD_TOO_LARGE => too_large(),
            _ => ApiError::invalid(fault.body_text()),
        };
        let Json(unparsed) = Json::<Box<RawValue>>::from_request(request, state).await.map_err(explain)?;
        let text = unparsed.get().as_bytes();
        if has_more_values_than(MAX_REQUEST_VALUES, text) {
            return Err(too_large());
        }
        Json::from_bytes(text).map(|Json(body)| Self(body)).map_err(explain)
    }
}

/// Does work that may wait for the disk.
pub async fn blocking<T: Send + 'static, E: Into<ApiError> + Send + 'static>(
    work: impl FnOnce() -> Result<T, E> + Send + 'static,
) -> ApiResult<T> {
    tokio::task::spawn_blocking(work).await.map_err(anyhow::Error::from)?.map_err(Into::into)
}
