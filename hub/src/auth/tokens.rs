//! Issuing, listing and revoking tokens. This works the same whether or not a hub is running.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::anyhow;
use uihub_protocol::LocalTokens;

use super::{Role, jwt::Signer};
use crate::{
    state_dir::StateDir,
    store::{
        now_ms,
        tokens::{HubSecret, Revision, TokenKind, TokenRecord, TokenStore},
    },
};

const MAX_NAME_CHARS: usize = 64;
const MAX_PROJECTS: usize = 64;
const MAX_PROJECT_CHARS: usize = 128;
const MAX_LIFETIME: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);

/// The tokens that the hub writes to its state folder.
pub(super) const BUILT_IN: [(&str, Role); 3] =
    [("local-admin", Role::Admin), ("local-agent", Role::Act), ("local-editor", Role::Editor)];

#[derive(Debug, Clone)]
pub struct NewToken {
    pub name: String,
    pub role: Role,
    pub kind: TokenKind,
    /// Ids or names. Empty means all.
    pub projects: Vec<String>,
    pub lifetime: Option<Duration>,
}

#[derive(Debug, thiserror::Error)]
pub enum TokenError {
    #[error(
        "a token's name has 1 to {MAX_NAME_CHARS} characters, with no control characters and no space at \
         either end"
    )]
    BadName,
    #[error("a token can be limited to {MAX_PROJECTS} projects, each of 1 to {MAX_PROJECT_CHARS} characters")]
    BadProjects,
    #[error("a token's lifetime must be above zero and at most 100 years: leave it out for no expiry")]
    BadLifetime,
    #[error("the name `{0}` is kept for the hub's own use: choose another")]
    Reserved(String),
    #[error("there is already a token named `{0}`: choose another name, or revoke that one first")]
    Taken(String),
    #[error("there is no token named `{0}` to revoke: `uihub token list` shows the names")]
    Unknown(String),
    #[error("the token store failed: {0}")]
    Store(#[from] rusqlite::Error),
}

/// Every method may wait for the disk.
pub struct Tokens {
    store: Mutex<TokenStore>,
    pub(super) signer: Signer,
}

impl NewToken {
    /// For all projects, with no expiry.
    pub fn new(name: impl Into<String>, role: Role, kind: TokenKind) -> Self {
        Self { name: name.into(), role, kind, projects: Vec::new(), lifetime: None }
    }

    fn check(&self) -> Result<(), TokenError> {
        let fits = |text: &str, most: usize| {
            (1..=most).contains(&text.chars().count()) && !text.contains(char::is_control)
        };
        if !fits(&self.name, MAX_NAME_CHARS) || self.name.trim() != self.name {
            Err(TokenError::BadName)
        } else if is_built_in(&self.name) {
            Err(TokenError::Reserved(self.name.clone()))
        } else if self.projects.len() > MAX_PROJECTS
            || !self.projects.iter().all(|project| fits(project, MAX_PROJECT_CHARS))
        {
            Err(TokenError::BadProjects)
        } else if self.lifetime.is_some_and(|lifetime| lifetime.is_zero() || lifetime > MAX_LIFETIME) {
            Err(TokenError::BadLifetime)
        } else {
            Ok(())
        }
    }

    fn describes(&self, token: &TokenRecord) -> bool {
        let lifetime = token.expires_ms.map(|end| Duration::from_millis(end.abs_diff(token.created_ms)));
        (self.role, self.kind, &self.projects, self.lifetime)
            == (token.role, token.kind, &token.projects, lifetime)
    }
}

impl Tokens {
    pub fn open(state: &StateDir) -> anyhow::Result<Self> {
        let store = TokenStore::open(state)?;
        let mut fresh = HubSecret { hub_id: random_id(), key: [0; 32] };
        getrandom::fill(&mut fresh.key)
            .map_err(|error| anyhow!("the system gave no random bytes: {error}"))?;
        let signer = Signer::new(store.secret_or(&fresh)?)?;
        Ok(Self { store: Mutex::new(store), signer })
    }

    pub fn hub_id(&self) -> &str {
        self.signer.hub_id()
    }

    /// Returns the token's text. The name of an expired or revoked token may be used again, and
    /// asking again for the very same local token gives it again, as setting a client up twice does.
    pub fn create(&self, new: NewToken) -> Result<String, TokenError> {
        new.check()?;
        let is_repeat = |old: &TokenRecord| new.kind == TokenKind::Local && new.describes(old);
        self.store().transaction(|store| self.issue(store, new.clone(), is_repeat))
    }

    /// The tokens for programs on this machine. Each stays the same until it is revoked.
    pub fn local(&self) -> Result<LocalTokens, TokenError> {
        self.store().transaction(|store| {
            let [admin, act, editor] = BUILT_IN
                .map(|(name, role)| self.issue(store, NewToken::new(name, role, TokenKind::Local), |_| true));
            Ok(LocalTokens { admin: admin?, act: act?, editor: editor? })
        })
    }

