//! `/mcp`: the tools over MCP's streamable HTTP transport, in both generations of the protocol.
//!
//! Clients of the older generation initialize and get a [`session`]. Those of the newer one send each request by itself.

mod about;
mod accept;
mod call;
mod error;
mod methods;
mod prompts;
mod reply;
mod request;
mod session;
mod tool_changes;

use std::{collections::HashMap, sync::Arc};

use axum::{
    Extension,
    body::{Body, to_bytes},
    extract::{Query, State},
    http::{Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
    routing::any,
};
use uihub_access::{Auth, Identity, Peer};
use uihub_protocol::text::excerpt;
use uihub_relay::json::{MAX_REQUEST_VALUES, has_more_values_than};
use uihub_tools::{Agent, Hub};

use self::{
    error::RpcError,
    request::{Request, only_header},
    session::Sessions,
};
use crate::http::bearer::{identify, refuse};

/// Limit: an MCP request. It gets status 413.
pub const MAX_REQUEST_BYTES: usize = 4 << 20;
pub const AGENT_HEADER: &str = "x-uihub-agent";
pub const SESSION_HEADER: &str = "mcp-session-id";
/// Limit: the header `X-Uihub-Agent`. It is cut.
const MAX_AGENT_NAME_BYTES: usize = 128;

struct Endpoint {
    hub: Arc<Hub>,
    auth: Arc<Auth>,
    sessions: Arc<Sessions>,
}

pub fn routes(hub: Arc<Hub>, auth: Arc<Auth>) -> axum::Router {
    axum::Router::new().route("/mcp", any(serve)).with_state(Arc::new(Endpoint {
        hub,
        auth,
        sessions: Arc::default(),
    }))
}

async fn serve(
    State(endpoint): State<Arc<Endpoint>>,
    Extension(peer): Extension<Peer>,
    request: axum::extract::Request,
) -> Result<Response, RpcError> {
    let (parts, body) = request.into_parts();
    let identity = match identify(&endpoint.auth, &parts.headers, &peer) {
        Ok(identity) => identity,
        Err(refusal) => return Ok(refuse(refusal)),
    };
    only_header(&parts.headers, SESSION_HEADER)?;
    let agent = agent(identity, &parts);
    if agent.session.as_ref().is_some_and(|session| !endpoint.sessions.is_open(session, &agent.identity)) {
        let reason = "this session has ended or belongs to another token; initialize again";
        return Err(RpcError::refusal(StatusCode::NOT_FOUND, reason));
    }
    match (&parts.method, &agent.session) {
        (&Method::POST, _) => {
            let request = read(&parts, body).await?;
            methods::answer(&endpoint, agent, request, &parts.headers).await
        }
        (&Method::GET, Some(_)) => Ok(tool_changes::for_session(&endpoint, agent)),
        (&Method::DELETE, Some(session)) => {
            endpoint.sessions.close(session);
            Ok(StatusCode::NO_CONTENT.into_response())
        }
        _ => {
            let refusal = RpcError::refusal(
                StatusCode::METHOD_NOT_ALLOWED,
                "this is an MCP endpoint; POST JSON-RPC to it",
            );
            Ok(([(header::ALLOW, "POST")], refusal).into_response())
        }
    }
}

async fn read(Parts { headers, .. }: &Parts, body: Body) -> Result<Request, RpcError> {
    let Ok(body) = to_bytes(body, MAX_REQUEST_BYTES).await else {
        let reason = format!("the request is cut short or larger than {} MiB", MAX_REQUEST_BYTES >> 20);
        return Err(RpcError::refusal(StatusCode::PAYLOAD_TOO_LARGE, reason));
    };
    if has_more_values_than(MAX_REQUEST_VALUES, &body) {
        let reason =
            format!("the request holds more than {MAX_REQUEST_VALUES} JSON values; send less at once");
        return Err(RpcError::refusal(StatusCode::PAYLOAD_TOO_LARGE, reason));
    }
    if !accept::takes_json(headers) {
        return Err(RpcError::refusal(
            StatusCode::NOT_ACCEPTABLE,
            "the header Accept must allow application/json",
        ));
    }
    if !accept::sends_json(headers) {
        let reason = "the header Content-Type must be application/json";
        return Err(RpcError::refusal(StatusCode::UNSUPPORTED_MEDIA_TYPE, reason));
    }
    Request::read(headers, &body)
}

fn agent(identity: Identity, parts: &Parts) -> Agent {
    let header = |name| {
        let value = String::from_utf8_lossy(parts.headers.get(name)?.as_bytes());
        Some(excerpt(&value, MAX_AGENT_NAME_BYTES).into_owned()).filter(|value| !value.is_empty())
    };
    let query =
        parts.uri.query().and_then(|_| Query::<HashMap<String, String>>::try_from_uri(&parts.uri).ok());
    let pinned =
        query.and_then(|Query(mut query)| query.remove("project")).filter(|project| !project.is_empty());
    let name = header(AGENT_HEADER).map(|name| if name == Agent::DASHBOARD { name + " (MCP)" } else { name });
    Agent { identity, name, session: header(SESSION_HEADER), pinned }
}
