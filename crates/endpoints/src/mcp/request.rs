//! Reads one JSON-RPC message, and checks it against its HTTP headers.

use std::borrow::Cow;

use axum::http::{HeaderMap, StatusCode};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use uihub_protocol::text::excerpt;
use uihub_tools::JsonObject;

use super::error::{Code, RpcError};

/// Oldest first. Being dates, versions sort as text.
pub const VERSIONS: [&str; 5] =
    ["2024-11-05", "2025-03-26", "2025-06-18", NEWEST_WITH_SESSIONS, FIRST_STATELESS];
pub const NEWEST_WITH_SESSIONS: &str = "2025-11-25";
/// From this version on nobody initializes, and each request says who sends it.
const FIRST_STATELESS: &str = "2026-07-28";

const VERSION_HEADER: &str = "mcp-protocol-version";
const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY: &str = "io.modelcontextprotocol/clientCapabilities";

#[derive(Debug)]
pub struct Request {
    /// A notification has none.
    pub id: Option<Value>,
    pub method: String,
    pub params: JsonObject,
    /// It is of the newer generation of the protocol.
    pub is_stateless: bool,
}

impl Request {
    pub fn read(headers: &HeaderMap, body: &[u8]) -> Result<Self, RpcError> {
        let mut message = match serde_json::from_slice(body) {
            Ok(Value::Object(message)) => message,
            Ok(_) => {
                return Err(RpcError::new(Code::InvalidRequest, "send one JSON-RPC object in each request"));
            }
            Err(error) => {
                return Err(RpcError::new(Code::ParseError, format!("the body is not JSON: {error}")));
            }
        };
        let id = message.swap_remove("id");
        if id.as_ref().is_some_and(|id| !is_identifier(id)) {
            return Err(RpcError::new(Code::InvalidRequest, "`id` must be a string or a whole number"));
        }
        let invalid = |reason| Err(RpcError::new(Code::InvalidRequest, reason).answering(id.clone()));
        if message.get("jsonrpc").and_then(Value::as_str) != Some("2.0") {
            return invalid(r#"`jsonrpc` must be "2.0""#);
        }
        let Some(Value::String(method)) = message.swap_remove("method") else {
            return invalid(
                "the message needs a `method`; the hub asks no questions, so it takes no responses",
            );
        };
        let params = match message.swap_remove("params") {
            Some(Value::Object(params)) => params,
            None | Some(Value::Null) => JsonObject::new(),
            Some(_) => return invalid("`params` must be an object"),
        };
        let mut request = Self { id, method, params, is_stateless: false };
        match request.check(headers) {
            Ok(is_stateless) => request.is_stateless = is_stateless,
            Err(error) => return Err(error.with_status(StatusCode::BAD_REQUEST).answering(request.id)),
        }
        Ok(request)
    }

    pub fn meta(&self, key: &str) -> Option<&Value> {
        self.params.get("_meta")?.get(key)
    }

    pub fn progress_token(&self) -> Option<&Value> {
        self.meta("progressToken").filter(|token| is_identifier(token))
    }

    /// Takes a parameter that must be a string.
    pub fn take_text(&mut self, name: &str) -> Result<String, RpcError> {
        match self.params.swap_remove(name) {
            Some(Value::String(text)) => Ok(text),
            _ => Err(RpcError::new(Code::InvalidParams, format!("`params.{name}` must be a string"))),
        }
    }

    pub fn take_arguments(&mut self) -> Result<JsonObject, RpcError> {
        match self.params.swap_remove("arguments") {
            Some(Value::Object(arguments)) => Ok(arguments),
            None | Some(Value::Null) => Ok(JsonObject::new()),
            Some(_) => Err(RpcError::new(Code::InvalidParams, "`params.arguments` must be an object")),
        }
    }

    /// Gives whether it is stateless.
    fn check(&self, headers: &HeaderMap) -> Result<bool, RpcError> {
        let version = only_header(headers, VERSION_HEADER)?;
        // It comes before any version has been agreed on.
        if self.method == "initialize" && self.params.contains_key("protocolVersion") {
            if headers.contains_key("mcp-method") {
                expect_header(headers, "mcp-method", &self.method)?;
            }
            return Ok(false);
        }
        let declared = self.meta(VERSION_KEY).and_then(Value::as_str).filter(|_| self.id.is_some());
        if let Some(declared) = declared {
            expect_header(headers, VERSION_HEADER, declared)?;
        }
        if let Some(unknown) = version.filter(|version| !VERSIONS.contains(version)) {
            let data = json!({ "requested": unknown, "supported": VERSIONS });
            return Err(
                RpcError::new(Code::UnsupportedVersion, "Unsupported protocol version").with_data(data)
            );
        }
        let is_stateless = version >= Some(FIRST_STATELESS);
        if is_stateless {
            expect_header(headers, "mcp-method", &self.method)?;
            if let Some(name) = self.subject() {
                expect_header(headers, "mcp-name", name)?;
            }
        }
        let needs_meta = self.id.is_some() && (is_stateless || self.method == "server/discover");
        if needs_meta && (declared.is_none() || !self.meta(CAPABILITIES_KEY).is_some_and(Value::is_object)) {
            let reason = format!("`params._meta` needs {VERSION_KEY} and {CAPABILITIES_KEY}");
            return Err(RpcError::new(Code::InvalidParams, reason));
        }
        Ok(is_stateless)
    }

    /// What the header `Mcp-Name` repeats.
    fn subject(&self) -> Option<&str> {
        matches!(&*self.method, "tools/call" | "prompts/get").then(|| self.params.get("name")?.as_str())?
    }
}

fn is_identifier(value: &Value) -> bool {
    value.is_string() || value.is_i64() || value.is_u64()
}

/// A proxy may route by these headers, so one that could be read in two ways is refused.
pub fn only_header<'a>(headers: &'a HeaderMap, name: &str) -> Result<Option<&'a str>, RpcError> {
    let mut values = headers.get_all(name).iter();
    match (values.next().map(|value| value.to_str()), values.next()) {
        (None, _) => Ok(None),
        (Some(Ok(value)), None) => Ok(Some(value)),
        _ => Err(RpcError::new(Code::HeaderMismatch, format!("send the header {name} once, in ASCII"))),
    }
}

fn expect_header(headers: &HeaderMap, name: &str, expected: &str) -> Result<(), RpcError> {
    let unwrapped =
        |value| match str::strip_prefix(value, "=?base64?").and_then(|rest| rest.strip_suffix("?=")) {
            Some(encoded) if name == "mcp-name" => BASE64_STANDARD.decode(encoded).ok().map(Cow::Owned),
            _ => Some(Cow::Borrowed(value.as_bytes())),
        };
    if only_header(headers, name)?.and_then(unwrapped).as_deref() == Some(expected.as_bytes()) {
        return Ok(());
    }
    let reason = format!("the header {name} must be {:?}, as in the body", excerpt(expected, 128));
    Err(RpcError::new(Code::HeaderMismatch, reason))
}
