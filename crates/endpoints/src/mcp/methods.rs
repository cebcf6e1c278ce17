//! MCP's methods.

use axum::{
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};
use uihub_protocol::text::excerpt;
use uihub_tools::{Agent, Listing};

use super::{
    Endpoint, SESSION_HEADER,
    about::{INSTRUCTIONS, SERVER_INFO_KEY, capabilities, server_info},
    accept, call,
    error::{Code, RpcError},
    prompts,
    reply::Replier,
    request::{NEWEST_WITH_SESSIONS, Request, VERSIONS},
    tool_changes,
};

pub async fn answer(
    endpoint: &Endpoint,
    agent: Agent,
    request: Request,
    headers: &HeaderMap,
) -> Result<Response, RpcError> {
    let Some(id) = request.id.clone() else {
        if request.method == "notifications/cancelled"
            && let (Some(session), Some(cancelled)) = (&agent.session, request.params.get("requestId"))
        {
            endpoint.sessions.cancel(session, &cancelled.to_string());
        }
        return Ok(StatusCode::ACCEPTED.into_response());
    };
    let account = endpoint.hub.budget.account(agent.identity.id.clone());
    let replier = Replier { id: id.clone(), is_stateless: request.is_stateless, account };
    let response = match &*request.method {
        "tools/call" => call::answer(endpoint, agent, request, accept::takes_streams(headers), replier).await,
        "subscriptions/listen" if request.is_stateless => {
            Ok(tool_changes::for_subscription(endpoint, agent, &request, replier))
        }
        "initialize" if !request.is_stateless => initialize(request).map(|result| {
            ([(SESSION_HEADER, endpoint.sessions.open(&agent.identity))], replier.result(result))
                .into_response()
        }),
        _ => look_up(endpoint, &agent, request).map(|result| replier.result(result).into_response()),
    };
    response.map_err(|error| error.answering(Some(id)))
}

fn initialize(mut request: Request) -> Result<Value, RpcError> {
    let asked = request.take_text("protocolVersion")?;
    let known = VERSIONS.into_iter().find(|version| *version == asked);
    Ok(json!({
        "protocolVersion": known.unwrap_or(NEWEST_WITH_SESSIONS).min(NEWEST_WITH_SESSIONS),
        "capabilities": capabilities(),
        "serverInfo": server_info(),
        "instructions": INSTRUCTIONS,
    }))
}

/// The methods that answer at once, and change nothing.
fn look_up(endpoint: &Endpoint, agent: &Agent, mut request: Request) -> Result<Value, RpcError> {
    let is_stateless = request.is_stateless;
    // Lists differ between tokens, and change as projects join.
    let list = |name: &str, items: Vec<Value>| {
        let mut result =
            if is_stateless { json!({ "ttlMs": 0, "cacheScope": "private" }) } else { json!({}) };
        result[name] = items.into();
        result
    };
    Ok(match &*request.method {
        "ping" if !is_stateless => json!({}),
        "server/discover" => json!({
            "supportedVersions": VERSIONS,
            "capabilities": capabilities(),
            "instructions": INSTRUCTIONS,
            "ttlMs": 0,
            "cacheScope": "private",
            "_meta": { SERVER_INFO_KEY: server_info() },
        }),
        "tools/list" => list("tools", endpoint.hub.list_tools(agent).into_iter().map(tool).collect()),
        "prompts/list" => list("prompts", prompts::list()),
        "prompts/get" => prompts::get(&request.take_text("name")?, &request.take_arguments()?)
            .map_err(|reason| RpcError::new(Code::InvalidParams, reason))?,
        // Some clients ask whatever the capabilities say, and show their user the error.
        "resources/list" => list("resources", Vec::new()),
        "resources/templates/list" => list("resourceTemplates", Vec::new()),
        unknown => {
            let error =
                RpcError::new(Code::MethodNotFound, format!("there is no method {:?}", excerpt(unknown, 64)));
            return Err(if is_stateless { error.with_status(StatusCode::NOT_FOUND) } else { error });
        }
    })
}

fn tool(listing: Listing) -> Value {
    // Clients take a missing hint for true. What only looks reaches nothing but the hub's projects.
    let is_unbounded = listing.is_destructive();
    let mut tool = json!({
        "name": listing.name,
        "description": listing.description,
        "inputSchema": listing.input_schema,
        "annotations": { "readOnlyHint": listing.read_only, "destructiveHint": is_unbounded, "openWorldHint": is_unbounded },
    });
    if let Some(title) = listing.title {
        tool["title"] = title.into();
    }
    tool
}
