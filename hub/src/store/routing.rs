//! What the router must remember across a restart: without selections a call could fall to another
//! project, and without request ids a task could run twice.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, params};
use uihub_protocol::ProjectId;

use super::{Durability, Schema, now_ms};
use crate::{
    router::{MAX_SELECTIONS_PER_TOKEN, Selection, SelectionKey},
    state_dir::StateDir,
};

pub const KEEP_SELECTIONS: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// A request id is forgotten once it is past either of these.
pub const KEEP_REQUESTS: Duration = Duration::from_secs(7 * 24 * 60 * 60);
pub const MAX_REQUESTS: i64 = 1_000_000;

pub(super) const SCHEMA: Schema = Schema {
    file: "routing.db",
    migrations: &["CREATE TABLE selections (
            token_id TEXT NOT NULL,
            agent TEXT NOT NULL,
            project TEXT NOT NULL,
            joined_by TEXT NOT NULL,
            made_ms INTEGER NOT NULL,
            UNIQUE (token_id, agent)
        ) STRICT;
        CREATE TABLE requests (
            number INTEGER PRIMARY KEY,
            job TEXT NOT NULL UNIQUE,
            fingerprint TEXT NOT NULL,
            project TEXT NOT NULL,
            made_ms INTEGER NOT NULL
        ) STRICT"],
    loss: "agents' project selections and the request ids that they have used",
    durability: Durability::Kill,
};

/// What a request id was first used for.
#[derive(Debug, PartialEq)]
pub struct Request {
    /// A digest of the task and its arguments.
    pub fingerprint: String,
    pub project: ProjectId,
}

pub struct RoutingStore(Mutex<Connection>);

impl RoutingStore {
    pub fn open(state: &StateDir) -> Result<Self> {
        let db = SCHEMA.open(state)?;
        db.execute_batch("PRAGMA cache_size = -512")?;
        Ok(Self(Mutex::new(db)))
    }

    /// Oldest first.
    pub fn selections(&self) -> Result<Vec<(SelectionKey, Selection)>> {
        let db = self.db();
        let mut query = db.prepare(
            "SELECT token_id, agent, project, joined_by FROM selections WHERE made_ms > ? ORDER BY rowid",
        )?;
        let rows = query.query_map([before(KEEP_SELECTIONS)], |row| {
            let text = |column| row.get::<_, String>(column);
            let key = SelectionKey { token_id: text(0)?.into(), agent: text(1)? };
            Ok((key, Selection { project: text(2)?.into(), joined_by: text(3)?.into() }))
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    pub fn select(&self, key: &SelectionKey, selection: &Selection) -> Result<()> {
        let db = self.db();
        db.execute(
            "INSERT OR REPLACE INTO selections VALUES (?, ?, ?, ?, ?)",
            params![&*key.token_id, key.agent, selection.project.as_str(), &*selection.joined_by, now_ms()],
        )?;
        db.execute(
            "DELETE FROM selections WHERE made_ms <= ? OR rowid IN
                (SELECT rowid FROM selections WHERE token_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            params![before(KEEP_SELECTIONS), &*key.token_id, MAX_SELECTIONS_PER_TOKEN as i64],
        )?;
        Ok(())
    }

    pub fn request(&self, job: &str) -> Result<Option<Request>> {
        let db = self.db();
        Ok(db
            .prepare_cached("SELECT fingerprint, project FROM requests WHERE job = ?")?
            .query_one([job], |row| {
                Ok(Request { fingerprint: row.get(0)?, project: row.get::<_, String>(1)?.into() })
            })
            .optional()?)
    }

    pub fn record_request(&self, job: &str, request: &Request) -> Result<()> {
        let db = self.db();
        db.prepare_cached("INSERT INTO requests VALUES (NULL, ?, ?, ?, ?)")?.execute(params![
            job,
            request.fingerprint,
            request.project.as_str(),
            now_ms()
        ])?;
        // Looking at the two oldest for each new one clears any backlog, at a fixed cost.
        db.prepare_cached(
            "DELETE FROM requests WHERE number IN (SELECT number FROM requests ORDER BY number LIMIT 2)
                AND (made_ms <= ? OR number <= ?)",
        )?
        .execute([before(KEEP_REQUESTS), db.last_insert_rowid() - MAX_REQUESTS])?;
        Ok(())
    }

    fn db(&self) -> MutexGuard<'_, Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn before(age: Duration) -> i64 {
    now_ms() - age.as_millis() as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn request_ids_go_once_they_are_too_old_or_too_many() {
        let (_folder, state) = StateDir::temporary();
        let store = RoutingStore::open(&state).unwrap();
        let plant = |number: i64, job: &str, made_ms: i64| {
            store
                .db()
                .execute("INSERT INTO requests VALUES (?, ?, 'f', 'p', ?)", params![number, job, made_ms])
                .unwrap();
        };
        plant(1, "old", before(KEEP_REQUESTS));
        plant(2, "recent", now_ms());
        plant(MAX_REQUESTS, "last", now_ms());

        let request = || Request { fingerprint: "f".into(), project: "p".into() };
        store.record_request("a", &request()).unwrap();
        assert_eq!(
            (store.request("old").unwrap(), store.request("recent").unwrap()),
            (None, Some(request()))
        );
        store.record_request("b", &request()).unwrap();
        assert_eq!(store.request("recent").unwrap(), None);
    }

    #[test]
    fn a_selection_is_restored_for_30_days() {
        let (_folder, state) = StateDir::temporary();
        let store = RoutingStore::open(&state).unwrap();
        let limit_ms = now_ms() - 30 * 86_400_000;
        for (agent, made_ms) in [("old", limit_ms - 1), ("recent", limit_ms + 60_000)] {
            let plant = "INSERT INTO selections VALUES ('t', ?, 'p', 'e', ?)";
            store.db().execute(plant, params![agent, made_ms]).unwrap();
        }
        let agents = store.selections().unwrap().into_iter().map(|(key, _)| key.agent);
        assert_eq!(Vec::from_iter(agents), ["recent"]);
    }
}
