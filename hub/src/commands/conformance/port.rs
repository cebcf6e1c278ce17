//! The port that an engine dials in `--link`. It proves itself as a hub does, until it turns impostor.

use std::{net::Ipv4Addr, sync::Arc, time::Duration};

use anyhow::{Context, Result, ensure};
use axum::{
    extract::{
        Query, State,
        ws::{Message, WebSocket, WebSocketUpgrade},
    },
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
    routing::get,
};
use tokio::{
    net::TcpListener,
    sync::{mpsc, watch},
    time::timeout,
};
use uihub_access::proof_of;
use uihub_endpoints::proof::{Prover, Question};
use uihub_protocol::{Handshake, Proof, SUBPROTOCOL};

pub struct Port {
    pub url: String,
    pub token: String,
    prover: Prover,
    seen: watch::Sender<Seen>,
    dialled: mpsc::Sender<WebSocket>,
}

/// Since the port was opened, or turned impostor.
#[derive(Default)]
struct Seen {
    is_impostor: bool,
    challenges: usize,
    has_token: bool,
}

impl Port {
    /// Each socket that has shown the token comes through the channel.
    pub async fn open() -> Result<(Arc<Self>, mpsc::Receiver<WebSocket>)> {
        let signature = uuid::Uuid::new_v4().simple().to_string();
        let (token, seen) = (format!("uihub.conformance.{signature}"), watch::Sender::<Seen>::default());
        let prover = Prover::new({
            let seen = seen.clone();
            move |challenge, _| {
                seen.send_modify(|seen| seen.challenges += 1);
                proof_of(if seen.borrow().is_impostor { "a guess" } else { &signature }, challenge.as_bytes())
            }
        });
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let (url, (dialled, dials)) = (format!("http://{}", listener.local_addr()?), mpsc::channel(4));
        let port = Arc::new(Self { url, token, prover, seen, dialled });
        let routes = axum::Router::new().route("/link", get(upgrade)).with_state(port.clone());
        tokio::spawn(axum::serve(listener, routes.merge(port.prover.routes())).into_future());
        Ok((port, dials))
    }

    pub fn was_challenged(&self) -> bool {
        self.seen.borrow().challenges > 0
    }

    pub fn turn_impostor(&self) {
        self.seen.send_replace(Seen { is_impostor: true, ..Seen::default() });
    }

    /// An engine that asks for a second proof has turned the first one down.
    pub async fn keeps_token(&self, within: Duration) -> Result<()> {
        let mut seen = self.seen.subscribe();
        let decided = seen.wait_for(|seen| seen.has_token || seen.challenges > 1);
        let seen = timeout(within, decided).await.context("it stopped redialling")??;
        ensure!(!seen.has_token, "it sent its token after a wrong proof");
        Ok(())
    }

    fn admit(&self, socket: WebSocket) {
        self.seen.send_modify(|seen| seen.has_token = true);
        self.dialled.try_send(socket).ok();
    }
}

async fn upgrade(
    State(port): State<Arc<Port>>,
    Query(question): Query<Question>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    let request = request.protocols([SUBPROTOCOL]);
    if headers.values().any(|value| value.to_str().is_ok_and(|value| value.contains(&port.token))) {
        return request.on_upgrade(async move |socket| port.admit(socket));
    }
    let Some(proof) = port.prover.answer(&question) else { return StatusCode::UNAUTHORIZED.into_response() };
    request.on_upgrade(async move |mut socket| {
        socket.send(Message::text(Handshake::Proof(Proof { proof }).encode())).await.ok();
        if let Some(Ok(Message::Text(text))) = socket.recv().await
            && matches!(Handshake::decode(&text), Ok(Some(Handshake::Token(sent))) if sent.token == port.token)
        {
            port.admit(socket);
        }
    })
}
