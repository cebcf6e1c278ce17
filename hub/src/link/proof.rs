//! Lets an engine on this machine check that the port in `hub.json` still belongs to the hub that
//! wrote the file, before it sends its token. While no hub runs, any user can listen there.

use std::{fmt, sync::Arc};

use aws_lc_rs::hmac;
use axum::{
    extract::State,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
    routing::head,
};
use base64::{Engine, prelude::BASE64_STANDARD};

const CHALLENGE_HEADER: &str = "x-uihub-challenge";
const PROOF_HEADER: &str = "x-uihub-proof";

/// New for each run. A lasting key would let a squatter keep the engine's socket open, give the port
/// back, and have the next hub answer for it.
#[derive(Clone)]
pub struct ProofKey(Arc<str>);

impl ProofKey {
    pub fn random() -> Self {
        Self(uuid::Uuid::new_v4().simple().to_string().into())
    }

    pub fn routes(&self) -> axum::Router {
        axum::Router::new().route("/link/proof", head(prove)).with_state(self.clone())
    }

    fn answer(&self, challenge: &[u8]) -> String {
        BASE64_STANDARD.encode(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, self.0.as_bytes()), challenge))
    }
}

impl fmt::Display for ProofKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

async fn prove(State(key): State<ProofKey>, headers: HeaderMap) -> Response {
    match headers.get(CHALLENGE_HEADER) {
        Some(challenge) => {
            (StatusCode::NO_CONTENT, [(PROOF_HEADER, key.answer(challenge.as_bytes()))]).into_response()
        }
        None => StatusCode::BAD_REQUEST.into_response(),
    }
}
