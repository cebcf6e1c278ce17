//! MCP over stdio. Each line is passed to the hub's HTTP endpoint, and what comes back is printed.

mod bridge;

use std::{collections::HashMap, sync::Arc, time::Duration};

use anyhow::Result;
use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    sync::mpsc,
    task::{AbortHandle, JoinSet},
};
use uihub_access::Role;
use uihub_endpoints::mcp::MAX_REQUEST_BYTES;
use uihub_state::StateDir;

use self::bridge::{Bridge, rpc_error};
use super::signals::stop_requested;
use crate::{client::HubArgs, on_demand::Lease};

/// Limit: open requests through `uihub mcp`. Further ones are refused until some are answered.
const MAX_OPEN_REQUESTS: usize = 512;
/// How long answers are still waited for once the input has closed.
const DRAIN_TIME: Duration = Duration::from_secs(1);
const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;

#[derive(clap::Args)]
pub struct Args {
    /// Send every call to this project, by id or name
    #[arg(long)]
    project: Option<String>,
    #[command(flatten)]
    hub: HubArgs,
}

pub async fn run(args: Args, state: StateDir) -> Result<()> {
    let stop = stop_requested()?;
    let client = args.hub.client(&state, Role::Act)?;
    let lease = if client.is_local() { Some(Lease::take(state).await?) } else { None };
    let (output, messages) = mpsc::channel(16);
    let bridge = Arc::new(Bridge::new(client, lease, args.project, output));
    // Editors can be dialling while the client is still starting up.
    if let Err(error) = bridge.locate().await {
        tracing::warn!("{error:#}");
    }

    let mut writer = tokio::spawn(write_lines(messages));
    tokio::select! {
        read = read_lines(bridge) => read?,
        // The client has gone.
        _ = &mut writer => return Ok(()),
        () = stop.cancelled() => return Ok(()),
    }
    let _ = tokio::time::timeout(DRAIN_TIME / 2, writer).await;
    Ok(())
}

async fn read_lines(bridge: Arc<Bridge>) -> Result<()> {
    let mut input = BufReader::new(tokio::io::stdin());
    let mut requests = JoinSet::new();
    let mut listeners = JoinSet::new();
    let mut by_id: HashMap<String, AbortHandle> = HashMap::new();
    let mut line = Vec::new();
    loop {
        line.clear();
        if (&mut input).take(MAX_REQUEST_BYTES as u64 + 1).read_until(b'\n', &mut line).await? == 0 {
            break;
        }
        if line.len() > MAX_REQUEST_BYTES {
            while line.last().is_some_and(|last| *last != b'\n') {
                line.clear();
                (&mut input).take(MAX_REQUEST_BYTES as u64).read_until(b'\n', &mut line).await?;
            }
            let reason = format!("the message is larger than {} MiB", MAX_REQUEST_BYTES >> 20);
            bridge.emit(rpc_error(&Value::Null, INVALID_REQUEST, &reason)).await;
            continue;
        }
        let message: Value = match serde_json::from_slice(&line) {
            Ok(message) => message,
            Err(_) if line.trim_ascii().is_empty() => continue,
            Err(error) => {
                bridge
                    .emit(rpc_error(&Value::Null, PARSE_ERROR, &format!("the line is not JSON: {error}")))
                    .await;
                continue;
            }
        };

        while requests.try_join_next().or_else(|| listeners.try_join_next()).is_some() {}
        by_id.retain(|_, request| !request.is_finished());
        if requests.len() + listeners.len() >= MAX_OPEN_REQUESTS && message.get("id").is_some() {
            let reason = format!("{MAX_OPEN_REQUESTS} requests are unanswered; wait for some");
            bridge.emit(rpc_error(&message["id"], INVALID_REQUEST, &reason)).await;
            continue;
        }
        match message["method"].as_str() {
            // What follows needs its session.
            Some("initialize") => bridge.clone().forward(message).await,
            Some("notifications/initialized") => {
                listeners.abort_all();
                listeners.spawn(bridge.clone().follow_session());
            }
            Some("notifications/cancelled") => {
                by_id.remove(&message["params"]["requestId"].to_string()).inspect(|request| request.abort());
                if bridge.has_session() {
                    requests.spawn(bridge.clone().forward(message));
                }
            }
            Some("subscriptions/listen") => {
                by_id.insert(
                    message["id"].to_string(),
                    listeners.spawn(bridge.clone().follow_subscription(message)),
                );
            }
            _ => {
                drop(by_id.insert(message["id"].to_string(), requests.spawn(bridge.clone().forward(message))))
            }
        }
    }
    let _ = tokio::time::timeout(DRAIN_TIME, async { while requests.join_next().await.is_some() {} }).await;
    Ok(())
}

async fn write_lines(mut messages: mpsc::Receiver<Value>) -> std::io::Result<()> {
    let mut stdout = tokio::io::stdout();
    while let Some(message) = messages.recv().await {
        stdout.write_all(format!("{message}\n").as_bytes()).await?;
        stdout.flush().await?;
    }
    Ok(())
}
