use std::{fmt, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;
use uihub_protocol::{Effect, ProjectInfo};

use super::project_limit::Claims;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Tools that change nothing.
    Look,
    /// Every tool.
    Act,
    /// May only join as an engine.
    Editor,
    /// Everything, tokens and invites included.
    Admin,
}

impl Role {
    pub fn allows(self, effect: Effect) -> bool {
        match self {
            Self::Look => effect == Effect::Look,
            Self::Act | Self::Admin => true,
            Self::Editor => false,
        }
    }

    pub fn may_join(self) -> bool {
        matches!(self, Self::Editor | Self::Admin)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Look => "look",
            Self::Act => "act",
            Self::Editor => "editor",
            Self::Admin => "admin",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// Who sent a request, as its token proves.
#[derive(Debug, Clone)]
pub struct Identity {
    /// Unique to the token.
    pub id: Arc<str>,
    pub name: Arc<str>,
    pub role: Role,
    /// The ids or names of the projects that the token is limited to. None means all.
    pub projects: Arc<[String]>,
    pub(super) claims: Arc<Claims>,
    /// The caller is the user of the hub's own machine.
    pub local: bool,
    /// Fires when the token is revoked or expires.
    pub ended: CancellationToken,
}

impl Identity {
    /// May manage the hub. An admin who is limited to some projects could make a token that is not.
    pub fn is_admin(&self) -> bool {
        self.role == Role::Admin && self.projects.is_empty()
    }

    pub fn may_see(&self, project: &ProjectInfo) -> bool {
        self.may_see_named(project.id.as_str(), &project.name)
    }

    pub fn may_see_named(&self, id: &str, name: &str) -> bool {
        self.projects.is_empty() || self.projects.iter().any(|entry| self.claims.covers(entry, id, name))
    }
}

#[cfg(test)]
impl Identity {
    pub fn with_role(role: Role) -> Self {
        let (projects, claims, ended) = Default::default();
        Self { id: "1".into(), name: "ada".into(), role, projects, claims, local: true, ended }
    }
}