    /// Oldest first, expired and revoked ones included.
    pub fn list(&self) -> Result<Vec<TokenRecord>, TokenError> {
        Ok(self.store().all()?)
    }

    pub fn revoke(&self, name: &str) -> Result<(), TokenError> {
        if self.store().revoke(name, now_ms())? { Ok(()) } else { Err(TokenError::Unknown(name.to_owned())) }
    }

    /// All tokens, unless they are as they were at `seen`, which this moves on.
    pub(super) fn changed(
        &self,
        seen: &mut Option<Revision>,
    ) -> Result<Option<Vec<TokenRecord>>, TokenError> {
        let store = self.store();
        let revision = Some(store.revision()?);
        if revision == *seen {
            return Ok(None);
        }
        let tokens = store.all()?;
        *seen = revision;
        Ok(Some(tokens))
    }

    fn issue(
        &self,
        store: &TokenStore,
        new: NewToken,
        may_reuse: impl Fn(&TokenRecord) -> bool,
    ) -> Result<String, TokenError> {
        let now = now_ms();
        match &store.unrevoked(&new.name)? {
            Some(old) if !old.is_valid_at(now) => drop(store.revoke(&old.name, now)?),
            Some(old) if may_reuse(old) => return Ok(self.signer.sign(old)),
            Some(_) => return Err(TokenError::Taken(new.name)),
            None => {}
        }
        let token = TokenRecord {
            id: random_id(),
            name: new.name,
            role: new.role,
            kind: new.kind,
            projects: new.projects,
            created_ms: now,
            expires_ms: new.lifetime.map(|lifetime| now + lifetime.as_millis() as i64),
            revoked_ms: None,
        };
        store.insert(&token)?;
        Ok(self.signer.sign(&token))
    }

    fn store(&self) -> MutexGuard<'_, TokenStore> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn is_built_in(name: &str) -> bool {
    BUILT_IN.iter().any(|(own, _)| *own == name)
}

fn random_id() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(name: &str) -> NewToken {
        NewToken::new(name, Role::Look, TokenKind::General)
    }

    #[test]
    fn each_limit_is_met_exactly() {
        let (_folder, state) = StateDir::temporary();
        let tokens = Tokens::open(&state).unwrap();
        let widest = NewToken {
            projects: vec!["p".repeat(128); 64],
            lifetime: Some(MAX_LIFETIME),
            ..named(&"🦀".repeat(64))
        };
        assert!(tokens.signer.verify(&tokens.create(widest).unwrap()).is_some());

        for name in [&"a".repeat(65), "", " ada", "ada\nadmin"] {
            assert!(matches!(tokens.create(named(name)), Err(TokenError::BadName)), "{name:?}");
        }
        for projects in [vec!["p".to_owned(); 65], vec!["p".repeat(129)], vec![String::new()]] {
            let refused = tokens.create(NewToken { projects, ..named("ada") });
            assert!(matches!(refused, Err(TokenError::BadProjects)));
        }
        for lifetime in [Duration::ZERO, MAX_LIFETIME + Duration::from_secs(1)] {
            let refused = tokens.create(NewToken { lifetime: Some(lifetime), ..named("ada") });
            assert!(matches!(refused, Err(TokenError::BadLifetime)));
        }
        assert!(matches!(tokens.create(named("local-admin")), Err(TokenError::Reserved(_))));
    }

    #[test]
    fn a_name_is_free_again_once_revoked_or_expired() {
        let (_folder, state) = StateDir::temporary();
        let tokens = Tokens::open(&state).unwrap();
        let first = tokens.create(named("ada")).unwrap();
        assert!(matches!(tokens.create(named("ada")), Err(TokenError::Taken(_))));
        tokens.revoke("ada").unwrap();
        let expired = NewToken { lifetime: Some(Duration::from_nanos(1)), ..named("ada") };
        assert_ne!(tokens.create(expired).unwrap(), first);
        tokens.create(named("ada")).unwrap();
    }

    #[test]
    fn a_local_token_is_repeated_but_never_with_other_rights() {
        let (_folder, state) = StateDir::temporary();
        let tokens = Tokens::open(&state).unwrap();
        let local = || NewToken { kind: TokenKind::Local, ..named("ada") };
        assert_eq!(tokens.create(local()).unwrap(), tokens.create(local()).unwrap());
        for other in [
            NewToken { role: Role::Admin, ..local() },
            NewToken { projects: vec!["Shop".into()], ..local() },
            NewToken { lifetime: Some(Duration::from_secs(3600)), ..local() },
            named("ada"),
        ] {
            assert!(matches!(tokens.create(other), Err(TokenError::Taken(_))));
        }
    }
}
