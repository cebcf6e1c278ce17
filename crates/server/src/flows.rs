//! `/flows/run`, where `uihub test` runs a flow. The reply is a stream of its events, and hanging up ends it.

use std::sync::Arc;

use axum::{
    Extension, Router,
    body::Bytes,
    extract::{DefaultBodyLimit, State},
    http::StatusCode,
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
    routing::post,
};
use futures_util::StreamExt;
use uihub_access::Identity;
use uihub_endpoints::http::reject;
use uihub_protocol::{ErrorCode, Failure};
use uihub_relay::json::{MAX_REQUEST_VALUES, has_more_values_than};
use uihub_tools::{Agent, Hub, ui::interact::flow::run_flow};

pub const PATH: &str = "/flows/run";
/// Limit: a flow that is sent to a hub. The flow fails.
const MAX_REQUEST_BYTES: usize = 4 << 20;

pub(crate) fn routes(hub: Arc<Hub>) -> Router {
    Router::new().route(PATH, post(run)).layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES)).with_state(hub)
}

async fn run(State(hub): State<Arc<Hub>>, Extension(identity): Extension<Identity>, body: Bytes) -> Response {
    if has_more_values_than(MAX_REQUEST_VALUES, &body) {
        let refusal = Failure::new(
            ErrorCode::TOO_LARGE,
            format!("the flow has more than {MAX_REQUEST_VALUES} values. Split it."),
        );
        return reject(StatusCode::PAYLOAD_TOO_LARGE, refusal);
    }
    // The parser's own message could repeat a secret.
    let Ok(request) = serde_json::from_slice(&body) else {
        return reject(
            StatusCode::BAD_REQUEST,
            Failure::new(
                ErrorCode::INVALID_ARGUMENT,
                "the hub cannot read this flow. Update both it and the runner.",
            ),
        );
    };
    let events = run_flow(hub, Agent::new(identity), request).map(|event| Event::default().json_data(event));
    Sse::new(events).keep_alive(KeepAlive::default()).into_response()
}
