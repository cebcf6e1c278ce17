//! Turns tokens into identities, from a table in memory that follows the store.

use std::{
    collections::HashMap,
    sync::{
        Mutex, PoisonError, RwLock,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use tokio_util::sync::CancellationToken;

use super::{
    Identity, Refusal, TokenError, TokenKind, TokenRecord, Tokens,
    throttle::Throttle,
    tokens::{BUILT_IN, is_built_in},
};
use crate::{
    http::Peer,
    store::{now_ms, tokens::Revision},
};

/// How often a running hub calls [`Auth::refresh`].
pub const REFRESH_INTERVAL: Duration = Duration::from_millis(500);

pub struct Auth {
    tokens: Tokens,
    behind_proxy: bool,
    /// By token id.
    table: RwLock<HashMap<String, Entry>>,
    /// Held for a whole refresh, so that an older reading never replaces a newer one.
    seen: Mutex<Option<Revision>>,
    throttle: Mutex<Throttle>,
    failures: AtomicU64,
}

struct Entry {
    token: TokenRecord,
    identity: Identity,
}

impl Auth {
    /// A proxy's requests can look just like local ones, so `behind_proxy` narrows who is local to
    /// the tokens that were made for this machine.
    pub fn new(tokens: Tokens, behind_proxy: bool) -> Result<Self, TokenError> {
        let throttle = Mutex::new(Throttle::new(Instant::now()));
        let auth = Self {
            tokens,
            behind_proxy,
            table: RwLock::default(),
            seen: Mutex::default(),
            throttle,
            failures: AtomicU64::new(0),
        };
        auth.refresh()?;
        Ok(auth)
    }

    pub fn tokens(&self) -> &Tokens {
        &self.tokens
    }

    /// How many tokens have been refused.
    pub fn failures(&self) -> u64 {
        self.failures.load(Ordering::Relaxed)
    }

    /// A good token is never throttled, so that no one can lock others out of a shared address.
    pub fn authenticate(&self, token: &str, peer: &Peer) -> Result<Identity, Refusal> {
        let outcome = match self.tokens.signer.verify(token) {
            None => Err(self.throttle(peer)),
            Some(id) => match self.identify(&id, peer) {
                // We signed it, so another process has only just made it.
                Err(Refusal::Foreign) if self.refresh().is_ok() => self.identify(&id, peer),
                known => known,
            },
        };
        outcome.inspect_err(|refusal| {
            self.failures.fetch_add(1, Ordering::Relaxed);
            tracing::debug!(address = %peer.ip, ?refusal, "refused a token");
        })
    }

    /// For a caller who proved earlier that it holds the token with this id.
    pub fn identify(&self, token_id: &str, peer: &Peer) -> Result<Identity, Refusal> {
        let table = self.table.read().unwrap_or_else(PoisonError::into_inner);
        let Entry { token, identity } = table.get(token_id).ok_or(Refusal::Foreign)?;
        if token.revoked_ms.is_some() {
            return Err(Refusal::Revoked);
        }
        if !token.is_valid_at(now_ms()) || identity.ended.is_cancelled() {
            return Err(Refusal::Expired);
        }
        let may_be_local = match token.kind {
            TokenKind::Local => true,
            TokenKind::General => !self.behind_proxy,
            TokenKind::Invite => false,
        };
        Ok(Identity { local: may_be_local && peer.is_local(), ..identity.clone() })
    }

    /// Catches up with the store, and ends the identities of revoked and expired tokens.
    /// It may wait for the disk.
    pub fn refresh(&self) -> Result<(), TokenError> {
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let changed =
            self.tokens.changed(&mut seen).map(|all| all.into_iter().for_each(|all| self.replace(all)));
        let now = now_ms();
        let table = self.table.read().unwrap_or_else(PoisonError::into_inner);
        for entry in table.values().filter(|entry| !entry.token.is_valid_at(now)) {
            entry.identity.ended.cancel();
        }
        changed
    }

    /// Whether one of the hub's own local tokens has been revoked and not yet replaced.
    pub fn lacks_local_token(&self) -> bool {
        let table = self.table.read().unwrap_or_else(PoisonError::into_inner);
        let is_own = |entry: &&Entry| entry.token.revoked_ms.is_none() && is_built_in(&entry.token.name);
        table.values().filter(is_own).count() < BUILT_IN.len()
    }

    fn replace(&self, tokens: Vec<TokenRecord>) {
        let mut table = self.table.write().unwrap_or_else(PoisonError::into_inner);
        let mut old = std::mem::take(&mut *table);
        for token in tokens {
            let identity = old.remove(&token.id).map_or_else(|| identity_of(&token), |entry| entry.identity);
            table.insert(token.id.clone(), Entry { token, identity });
        }
        for deleted in old.values() {
            deleted.identity.ended.cancel();
        }
    }

    fn throttle(&self, peer: &Peer) -> Refusal {
        let wait = self.throttle.lock().unwrap_or_else(PoisonError::into_inner).fail(peer.ip, Instant::now());
        match wait {
            Some(wait) => Refusal::Throttled { seconds: wait.as_secs() + 1 },
            None => {
                tracing::warn!(address = %peer.ip, "refused a token that this hub did not issue");
                Refusal::Foreign
            }
        }
    }
}

fn identity_of(token: &TokenRecord) -> Identity {
    Identity {
        id: token.id.as_str().into(),
        name: token.name.as_str().into(),
        role: token.role,
        projects: token.projects.as_slice().into(),
        local: false,
        ended: CancellationToken::new(),
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};

    use super::*;
    use crate::{
        auth::{NewToken, Role},
        state_dir::StateDir,
    };

    const HERE: Peer = Peer { ip: std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), tls: false, proxied: false };

    #[test]
    fn only_plain_loopback_with_a_token_for_this_machine_is_local() {
        let cases = [
            (TokenKind::Local, false, HERE, true),
            (TokenKind::Local, true, HERE, true),
            (TokenKind::Local, false, Peer { tls: true, ..HERE }, false),
            (TokenKind::Local, false, Peer { proxied: true, ..HERE }, false),
            (TokenKind::General, false, HERE, true),
            (TokenKind::General, true, HERE, false),
            (TokenKind::Invite, false, HERE, false),
        ];
        for (kind, behind_proxy, peer, local) in cases {
            let (_folder, state) = StateDir::temporary();
            let auth = Auth::new(Tokens::open(&state).unwrap(), behind_proxy).unwrap();
            let token = auth.tokens().create(NewToken::new("ada", Role::Act, kind)).unwrap();
            assert_eq!(auth.authenticate(&token, &peer).unwrap().local, local, "{kind:?} {peer:?}");
        }
    }

    #[test]
    fn a_revocation_by_another_process_ends_that_identity_alone() {
        let (_folder, state) = StateDir::temporary();
        let auth = Auth::new(Tokens::open(&state).unwrap(), false).unwrap();
        let other = Tokens::open(&state).unwrap();
        let [ada, bob] = ["ada", "bob"].map(|name| {
            let token = other.create(NewToken::new(name, Role::Look, TokenKind::General)).unwrap();
            auth.authenticate(&token, &HERE).unwrap()
        });
        other.revoke("ada").unwrap();
        auth.refresh().unwrap();
        assert!(ada.ended.is_cancelled() && !bob.ended.is_cancelled());
        assert_eq!(auth.identify(&ada.id, &HERE).err(), Some(Refusal::Revoked));
    }

    #[test]
    fn an_altered_or_unsigned_token_is_foreign() {
        let (_folder, state) = StateDir::temporary();
        let auth = Auth::new(Tokens::open(&state).unwrap(), false).unwrap();
        let look = auth.tokens().create(NewToken::new("ada", Role::Look, TokenKind::General)).unwrap();
        let admin = auth.tokens().local().unwrap().admin;
        let [look, admin] = [&look, &admin].map(|token| token.split('.').collect::<Vec<_>>());
        let unsigned = BASE64_URL_SAFE_NO_PAD.encode(r#"{"alg":"none"}"#);
        for parts in [[look[0], admin[1], look[2]], [&unsigned, admin[1], ""]] {
            assert_eq!(auth.authenticate(&parts.join("."), &HERE).err(), Some(Refusal::Foreign));
        }
    }
}
