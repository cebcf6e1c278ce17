//! Tells a client when its list of tools has changed.

use std::sync::Arc;

use axum::response::Response;
use futures_util::{Stream, StreamExt, stream};
use serde_json::{Value, json};
use uihub_tools::{Agent, Hub};

use super::{
    Endpoint,
    about::{SERVER_INFO_KEY, server_info},
    reply::{Message, Replier, event_stream},
    request::Request,
};

const SUBSCRIPTION_KEY: &str = "io.modelcontextprotocol/subscriptionId";

/// The stream that a session opens with GET.
pub fn for_session(endpoint: &Endpoint, agent: Agent) -> Response {
    let session = agent.session.as_deref().unwrap_or_default();
    let running = endpoint.sessions.track(session, String::new());
    // The tools may have changed while the last stream was down.
    let missed = (!endpoint.sessions.take_if_new(session)).then_some(());
    let notices =
        stream::iter(missed).chain(changes(endpoint.hub.clone(), agent)).map(|()| notice(json!({})));
    event_stream(notices.take_until(async move { running.cancelled().await }))
}

/// `subscriptions/listen`, which takes that stream's place where there are no sessions.
pub fn for_subscription(endpoint: &Endpoint, agent: Agent, request: &Request, replier: Replier) -> Response {
    let is_wanted =
        request.params.get("notifications").is_some_and(|asked| asked["toolsListChanged"] == true);
    let meta = json!({ SUBSCRIPTION_KEY: replier.id });
    let granted = if is_wanted { json!({ "toolsListChanged": true }) } else { json!({}) };
    let first = Message::notification(
        "notifications/subscriptions/acknowledged",
        json!({ "_meta": meta, "notifications": granted }),
    );
    let last =
        replier.result(json!({ "_meta": { SUBSCRIPTION_KEY: replier.id, SERVER_INFO_KEY: server_info() } }));
    let notices = changes(endpoint.hub.clone(), agent)
        .flat_map(move |()| stream::iter(is_wanted.then(|| notice(json!({ "_meta": meta })))));
    event_stream(stream::iter([first]).chain(notices).chain(stream::iter([last])))
}

fn notice(params: Value) -> Message {
    Message::notification("notifications/tools/list_changed", params)
}

/// Yields whenever this agent's own list differs, and ends when its token or the hub does.
fn changes(hub: Arc<Hub>, agent: Agent) -> impl Stream<Item = ()> {
    let watch = hub.switchboard.watch_tools();
    stream::unfold((hub.list_tools(&agent), watch, hub, agent), async |(seen, mut watch, hub, agent)| {
        loop {
            tokio::select! {
                changed = watch.changed() => changed.ok()?,
                () = agent.identity.ended.cancelled() => return None,
                () = hub.shutdown.cancelled() => return None,
            }
            let tools = hub.list_tools(&agent);
            if tools != seen {
                return Some(((), (tools, watch, hub, agent)));
            }
        }
    })
}
