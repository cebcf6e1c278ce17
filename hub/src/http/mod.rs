//! The HTTP server: sockets, the checks that every request passes, and the hub's own small routes.

mod connections;
mod listen;
mod site;
pub mod status;

use std::net::IpAddr;

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
pub use connections::Connections;
pub use listen::{Front, Listeners};
use serde::{Deserialize, Serialize};
pub use site::{Site, is_loopback_host};
use uihub_protocol::Failure;

/// Where a request came from. Every request has one in its extensions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Peer {
    /// Behind a proxy on this machine, the address that the proxy reports.
    pub ip: IpAddr,
    pub tls: bool,
    /// It came to the loopback port, but on behalf of someone else or under another name.
    pub proxied: bool,
}

impl Peer {
    pub fn is_local(&self) -> bool {
        !self.tls && !self.proxied
    }
}

/// The body of every refused request.
#[derive(Serialize, Deserialize)]
pub struct Rejection {
    pub error: Failure,
}

pub fn reject(status: StatusCode, error: Failure) -> Response {
    (status, Json(Rejection { error })).into_response()
}
