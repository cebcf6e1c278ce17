//! The HTTP server: sockets, and the checks that every request passes.

pub mod bearer;
mod connections;
mod listen;
mod own_wakes;
mod read_ahead;
mod site;

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
pub use connections::Connections;
pub use listen::{Listeners, Responder};
use serde::{Deserialize, Serialize};
pub use site::{Site, is_loopback_host};
use uihub_protocol::Failure;

/// The body of every refused request.
#[derive(Serialize, Deserialize)]
pub struct Rejection {
    pub error: Failure,
}

pub fn reject(status: StatusCode, error: Failure) -> Response {
    (status, Json(Rejection { error })).into_response()
}
