//! Carries single messages to the hub, and hides the hub's restarts from the client.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use futures_util::StreamExt;
use parking_lot::{Mutex, MutexGuard};
use reqwest::{Method, RequestBuilder, Response, StatusCode, header};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use uihub_endpoints::mcp::{AGENT_HEADER, SESSION_HEADER};
use uihub_protocol::{ErrorCode, Failure};

use crate::{
    client::{Endpoint, HubClient, HubError, rpc, rpc::VERSION_HEADER},
    on_demand::Lease,
};

const RELISTEN_AFTER: Duration = Duration::from_secs(1);
const HUB_ERROR: i32 = -32000;
const LIST_CHANGED: &str = "notifications/tools/list_changed";
/// The official clients close the connection on a message over 10 MiB.
/// Limit: a reply through `uihub mcp`. That request gets an error.
const MAX_MESSAGE_BYTES: usize = 9 << 20;

pub struct Bridge {
    client: HubClient,
    /// Present for the local hub, which the bridge starts if need be.
    lease: Option<Lease>,
    path: String,
    /// Keeps this client's selection apart from those of others with the same token.
    agent: String,
    output: mpsc::Sender<Value>,
    /// Where a remote hub was last found.
    endpoint: tokio::sync::Mutex<Option<Endpoint>>,
    session: Mutex<McpSession>,
}

/// What the hub agreed with a client of the older generation.
#[derive(Default)]
struct McpSession {
    id: Option<header::HeaderValue>,
    version: Option<String>,
}

enum Trouble {
    NotSent(anyhow::Error),
    CutShort,
}

pub fn rpc_error(id: &Value, code: i32, message: &str) -> Value {
    answering(id, json!({ "jsonrpc": "2.0", "error": { "code": code, "message": message } }))
}

/// Where the request's id is unknown, MCP wants it left out and not null.
fn answering(id: &Value, mut reply: Value) -> Value {
    match reply.as_object_mut() {
        Some(fields) if id.is_null() => drop(fields.remove("id")),
        Some(fields) => drop(fields.insert("id".into(), id.clone())),
        None => {}
    }
    reply
}

impl Bridge {
    pub fn new(
        client: HubClient,
        lease: Option<Lease>,
        project: Option<String>,
        output: mpsc::Sender<Value>,
    ) -> Self {
        Self {
            client,
            lease,
            path: rpc::mcp_path(project.as_deref()),
            agent: format!("stdio-{}", uihub_state::ids::random()),
            output,
            endpoint: Default::default(),
            session: Default::default(),
        }
    }

    pub async fn emit(&self, message: Value) {
        let _ = self.output.send(message).await;
    }

    pub fn has_session(&self) -> bool {
        self.session().id.is_some()
    }

    /// Finds the hub, starting the local one if none runs.
    pub async fn locate(&self) -> Result<Endpoint> {
        let mut known = self.endpoint.lock().await;
        match (&self.lease, &*known) {
            // Never remembered: once this hub has stopped, its port may be another program's.
            (Some(lease), _) => match self.client.locate().await {
                Err(HubError::NotRunning(_)) => {
                    lease.start_hub().await?;
                    Ok(self.client.locate().await?)
                }
                found => Ok(found?),
            },
            // Nor is an address without TLS, for the same reason.
            (None, Some(endpoint)) if endpoint.url.starts_with("https://") => Ok(endpoint.clone()),
            (None, _) => Ok(known.insert(self.client.locate().await?).clone()),
        }
    }

    /// Every request gets an answer, even if the hub gives none.
    pub async fn forward(self: Arc<Self>, message: Value) {
        let trouble = match self.send(|hub| self.client.post_rpc(hub, &self.path, &message), &message).await {
            Ok(response) => {
                let session = response.headers().get(SESSION_HEADER).cloned();
                let mut replies = rpc::messages(response);
                while let Some(reply) = replies.next().await {
                    if reply.get("method").is_some() {
                        self.emit(reply).await;
                        continue;
                    }
                    if session.is_some() {
                        let version = reply["result"]["protocolVersion"].as_str().map(str::to_owned);
                        *self.session() = McpSession { id: session, version };
                    }
                    // The hub cannot name the id of a request that it refused unread.
                    return self.emit(bounded(&message, answering(&message["id"], reply))).await;
                }
                Trouble::CutShort
            }
            Err(trouble) => trouble,
        };
        if message.get("id").is_some() && message.get("method").is_some() {
            self.emit(match trouble {
                Trouble::NotSent(error) => rpc_error(&message["id"], HUB_ERROR, &format!("{error:#}")),
                Trouble::CutShort => failed(&message, &rpc::cut_short()),
            })
            .await;
        }
    }

