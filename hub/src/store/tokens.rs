//! `hub.db`: the hub's identity, its signing secret and the tokens that it has issued.

use anyhow::{Context, Result};
use rusqlite::{Connection, OptionalExtension, Row, params, types::Type};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{Durability, Schema};
use crate::{auth::Role, state_dir::StateDir};

pub(super) const SCHEMA: Schema = Schema {
    file: "hub.db",
    migrations: &["
        CREATE TABLE hub (id TEXT NOT NULL, secret BLOB NOT NULL) STRICT;
        CREATE TABLE tokens (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            role TEXT NOT NULL,
            kind TEXT NOT NULL,
            projects TEXT NOT NULL,
            created_ms INTEGER NOT NULL,
            expires_ms INTEGER,
            revoked_ms INTEGER
        ) STRICT;
        CREATE UNIQUE INDEX unrevoked_names ON tokens (name) WHERE revoked_ms IS NULL;
    "],
    loss: "every token and invite",
    durability: Durability::PowerCut,
};

/// Where a token is meant to be used, which decides whether its bearer can count as local.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum TokenKind {
    /// Made for a program on the hub's own machine.
    Local,
    /// Made by `uihub token create`, for anywhere.
    General,
    /// Made for another machine.
    Invite,
}

/// What the hub knows about a token. It holds no secret.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TokenRecord {
    pub id: String,
    pub name: String,
    pub role: Role,
    pub kind: TokenKind,
    /// The ids or names of the projects that it is limited to. Empty means all.
    pub projects: Vec<String>,
    /// Milliseconds since 1970, like the other times.
    pub created_ms: i64,
    pub expires_ms: Option<i64>,
    pub revoked_ms: Option<i64>,
}

impl TokenRecord {
    pub fn is_valid_at(&self, now_ms: i64) -> bool {
        self.revoked_ms.is_none() && self.expires_ms.is_none_or(|end| now_ms < end)
    }
}

pub struct HubSecret {
    pub hub_id: String,
    pub key: [u8; 32],
}

/// Changes whenever any process has changed the tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Revision {
    others: i64,
    own: u64,
}

pub struct TokenStore(Connection);

impl TokenStore {
    pub fn open(state: &StateDir) -> Result<Self> {
        let db = SCHEMA.open(state)?;
        // A revocation must outlive a power cut.
        db.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")?;
        Ok(Self(db))
    }

    /// Runs `change` under the write lock, and keeps all of it or none.
    pub fn transaction<T, E>(&self, change: impl FnOnce(&Self) -> Result<T, E>) -> Result<T, E>
    where
        E: From<rusqlite::Error>,
    {
        let behavior = rusqlite::TransactionBehavior::Immediate;
        let transaction = rusqlite::Transaction::new_unchecked(&self.0, behavior)?;
        let outcome = change(self)?;
        transaction.commit()?;
        Ok(outcome)
    }

    /// The stored secret, which is `fresh` if there was none.
    pub fn secret_or(&self, fresh: &HubSecret) -> Result<HubSecret> {
        self.0.execute(
            "INSERT INTO hub SELECT ?, ? WHERE NOT EXISTS (SELECT 1 FROM hub)",
            params![fresh.hub_id, fresh.key],
        )?;
        let read = |row: &Row| Ok(HubSecret { hub_id: row.get(0)?, key: row.get(1)? });
        self.0.query_one("SELECT id, secret FROM hub", [], read).context("cannot read the hub's secret")
    }

    pub fn insert(&self, token: &TokenRecord) -> rusqlite::Result<()> {
        self.0.execute(
            "INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                token.id,
                token.name,
                json!(token.role).as_str(),
                json!(token.kind).as_str(),
                json!(token.projects).to_string(),
                token.created_ms,
                token.expires_ms,
                token.revoked_ms,
            ],
        )?;
        Ok(())
    }

    /// Says whether there was such a token.
    pub fn revoke(&self, name: &str, now_ms: i64) -> rusqlite::Result<bool> {
        let sql = "UPDATE tokens SET revoked_ms = ? WHERE name = ? AND revoked_ms IS NULL";
        Ok(self.0.execute(sql, params![now_ms, name])? > 0)
    }

    /// The token that holds this name, even if it has expired.
    pub fn unrevoked(&self, name: &str) -> rusqlite::Result<Option<TokenRecord>> {
        let sql = "SELECT * FROM tokens WHERE name = ? AND revoked_ms IS NULL";
        self.0.query_one(sql, [name], read_token).optional()
    }

    /// Oldest first.
    pub fn all(&self) -> rusqlite::Result<Vec<TokenRecord>> {
        self.0.prepare("SELECT * FROM tokens ORDER BY rowid")?.query_map([], read_token)?.collect()
    }

    pub fn revision(&self) -> rusqlite::Result<Revision> {
        let others = self.0.prepare_cached("PRAGMA data_version")?.query_one([], |row| row.get(0))?;
        Ok(Revision { others, own: self.0.total_changes() })
    }
}

fn read_token(row: &Row) -> rusqlite::Result<TokenRecord> {
    Ok(TokenRecord {
        id: row.get("id")?,
        name: row.get("name")?,
        role: read_word(row, "role")?,
        kind: read_word(row, "kind")?,
        projects: serde_json::from_str(&row.get::<_, String>("projects")?).map_err(unreadable)?,
        created_ms: row.get("created_ms")?,
        expires_ms: row.get("expires_ms")?,
        revoked_ms: row.get("revoked_ms")?,
    })
}

fn read_word<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    serde_json::from_value(Value::String(row.get(column)?)).map_err(unreadable)
}

fn unreadable(error: serde_json::Error) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(0, Type::Text, error.into())
}
