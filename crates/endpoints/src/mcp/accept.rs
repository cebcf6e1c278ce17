//! Which media types a client sends and takes. MCP asks it to name both JSON and event streams, and not all do.

use axum::http::{HeaderMap, header};

pub const JSON: &str = "application/json";
pub const EVENT_STREAM: &str = "text/event-stream";

/// What nearly every client sends.
const BOTH: &str = "application/json, text/event-stream";

pub fn sends_json(headers: &HeaderMap) -> bool {
    let essence = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok()?.split(';').next());
    essence.is_some_and(|essence| essence.trim().eq_ignore_ascii_case(JSON))
}

pub fn takes_json(headers: &HeaderMap) -> bool {
    takes(headers, [JSON, "application/*"])
}

pub fn takes_streams(headers: &HeaderMap) -> bool {
    takes(headers, [EVENT_STREAM, "text/*"])
}

/// The most exact range that is listed decides.
fn takes(headers: &HeaderMap, [exact, family]: [&str; 2]) -> bool {
    if headers.get(header::ACCEPT).is_some_and(|list| list == BOTH) {
        return true;
    }
    let entries = || {
        let lists = headers.get_all(header::ACCEPT).into_iter().filter_map(|list| list.to_str().ok());
        lists.flat_map(|list| list.split(',')).filter(|entry| !entry.trim().is_empty())
    };
    let verdict = |range: &str| {
        entries().find_map(|entry| {
            let mut parts = entry.split(';').map(str::trim);
            let is_zero = |part: &str| {
                part.strip_prefix(['q', 'Q']).and_then(|rest| rest.strip_prefix('=')?.parse().ok())
                    == Some(0.0)
            };
            parts.next()?.eq_ignore_ascii_case(range).then(|| !parts.any(is_zero))
        })
    };
    [exact, family, "*/*"].into_iter().find_map(verdict).unwrap_or_else(|| entries().next().is_none())
}
