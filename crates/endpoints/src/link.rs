//! `/link`: the WebSocket that engines dial.

use std::{future::ready, sync::Arc, time::Duration};

use axum::{
    Extension,
    extract::{
        Query, State,
        ws::{self, WebSocket, WebSocketUpgrade, rejection::WebSocketUpgradeRejection},
    },
    http::HeaderMap,
    response::{IntoResponse, Response},
    routing::get,
};
use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::{Error, Message};
use uihub_access::{Auth, Identity, Peer, Refusal};
use uihub_protocol::{ErrorCode, Failure, Handshake, Proof, SUBPROTOCOL, limits::MAX_BLOB_BYTES};
use uihub_relay::link::{Links, READ_BUFFER_BYTES, Socket};

use crate::{
    http::bearer::{identify, refuse, subprotocol_token},
    proof::{Prover, Question},
};

/// Limit: the time in which an engine answers the hub's proof with its token. The socket is dropped.
const TOKEN_WITHIN: Duration = Duration::from_secs(10);

struct Endpoint {
    links: Links,
    auth: Arc<Auth>,
    prover: Prover,
    /// Other machines can reach the hub.
    is_shared: bool,
}

/// How a socket shows who it is.
enum Credentials {
    InRequest(Result<Identity, Refusal>),
    /// It sends its token once it has been given this.
    AfterProof(Proof),
}

pub fn routes(links: Links, auth: Arc<Auth>, prover: Prover, is_shared: bool) -> axum::Router {
    axum::Router::new().route("/link", get(upgrade)).with_state(Arc::new(Endpoint {
        links,
        auth,
        prover,
        is_shared,
    }))
}

async fn upgrade(
    State(endpoint): State<Arc<Endpoint>>,
    Extension(peer): Extension<Peer>,
    Query(question): Query<Question>,
    headers: HeaderMap,
    request: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let credentials = match endpoint.credentials(&question, &headers, &peer) {
        Ok(credentials) => credentials,
        Err(refusal) => return refuse(refusal),
    };
    let serve = async move |mut socket| {
        let identity = match credentials {
            Credentials::InRequest(identity) => identity.map_err(Failure::from),
            Credentials::AfterProof(proof) => token_for(proof, &mut socket)
                .await
                .and_then(|token| Ok(endpoint.auth.authenticate(&token, &peer)?)),
        };
        endpoint.links.serve(unwrapped(socket), identity.and_then(as_engine)).await;
    };
    let accept = |request: WebSocketUpgrade| {
        request
            .protocols([SUBPROTOCOL])
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_frame_size(MAX_BLOB_BYTES)
            .max_message_size(MAX_BLOB_BYTES)
            .on_upgrade(serve)
    };
    request.map(accept).into_response()
}

impl Endpoint {
    /// An error refuses the upgrade itself. A browser hides that from its page, so a page's bad token is let through,
    /// to be refused in words over the socket.
    fn credentials(
        &self,
        question: &Question,
        headers: &HeaderMap,
        peer: &Peer,
    ) -> Result<Credentials, Refusal> {
        // Other machines come over TLS, which is proof enough, and get no socket without a token.
        let is_remote = peer.tls || peer.proxied && self.is_shared;
        if let Some(proof) = self.prover.answer(question).filter(|_| !is_remote) {
            return Ok(Credentials::AfterProof(Proof { proof }));
        }
        match subprotocol_token(headers).map(|token| self.auth.authenticate(token, peer)) {
            Some(Err(refusal @ Refusal::Throttled { .. })) => Err(refusal),
            Some(identity) => Ok(Credentials::InRequest(identity)),
            None => Ok(Credentials::InRequest(Ok(identify(&self.auth, headers, peer)?))),
        }
    }
}

/// The proof and the token share one socket, so nobody can take the port between them.
async fn token_for(proof: Proof, socket: &mut WebSocket) -> Result<String, Failure> {
    let exchange = async {
        socket.send(ws::Message::text(Handshake::Proof(proof).encode())).await.ok()?;
        loop {
            match socket.recv().await?.ok()? {
                ws::Message::Ping(_) | ws::Message::Pong(_) => {}
                message => return Handshake::decode(message.to_text().ok()?).ok()?,
            }
        }
    };
    match timeout(TOKEN_WITHIN, exchange).await {
        Ok(Some(Handshake::Token(sent))) => Ok(sent.token),
        _ => {
            let seconds = TOKEN_WITHIN.as_secs();
            let message =
                format!(r#"answer the proof with {{"type":"token","token":"..."}}, within {seconds} s"#);
            Err(Failure::new(ErrorCode::PROTOCOL_ERROR, message))
        }
    }
}

fn as_engine(identity: Identity) -> Result<Identity, Failure> {
    if identity.role.may_join() {
        return Ok(identity);
    }
    let role = identity.role;
    let message = format!(
        "a token with the role {role} cannot join as an engine; use one with the role editor or member"
    );
    Err(Failure::new(ErrorCode::FORBIDDEN, message))
}

/// axum wraps tungstenite's messages in types of its own.
fn unwrapped(socket: WebSocket) -> impl Socket {
    let received = |message: Result<ws::Message, axum::Error>| match message {
        Ok(ws::Message::Text(text)) => Ok(Message::Text(Bytes::from(text).try_into()?)),
        Ok(ws::Message::Binary(data)) => Ok(Message::Binary(data)),
        Ok(ws::Message::Ping(data)) => Ok(Message::Ping(data)),
        Ok(ws::Message::Pong(data)) => Ok(Message::Pong(data)),
        Ok(ws::Message::Close(_)) => Ok(Message::Close(None)),
        Err(error) => Err(error.into_inner().downcast().map_or(Error::ConnectionClosed, |cause| *cause)),
    };
    let sent = |message| match message {
        Message::Text(text) => Bytes::from(text).try_into().map(ws::Message::Text).map_err(axum::Error::new),
        Message::Ping(data) => Ok(ws::Message::Ping(data)),
        other => Ok(ws::Message::Binary(other.into_data())),
    };
    socket.map(received).with(move |message| ready(sent(message)))
}
