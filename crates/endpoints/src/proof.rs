//! Lets a caller check who holds the hub's port before it sends its token. While no hub runs, any
//! user can listen there.
//!
//! An engine that has read `hub.json` asks for a proof of the key in it. A caller that has only a
//! token sends all but its signature, and asks for a proof of that.

use std::{fmt, sync::Arc};

use axum::{
    extract::{Query, State, WebSocketUpgrade, ws::Message},
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
    routing::head,
};
use serde::Deserialize;
use uihub_access::{Auth, proof_of};

pub const PROOF_PATH: &str = "/link/proof";
pub const CHALLENGE_HEADER: &str = "x-uihub-challenge";
pub const UNSIGNED_HEADER: &str = "x-uihub-unsigned";
pub const PROOF_HEADER: &str = "x-uihub-proof";

/// New for each run. A lasting key would let a squatter keep the engine's socket open, give the port
/// back, and have the next hub answer for it.
#[derive(Clone)]
pub struct ProofKey(Arc<str>);

impl ProofKey {
    pub fn random() -> Self {
        Self(uuid::Uuid::new_v4().simple().to_string().into())
    }
}

impl fmt::Display for ProofKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// With no `challenge`, nothing is asked.
#[derive(Deserialize)]
pub struct Question {
    pub challenge: Option<String>,
    /// A token without its signature, which is then the key.
    pub unsigned: Option<String>,
}

/// Gives the proof of a challenge for the token that starts so, or else for the key in `hub.json`.
type Prove = dyn Fn(&str, Option<&str>) -> String + Send + Sync;

#[derive(Clone)]
pub struct Prover(Arc<Prove>);

impl Prover {
    pub fn new(prove: impl Fn(&str, Option<&str>) -> String + Send + Sync + 'static) -> Self {
        Self(Arc::new(prove))
    }

    pub fn of_hub(key: ProofKey, auth: Arc<Auth>) -> Self {
        Self::new(move |challenge, unsigned| match unsigned {
            Some(unsigned) => auth.prove_issuer(unsigned, challenge),
            None => proof_of(&key.0, challenge.as_bytes()),
        })
    }

    pub fn answer(&self, question: &Question) -> Option<String> {
        Some(self.0(question.challenge.as_ref()?, question.unsigned.as_deref()))
    }

    /// For callers that want the proof alone. `/link` gives it too.
    pub fn routes(&self) -> axum::Router {
        axum::Router::new().route(PROOF_PATH, head(in_header).get(in_socket)).with_state(self.clone())
    }
}

async fn in_header(State(prover): State<Prover>, headers: HeaderMap) -> Response {
    let text = |name| Some(headers.get(name)?.to_str().ok()?.to_owned());
    match prover.answer(&Question { challenge: text(CHALLENGE_HEADER), unsigned: text(UNSIGNED_HEADER) }) {
        Some(proof) => (StatusCode::NO_CONTENT, [(PROOF_HEADER, proof)]).into_response(),
        None => StatusCode::BAD_REQUEST.into_response(),
    }
}

/// Over a WebSocket, which a page that may dial the link is sure to be allowed.
async fn in_socket(
    State(prover): State<Prover>,
    Query(question): Query<Question>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let Some(proof) = prover.answer(&question) else { return StatusCode::BAD_REQUEST.into_response() };
    upgrade.on_upgrade(async |mut socket| {
        socket.send(Message::text(proof)).await.ok();
        socket.send(Message::Close(None)).await.ok();
    })
}