    /// Passes on the notifications of a session, for as long as the bridge runs.
    pub async fn follow_session(self: Arc<Self>) {
        let open = |hub: &Endpoint| {
            self.client.request(hub, Method::GET, &self.path).header(header::ACCEPT, "text/event-stream")
        };
        while self.has_session() {
            if let Ok(response) = self.send(open, &Value::Null).await
                && response.status().is_success()
            {
                rpc::messages(response).for_each(|message| self.emit(message)).await;
            }
            tokio::time::sleep(RELISTEN_AFTER).await;
        }
    }

    /// Keeps a subscription open until the client cancels it.
    pub async fn follow_subscription(self: Arc<Self>, request: Value) {
        let mut acknowledged = false;
        loop {
            if let Ok(response) =
                self.send(|hub| self.client.post_rpc(hub, &self.path, &request), &request).await
            {
                let mut messages = rpc::messages(response);
                while let Some(message) = messages.next().await {
                    if message.get("error").is_some() {
                        return self.emit(message).await;
                    }
                    let renewal = message["method"] == "notifications/subscriptions/acknowledged"
                        && std::mem::replace(&mut acknowledged, true);
                    if renewal {
                        let params = json!({ "_meta": message["params"]["_meta"] });
                        self.emit(json!({ "jsonrpc": "2.0", "method": LIST_CHANGED, "params": params }))
                            .await;
                    } else if message.get("method").is_some() {
                        self.emit(message).await;
                    }
                }
            }
            tokio::time::sleep(RELISTEN_AFTER).await;
        }
    }

    /// Tries a second time, with the hub found afresh, only where the first cannot have been acted on.
    async fn send(
        &self,
        build: impl Fn(&Endpoint) -> RequestBuilder,
        message: &Value,
    ) -> Result<Response, Trouble> {
        let mut first_try = true;
        loop {
            let hub = self.locate().await.map_err(Trouble::NotSent)?;
            let stateless = rpc::own_version(message).is_some() || message["method"] == "initialize";
            let in_session = !stateless && self.has_session();
            let request = build(&hub).header(AGENT_HEADER, &self.agent);
            let error = match (if stateless { request } else { self.with_session(request) }).send().await {
                Ok(response) if response.status() == StatusCode::NOT_FOUND && in_session => {
                    // The token has changed. The hub answers without a session too.
                    self.session().id = None;
                    continue;
                }
                Ok(response) if carries_messages(response.status()) => return Ok(response),
                Ok(response) if response.status().is_server_error() => return Err(Trouble::CutShort),
                Ok(response) => HubError::from_response(&hub.url, response).await,
                Err(error) if error.is_connect() => HubError::from_transport(&hub.url, &error),
                Err(_) => return Err(Trouble::CutShort),
            };
            *self.endpoint.lock().await = None;
            if !std::mem::take(&mut first_try) {
                return Err(Trouble::NotSent(error.into()));
            }
        }
    }

    fn with_session(&self, mut request: RequestBuilder) -> RequestBuilder {
        let session = self.session();
        if let Some(id) = &session.id {
            request = request.header(SESSION_HEADER, id);
        }
        if let Some(version) = &session.version {
            request = request.header(VERSION_HEADER, version);
        }
        request
    }

    fn session(&self) -> MutexGuard<'_, McpSession> {
        self.session.lock()
    }
}

/// MCP sends some JSON-RPC errors with these statuses.
fn carries_messages(status: StatusCode) -> bool {
    status.is_success()
        || matches!(status, StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND | StatusCode::PAYLOAD_TOO_LARGE)
}

fn bounded(request: &Value, reply: Value) -> Value {
    let blocks = reply["result"]["content"].as_array().into_iter().flatten();
    let text = |block: &Value| block["text"].to_string().len() + block["data"].as_str().map_or(0, str::len);
    if blocks.map(text).sum::<usize>() <= MAX_MESSAGE_BYTES {
        return reply;
    }
    let message = format!(
        "the call ran, but its reply is over the {} MiB that stdio clients take; ask for less, or connect over HTTP",
        MAX_MESSAGE_BYTES >> 20
    );
    failed(request, &Failure::new(ErrorCode::TOO_LARGE, message))
}

/// A tool's failure goes in its result, where the model can read it.
fn failed(request: &Value, failure: &Failure) -> Value {
    if request["method"] != "tools/call" {
        return rpc_error(&request["id"], HUB_ERROR, &failure.to_string());
    }
    let mut result = json!({ "content": [{ "type": "text", "text": failure.to_string() }], "isError": true });
    if rpc::own_version(request).is_some() {
        result["resultType"] = "complete".into();
    }
    json!({ "jsonrpc": "2.0", "id": request["id"], "result": result })
}
