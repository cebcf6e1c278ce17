//! Writes results and notifications, as one JSON body or as a stream of events.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{
    body::Body,
    http::{HeaderName, HeaderValue, header},
    response::{IntoResponse, Response},
};
use base64::Engine;
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use serde_json::{Value, json};
use tokio::time::timeout;
use uihub_relay::budget::Account;
use uihub_tools::{Reply, ToolResult, base64_engine, picture_type};

use super::accept::{EVENT_STREAM, JSON};

/// Small enough to stay in the cache, and a multiple of 3, so that only the last slice is padded.
const SLICE_BYTES: usize = 3 << 15;
/// Proxies close a stream that is silent for long.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

/// Answers one request.
pub struct Replier {
    pub id: Value,
    pub is_stateless: bool,
    /// A large reply counts against the budget until its client has read it.
    pub account: Arc<Account>,
}

/// One JSON-RPC message.
pub struct Message(Vec<Part>);

enum Part {
    Text(Bytes),
    /// A slice of a picture, which is encoded only once the socket has room for it.
    Base64(Bytes),
}

impl Replier {
    pub fn result(&self, mut result: Value) -> Message {
        if self.is_stateless {
            result["resultType"] = "complete".into();
        }
        let mut message = json!({ "jsonrpc": "2.0", "id": self.id });
        message["result"] = result;
        Message(vec![Part::Text(self.account.sending(message.to_string().into()))])
    }

    /// Put together from pieces, since a serializer would search megabytes of base64 for characters to escape.
    pub fn tool_result(&self, result: ToolResult) -> Message {
        let is_error = result.is_err();
        let Reply { text, pictures } = result.unwrap_or_else(|failure| Reply::text(failure.to_string()));
        let (id, kind) = (&self.id, if self.is_stateless { r#""resultType":"complete","# } else { "" });
        let mut json =
            format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{{{kind}"isError":{is_error},"content":[{{"type":"text","text":"#)
                .into_bytes();
        json.reserve(text.len() * 5 / 4);
        serde_json::to_writer(&mut json, &text).expect("a string can be written to memory");
        let mut parts = Vec::new();
        for picture in pictures {
            let media_type = picture_type(&picture.data);
            json.extend(format!(r#"}},{{"type":"image","mimeType":"{media_type}","data":""#).bytes());
            parts.push(Part::Text(self.account.sending(std::mem::replace(&mut json, b"\"".into()).into())));
            let data = self.account.sending(picture.data);
            parts.extend(data.chunks(SLICE_BYTES).map(|slice| Part::Base64(data.slice_ref(slice))));
        }
        json.extend(b"}]}}");
        parts.push(Part::Text(self.account.sending(json.into())));
        Message(parts)
    }
}

impl Message {
    pub fn notification(method: &str, params: Value) -> Self {
        let message = json!({ "jsonrpc": "2.0", "method": method, "params": params });
        Self(vec![Part::Text(message.to_string().into())])
    }
}

impl IntoResponse for Message {
    fn into_response(self) -> Response {
        let length: usize = self.0.iter().map(Part::length).sum();
        let body = match &self.0[..] {
            [Part::Text(whole)] => Body::from(whole.clone()),
            _ => body_of(stream::iter(self.0)),
        };
        let headers =
            [(header::CONTENT_TYPE, HeaderValue::from_static(JSON)), (header::CONTENT_LENGTH, length.into())];
        (headers, body).into_response()
    }
}

impl Part {
    fn fixed(text: &'static str) -> Self {
        Self::Text(text.into())
    }

    fn length(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Base64(slice) => slice.len().div_ceil(3) * 4,
        }
    }

    fn into_bytes(self) -> Bytes {
        match self {
            Self::Text(text) => text,
            Self::Base64(ref slice) => {
                // Not a `String`, whose every byte would be checked.
                let mut encoded = vec![0; self.length()];
                base64_engine().encode_slice(slice, &mut encoded).expect("`length` allows for the padding");
                encoded.into()
            }
        }
    }
}

pub fn event_stream(messages: impl Stream<Item = Message> + Send + 'static) -> Response {
    let events = stream::unfold(Box::pin(messages), async |mut messages| {
        let event = match timeout(KEEP_ALIVE, messages.next()).await {
            Ok(message) => {
                [Part::fixed("data: ")].into_iter().chain(message?.0).chain([Part::fixed("\n\n")]).collect()
            }
            Err(_) => vec![Part::fixed(":\n\n")],
        };
        Some((stream::iter(event), messages))
    });
    let headers = [
        (header::CONTENT_TYPE, EVENT_STREAM),
        (header::CACHE_CONTROL, "no-cache"),
        (HeaderName::from_static("x-accel-buffering"), "no"),
    ];
    // The first bytes tell the client, and any proxy between, that the stream is open.
    (headers, body_of(stream::iter([Part::fixed(": open\n\n")]).chain(events.flatten()))).into_response()
}

fn body_of(parts: impl Stream<Item = Part> + Send + 'static) -> Body {
    Body::from_stream(parts.map(|part| Ok::<_, Infallible>(part.into_bytes())))
}
