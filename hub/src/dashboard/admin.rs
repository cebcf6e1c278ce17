//! Tokens, invites and clients' set-up, for admins.

use std::{sync::Arc, time::Duration};

use axum::{
    Json,
    extract::FromRequestParts,
    http::{header, request::Parts},
    response::IntoResponse,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_protocol::Invite;

use super::{
    Dashboard,
    error::{ApiError, ApiResult, Body, blocking},
    sign_in::User,
};
use crate::{
    auth::{Identity, NewToken, Role, TokenError, TokenKind, TokenRecord, Tokens},
    snippets::{Client, Connection, Snippet, snippet},
    team::Team,
};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// An admin who is limited to some projects could otherwise make a token that is not.
pub fn is_admin(identity: &Identity) -> bool {
    identity.role == Role::Admin && identity.projects.is_empty()
}

/// A signed-in admin, and the way to the hub's tokens.
pub struct Admin {
    dashboard: Arc<Dashboard>,
    name: Arc<str>,
}

impl FromRequestParts<Arc<Dashboard>> for Admin {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, dashboard: &Arc<Dashboard>) -> ApiResult<Self> {
        let User(identity) = User::from_request_parts(parts, dashboard).await?;
        if !is_admin(&identity) {
            return Err(ApiError::forbidden("this takes the `admin` role, with no limit on projects"));
        }
        Ok(Self { dashboard: dashboard.clone(), name: identity.name })
    }
}

impl Admin {
    async fn with_tokens<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Tokens) -> Result<T, TokenError> + Send + 'static,
    ) -> ApiResult<T> {
        let auth = self.dashboard.services.auth.clone();
        blocking(move || work(auth.tokens())).await
    }

    async fn issue(&self, token: NewToken) -> ApiResult<String> {
        let (name, role) = (token.name.clone(), token.role);
        // As with `uihub config`, asking again for one client's set-up gives the same token.
        let make = if token.kind == TokenKind::Local { Tokens::ensure } else { Tokens::create };
        let text = self.with_tokens(move |tokens| make(tokens, token)).await?;
        tracing::info!(by = ?self.name, ?name, %role, "issued a token");
        Ok(text)
    }

    /// None where the hub serves its own machine only.
    async fn with_team<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Team) -> anyhow::Result<T> + Send + 'static,
    ) -> ApiResult<Option<T>> {
        let team = self.dashboard.services.team.clone();
        blocking(move || team.as_deref().map(work).transpose()).await
    }

    async fn invite(&self, grant: Grant) -> ApiResult<String> {
        // The token comes last, so that a fault in the certificate does not use up its name.
        let blank = self.with_team(|team| team.invite(String::new())).await?;
        let blank = blank
            .ok_or_else(|| ApiError::invalid("no other machine can reach this hub: start it with `--lan`"))?;
        Ok(Invite { token: self.issue(grant.token(TokenKind::Invite)).await?, ..blank }.encode())
    }
}

/// What a new token or invite allows.
#[derive(Deserialize, JsonSchema)]
pub struct Grant {
    name: String,
    role: Role,
    /// Ids or names. Empty means all.
    projects: Vec<String>,
    /// Until it expires.
    days: Option<u32>,
}

impl Grant {
    fn token(self, kind: TokenKind) -> NewToken {
        let Self { name, role, projects, days } = self;
        NewToken { name, role, kind, projects, lifetime: days.map(|days| DAY * days) }
    }
}

/// A token or an invite, which the hub never shows again.
#[derive(Serialize, JsonSchema)]
pub struct Secret {
    secret: String,
}

#[derive(Deserialize)]
pub struct Named {
    name: String,
}

pub async fn tokens(admin: Admin) -> ApiResult<Json<Vec<TokenRecord>>> {
    admin.with_tokens(Tokens::list).await.map(Json)
}

pub async fn create_token(admin: Admin, Body(grant): Body<Grant>) -> ApiResult<Json<Secret>> {
    Ok(Json(Secret { secret: admin.issue(grant.token(TokenKind::General)).await? }))
}

pub async fn revoke_token(admin: Admin, Body(Named { name }): Body<Named>) -> ApiResult<Json<()>> {
    let doomed = name.clone();
    admin.with_tokens(move |tokens| tokens.revoke(&doomed)).await?;
    tracing::info!(by = ?admin.name, ?name, "revoked a token");
    Ok(Json(admin.dashboard.services.follow_tokens().await?))
}

pub async fn create_invite(admin: Admin, Body(grant): Body<Grant>) -> ApiResult<Json<Secret>> {
    Ok(Json(Secret { secret: admin.invite(grant).await? }))
}

/// How other machines reach the hub.
#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Reach {
    /// Empty if they cannot.
    urls: Vec<String>,
    /// The hub made its own certificate authority.
    has_ca: bool,
}

pub async fn reach(admin: Admin) -> ApiResult<Json<Reach>> {
    let reach = admin.with_team(|team| Ok(Reach { urls: team.urls(), has_ca: team.ca_pem()?.is_some() }));
    Ok(Json(reach.await?.unwrap_or_default()))
}

pub async fn authority(admin: Admin) -> ApiResult<impl IntoResponse> {
    let pem = admin.with_team(Team::ca_pem).await?.flatten();
    let pem = pem.ok_or_else(|| ApiError::not_found("this hub uses no certificate authority of its own"))?;
    let disposition = (header::CONTENT_DISPOSITION, "attachment; filename=uihub-ca.pem");
    Ok(([(header::CONTENT_TYPE, "application/x-pem-file"), disposition], pem))
}

/// Asks for an MCP client's set-up, with a token of its own.
#[derive(Deserialize, JsonSchema)]
pub struct SetUp {
    client: Client,
    way: Way,
    grant: Grant,
}

/// Through `uihub mcp` on the hub's machine, through it on another, or without it.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Way {
    Local,
    Invite,
    Http,
}

pub async fn set_up_client(
    admin: Admin,
    Body(SetUp { client, way, grant }): Body<SetUp>,
) -> ApiResult<Json<Snippet>> {
    let no_such_way = || ApiError::invalid("this client reaches a hub only through `uihub mcp`");
    let services = &admin.dashboard.services;
    let connection = match way {
        Way::Local => {
            let token = admin.issue(grant.token(TokenKind::Local)).await?;
            Connection::bridge(&services.state, [("UIHUB_TOKEN", token)].into())?
        }
        Way::Invite => {
            let env = [("UIHUB_INVITE", admin.invite(grant).await?)].into();
            Connection::Stdio { command: "uihub".into(), args: vec!["mcp".into()], env }
        }
        Way::Http if client == Client::ClaudeDesktop => return Err(no_such_way()),
        Way::Http => {
            let shared = admin.with_team(|team| Ok(team.urls().into_iter().next())).await?.flatten();
            let token = admin.issue(grant.token(TokenKind::General)).await?;
            Connection::Http { url: shared.unwrap_or_else(|| services.local_url.clone()), token }
        }
    };
    snippet(client, &connection).map(Json).ok_or_else(no_such_way)
}
