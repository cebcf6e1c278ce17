//! The routes that say how the hub is, and the answer for those that do not exist.

use axum::{
    Extension, Json, Router,
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use serde::{Deserialize, Serialize};
use serde_json::json;
use uihub_access::{Identity, Peer, Role};
use uihub_endpoints::http::reject;
use uihub_protocol::{Effect, ErrorCode, Failure, HubInfo};

use crate::{Services, metrics::Readings};

pub const HEALTH: &str = "/healthz";
pub const WHOAMI: &str = "/api/whoami";
/// Makes a revocation by another process count now, and not at the next look at the store.
pub const RELOAD_TOKENS: &str = "/api/reload-tokens";
/// Names the stores whose files were replaced while the hub had them open.
pub const REPLACED_STORES: &str = "/api/replaced-stores";
/// Stops a hub that a bridge started, in favour of one that the user is starting.
pub const YIELD: &str = "/api/yield";

/// What the hub makes of the caller's token.
#[derive(Serialize, Deserialize)]
pub struct WhoAmI {
    pub hub: HubInfo,
    pub name: String,
    pub role: Role,
    pub projects: Vec<String>,
    pub local: bool,
}

pub fn open_routes() -> Router {
    Router::new().route(HEALTH, get(async || Json(json!({ "status": "ok" }))))
}

/// These need an [`Identity`].
pub fn private_routes(services: Services) -> Router {
    Router::new()
        .route("/metrics", get(metrics))
        .route(WHOAMI, get(whoami))
        .route(RELOAD_TOKENS, post(reload_tokens))
        .route(REPLACED_STORES, get(replaced_stores))
        .route(YIELD, post(yield_folder))
        .with_state(services)
}

/// MCP clients probe for OAuth metadata, and choke on anything but a JSON 404.
pub async fn not_found() -> Response {
    let message = "the hub has no such route. MCP is at /mcp, with a bearer token and no OAuth";
    reject(StatusCode::NOT_FOUND, Failure::new(ErrorCode::NOT_FOUND, message))
}

async fn whoami(State(services): State<Services>, Extension(caller): Extension<Identity>) -> Json<WhoAmI> {
    Json(WhoAmI {
        hub: services.hub.info.clone(),
        name: caller.name.to_string(),
        role: caller.role,
        projects: caller.projects.to_vec(),
        local: caller.local,
    })
}

/// The figures cover every project, so a token that is limited to some may not read them.
async fn metrics(State(services): State<Services>, Extension(caller): Extension<Identity>) -> Response {
    if !caller.role.allows(Effect::Look) || !caller.projects.is_empty() {
        return forbidden("metrics need a look, act or admin token with no project limit");
    }
    let Services { hub, loopback, lan, auth, call_log, .. } = &services;
    let readings =
        Readings { hub, loopback, lan, auth_failures: auth.failures(), unlogged: call_log.unlogged() };
    match services.metrics.render(readings) {
        Ok(text) => ([(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)], text).into_response(),
        Err(error) => internal(error.into()),
    }
}

async fn reload_tokens(State(services): State<Services>, Extension(caller): Extension<Identity>) -> Response {
    if !caller.is_admin() {
        return forbidden("this needs an admin token with no project limit");
    }
    services.follow_tokens().await.map_or_else(internal, |()| StatusCode::NO_CONTENT.into_response())
}

async fn replaced_stores(
    State(services): State<Services>,
    Extension(caller): Extension<Identity>,
) -> Response {
    if !caller.is_admin() {
        return forbidden("this needs an admin token with no project limit");
    }
    Json(services.opened.replaced(&services.state)).into_response()
}

async fn yield_folder(
    State(services): State<Services>,
    Extension(peer): Extension<Peer>,
    Extension(caller): Extension<Identity>,
) -> Response {
    if !caller.is_admin() || !peer.is_local() {
        return forbidden("this needs an admin token with no project limit, on the hub's own machine");
    }
    match services.asked_to_yield.send(()) {
        Ok(_) => StatusCode::ACCEPTED.into_response(),
        Err(_) => {
            reject(StatusCode::CONFLICT, Failure::new(ErrorCode::UNSUPPORTED, "this hub was started by hand"))
        }
    }
}

fn forbidden(message: &str) -> Response {
    reject(StatusCode::FORBIDDEN, Failure::new(ErrorCode::FORBIDDEN, message))
}

fn internal(error: anyhow::Error) -> Response {
    reject(StatusCode::INTERNAL_SERVER_ERROR, Failure::new(ErrorCode::INTERNAL, format!("{error:#}")))
}
