//! JSON-RPC's errors. A tool that fails gives a result, and not one of these.

use std::borrow::Cow;

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

#[derive(Debug, Clone, Copy)]
pub enum Code {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    HeaderMismatch = -32020,
    UnsupportedVersion = -32022,
}

#[derive(Debug)]
pub struct RpcError {
    status: StatusCode,
    /// The whole message, without an `id` until that is known.
    body: Box<Value>,
}

impl RpcError {
    pub fn new(code: Code, message: impl Into<Cow<'static, str>>) -> Self {
        let status = match code {
            Code::MethodNotFound | Code::InvalidParams => StatusCode::OK,
            _ => StatusCode::BAD_REQUEST,
        };
        let error = json!({ "code": code as i32, "message": message.into() });
        Self { status, body: Box::new(json!({ "jsonrpc": "2.0", "error": error })) }
    }

    /// For a request whose body has not been read.
    pub fn refusal(status: StatusCode, message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Code::InvalidRequest, message).with_status(status)
    }

    pub fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    pub fn with_data(mut self, data: Value) -> Self {
        self.body["error"]["data"] = data;
        self
    }

    pub fn answering(mut self, id: Option<Value>) -> Self {
        if let Some(id) = id {
            self.body["id"] = id;
        }
        self
    }
}

impl IntoResponse for RpcError {
    fn into_response(self) -> Response {
        (self.status, Json(self.body)).into_response()
    }
}
