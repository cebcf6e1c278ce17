//! Turns a link or a token into a session, and a session into an identity.
//!
//! The page keeps a session's secret in its origin's storage and sends it as a bearer token. A cookie
//! would also go to every other server on the same host, since cookies ignore ports.

use std::{net::Ipv4Addr, sync::Arc};

use axum::{
    Extension, Json,
    extract::{FromRequestParts, Query, State, rejection::QueryRejection},
    http::{HeaderMap, request::Parts},
    response::Redirect,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_access::{Identity, Peer, Refusal, Role};
use uihub_endpoints::http::bearer::{bearer, subprotocol_token};
use uihub_protocol::{Effect, HubInfo, Invite};
use url::form_urlencoded::byte_serialize;

use super::{
    Dashboard,
    error::{ApiError, ApiResult, Body, blocking},
    passes::digest_of,
};

/// Signs one browser in, once.
#[derive(Serialize, Deserialize)]
pub struct SignInLink {
    code: String,
}

impl SignInLink {
    /// `hub_url` has no slash at its end.
    pub fn at(&self, hub_url: &str) -> String {
        format!("{hub_url}/sign-in?{}", self.query())
    }

    fn query(&self) -> String {
        format!("code={}", byte_serialize(self.code.as_bytes()).collect::<String>())
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SignedInUser {
    hub: HubInfo,
    /// Of the token that it stands for.
    name: Arc<str>,
    role: Role,
    /// The ids or names of the projects that the token is limited to. None means all.
    projects: Vec<String>,
    /// Where teammates reach the hub, if they can.
    team_url: Option<String>,
    /// It may manage tokens.
    is_admin: bool,
    /// By this the page knows the hub again, before it sends its secret to a port that was given up.
    witness: String,
}

/// Who a session stands for, or why it no longer does.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Standing {
    SignedIn(SignedInUser),
    Ended { ended: TokenEnd },
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum TokenEnd {
    Revoked,
    Expired,
}

/// What the page keeps of a session.
#[derive(Serialize, JsonSchema)]
pub struct SessionKey {
    secret: String,
    /// Enough to end the session, and for nothing else.
    id: String,
}

/// A browser, signed in or not.
pub struct Visitor {
    pub peer: Peer,
    secret: Option<String>,
}

/// A browser that is signed in.
pub struct User(pub Identity);

impl FromRequestParts<Arc<Dashboard>> for Visitor {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<Dashboard>) -> ApiResult<Self> {
        let peer = *parts.extensions.get().expect("the server names each request's peer");
        let secret = bearer(&parts.headers).or_else(|| subprotocol_token(&parts.headers));
        Ok(Self { peer, secret: secret.map(str::to_owned) })
    }
}

impl FromRequestParts<Arc<Dashboard>> for User {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, dashboard: &Arc<Dashboard>) -> ApiResult<Self> {
        let visitor = Visitor::from_request_parts(parts, dashboard).await?;
        dashboard.identify(&visitor).map(Self).ok_or_else(ApiError::signed_out)
    }
}

impl Dashboard {
    /// A link for the user who runs the hub.
    pub fn admin_link(&self) -> anyhow::Result<SignInLink> {
        let auth = &self.services.auth;
        let here = Peer { ip: Ipv4Addr::LOCALHOST.into(), tls: false, proxied: false };
        Ok(self.link_for(&auth.authenticate(&auth.tokens().local()?.admin, &here)?))
    }

    fn link_for(&self, identity: &Identity) -> SignInLink {
        SignInLink { code: self.sessions.issue_link(&identity.id) }
    }

    /// None once the session has ended, or its token has.
    pub(super) fn identify(&self, visitor: &Visitor) -> Option<Identity> {
        self.token_of(visitor)?.ok()
    }

    fn token_of(&self, visitor: &Visitor) -> Option<Result<Identity, Refusal>> {
        let token_id = self.sessions.token_id(visitor.secret.as_ref()?)?;
        Some(self.services.auth.identify(&token_id, &visitor.peer))
    }

    fn admit(&self, token: &str, peer: &Peer) -> ApiResult<Identity> {
        let identity = self.services.auth.authenticate(token, peer)?;
        if identity.role.allows(Effect::Look) {
            return Ok(identity);
        }
        Err(ApiError::forbidden(
            "an `editor` token may only join as an engine: use a `look`, `act` or `admin` one",
        ))
    }

    /// It may wait for the system's list of addresses.
    fn describe_user(&self, identity: Identity) -> SignedInUser {
        SignedInUser {
            hub: self.services.hub.info.clone(),
            is_admin: identity.is_admin(),
            projects: identity.projects.to_vec(),
            team_url: self.services.team.as_ref().and_then(|team| team.urls().into_iter().next()),
            name: identity.name,
            role: identity.role,
            witness: self.services.auth.witness(),
        }
    }
}

/// Null is an answer and not an error, since every visit starts with this question.
pub async fn current(
    State(dashboard): State<Arc<Dashboard>>,
    visitor: Visitor,
) -> ApiResult<Json<Option<Standing>>> {
    Ok(Json(match dashboard.token_of(&visitor) {
        Some(Ok(identity)) => {
            Some(Standing::SignedIn(blocking(move || anyhow::Ok(dashboard.describe_user(identity))).await?))
        }
        Some(Err(Refusal::Revoked)) => Some(Standing::Ended { ended: TokenEnd::Revoked }),
        Some(Err(Refusal::Expired)) => Some(Standing::Ended { ended: TokenEnd::Expired }),
        Some(Err(_)) | None => None,
    }))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Credentials {
    /// Or an invite, which holds one.
    Token(String),
    /// A link's.
    Code(String),
}

/// Null for a link that is spent or has expired.
pub async fn enter(
    State(dashboard): State<Arc<Dashboard>>,
    Visitor { peer, secret: earlier }: Visitor,
    Body(credentials): Body<Credentials>,
) -> ApiResult<Json<Option<SessionKey>>> {
    let token_id = match credentials {
        Credentials::Token(text) => {
            let token = text.parse::<Invite>().map_or(text, |invite| invite.token);
            Some(dashboard.admit(&token, &peer)?.id.to_string())
        }
        Credentials::Code(code) => dashboard.sessions.spend_link(&code),
    };
    let Some(token_id) = token_id.filter(|id| dashboard.services.auth.identify(id, &peer).is_ok()) else {
        return Ok(Json(None));
    };
    let secret = blocking(move || {
        earlier.map_or(Ok(()), |secret| dashboard.sessions.end(&digest_of(&secret)))?;
        dashboard.sessions.begin(&token_id)
    })
    .await?;
    Ok(Json(Some(SessionKey { id: digest_of(&secret), secret })))
}

/// The page spends the code, so a program that only fetches a link does not use it up.
pub async fn follow_link(link: Result<Query<SignInLink>, QueryRejection>) -> Redirect {
    Redirect::to(&link.map_or_else(|_| "./#/?link=spent".to_owned(), |link| format!("./#/?{}", link.query())))
}

/// By id, so that a page which signs out while the hub is away can forget its secret at once.
#[derive(Deserialize)]
pub struct Leaving {
    id: String,
}

pub async fn leave(
    State(dashboard): State<Arc<Dashboard>>,
    Body(Leaving { id }): Body<Leaving>,
) -> ApiResult<Json<()>> {
    blocking(move || dashboard.sessions.end(&id)).await.map(Json)
}

/// Takes a token and no session, so that a session cannot prolong itself.
pub async fn new_link(
    State(dashboard): State<Arc<Dashboard>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> ApiResult<Json<SignInLink>> {
    let identity = dashboard.admit(bearer(&headers).ok_or(Refusal::Missing)?, &peer)?;
    Ok(Json(dashboard.link_for(&identity)))
}
