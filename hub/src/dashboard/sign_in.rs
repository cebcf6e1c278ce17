//! Turns a link or a token into a cookie, and a cookie into an identity.

use std::{net::Ipv4Addr, sync::Arc, time::Duration};

use axum::{
    Extension, Json,
    extract::{FromRequestParts, Query, State, rejection::QueryRejection},
    http::{HeaderMap, HeaderName, Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Redirect, Response},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_protocol::{Effect, HubInfo};
use url::form_urlencoded::byte_serialize;

use super::{
    Dashboard,
    error::{ApiError, ApiResult, Body, blocking},
    sessions::SESSION_LIFETIME,
};
use crate::{
    auth::{self, Identity, Refusal, Role},
    http::Peer,
};

/// Another origin's page cannot add a header without the hub's leave, which it never gives.
const OWN_PAGE_HEADER: &str = "x-uihub-dashboard";

/// Signs one browser in, once.
#[derive(Serialize, Deserialize)]
pub struct SignInLink {
    code: String,
}

impl SignInLink {
    /// `hub_url` has no slash at its end.
    pub fn at(&self, hub_url: &str) -> String {
        format!("{hub_url}/sign-in?code={}", byte_serialize(self.code.as_bytes()).collect::<String>())
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Session {
    hub: HubInfo,
    /// Of the token that it stands for.
    name: Arc<str>,
    role: Role,
    /// It may manage tokens.
    is_admin: bool,
}

/// A browser, signed in or not, on a request that no other site can have forged.
pub struct Visitor {
    pub peer: Peer,
    secret: Option<String>,
}

/// A browser that is signed in.
pub struct User(pub Identity);

impl FromRequestParts<Arc<Dashboard>> for Visitor {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, dashboard: &Arc<Dashboard>) -> ApiResult<Self> {
        if !parts.method.is_safe() && !parts.headers.contains_key(OWN_PAGE_HEADER) {
            return Err(ApiError::forbidden("only the dashboard's own page may send this"));
        }
        let peer = *parts.extensions.get().expect("the server names each request's peer");
        Ok(Self { peer, secret: cookie(&parts.headers, &dashboard.cookie_name(&peer)) })
    }
}

impl FromRequestParts<Arc<Dashboard>> for User {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, dashboard: &Arc<Dashboard>) -> ApiResult<Self> {
        let visitor = Visitor::from_request_parts(parts, dashboard).await?;
        dashboard.identify(&visitor).map(Self).ok_or_else(ApiError::signed_out)
    }
}

fn cookie(headers: &HeaderMap, name: &str) -> Option<String> {
    let lists = headers.get_all(header::COOKIE).iter();
    // Other programs on the same host may have set cookies that are not text.
    let mut pairs = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b';'));
    pairs.find_map(|pair| {
        Some(str::from_utf8(pair).ok()?.trim().strip_prefix(name)?.strip_prefix('=')?.to_owned())
    })
}

type SetCookie = [(HeaderName, String); 1];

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
        let token_id = self.sessions.token_id(visitor.secret.as_ref()?)?;
        self.services.auth.identify(&token_id, &visitor.peer).ok()
    }

    /// Cookies ignore ports, so the hub's id keeps two hubs on one machine apart.
    fn cookie_name(&self, peer: &Peer) -> String {
        format!("{}uihub-{}", if peer.is_secure() { "__Host-" } else { "" }, self.services.hub.info.id)
    }

    fn set_cookie(&self, peer: &Peer, value: &str, lifetime: Duration) -> SetCookie {
        let (name, seconds) = (self.cookie_name(peer), lifetime.as_secs());
        let secure = if peer.is_secure() { "; Secure" } else { "" };
        [(
            header::SET_COOKIE,
            format!("{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}"),
        )]
    }

    async fn begin_session(self: &Arc<Self>, visitor: Visitor, identity: &Identity) -> ApiResult<SetCookie> {
        let (dashboard, token_id) = (self.clone(), identity.id.clone());
        let secret = blocking(move || {
            visitor.secret.map_or(Ok(()), |old| dashboard.sessions.end(&old))?;
            dashboard.sessions.begin(&token_id)
        });
        Ok(self.set_cookie(&visitor.peer, &secret.await?, SESSION_LIFETIME))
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

    fn session_of(&self, identity: Identity) -> Session {
        Session {
            hub: self.services.hub.info.clone(),
            is_admin: identity.is_admin(),
            name: identity.name,
            role: identity.role,
        }
    }
}

/// Null is an answer and not an error, since every visit starts with this question.
pub async fn current(State(dashboard): State<Arc<Dashboard>>, visitor: Visitor) -> Json<Option<Session>> {
    Json(dashboard.identify(&visitor).map(|identity| dashboard.session_of(identity)))
}

#[derive(Deserialize)]
pub struct Credentials {
    token: String,
}

pub async fn with_token(
    State(dashboard): State<Arc<Dashboard>>,
    visitor: Visitor,
    Body(Credentials { token }): Body<Credentials>,
) -> ApiResult<(SetCookie, Json<Session>)> {
    let identity = dashboard.admit(&token, &visitor.peer)?;
    Ok((dashboard.begin_session(visitor, &identity).await?, Json(dashboard.session_of(identity))))
}

pub async fn with_link(
    State(dashboard): State<Arc<Dashboard>>,
    method: Method,
    visitor: Visitor,
    link: Result<Query<SignInLink>, QueryRejection>,
) -> ApiResult<Response> {
    // Programs that only check a link must not use it up.
    if method == Method::HEAD {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    let token_id = link.ok().and_then(|link| dashboard.sessions.spend_link(&link.code));
    Ok(match token_id.and_then(|id| dashboard.services.auth.identify(&id, &visitor.peer).ok()) {
        Some(identity) => {
            (dashboard.begin_session(visitor, &identity).await?, Redirect::to("./")).into_response()
        }
        None => Redirect::to("./#/?link=spent").into_response(),
    })
}

pub async fn leave(
    State(dashboard): State<Arc<Dashboard>>,
    visitor: Visitor,
) -> ApiResult<(SetCookie, Json<()>)> {
    let expired = dashboard.set_cookie(&visitor.peer, "", Duration::ZERO);
    blocking(move || visitor.secret.map_or(Ok(()), |secret| dashboard.sessions.end(&secret))).await?;
    Ok((expired, Json(())))
}

/// Takes a bearer token and no cookie, so that a session cannot prolong itself.
pub async fn new_link(
    State(dashboard): State<Arc<Dashboard>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> ApiResult<Json<SignInLink>> {
    let identity = dashboard.admit(auth::bearer(&headers).ok_or(Refusal::Missing)?, &peer)?;
    Ok(Json(dashboard.link_for(&identity)))
}
