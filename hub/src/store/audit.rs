//! `audit.db`: who called what, on which project, and how it ended.

use anyhow::Result;
use rusqlite::{Connection, Row, named_params, params};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Durability, Schema};
use crate::{settings::AuditSettings, state_dir::StateDir};

pub(super) const SCHEMA: Schema = Schema {
    file: "audit.db",
    migrations: &["
        CREATE TABLE calls (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            started_ms INTEGER NOT NULL,
            duration_ms REAL NOT NULL,
            caller TEXT NOT NULL,
            token_id TEXT NOT NULL,
            agent TEXT,
            local INTEGER NOT NULL,
            tool TEXT NOT NULL,
            task TEXT,
            target TEXT,
            project_id TEXT,
            project_name TEXT,
            outcome TEXT NOT NULL,
            message TEXT
        ) STRICT;
        CREATE INDEX calls_by_time ON calls (started_ms);
    "],
    loss: "the audit log",
    durability: Durability::Kill,
};

pub const MAX_QUERY_ROWS: u32 = 10_000;
const DAY_MS: i64 = 24 * 60 * 60 * 1000;

/// One finished tool call. Arguments and results are not kept, since they can hold secrets.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditEntry {
    /// Rises with each call, and is never used again.
    pub id: i64,
    /// Milliseconds since 1970.
    pub started_ms: i64,
    pub duration_ms: f64,
    /// The name of the caller's token.
    pub caller: String,
    pub token_id: String,
    /// What the agent called itself.
    pub agent: Option<String>,
    /// The caller was on the hub's own machine.
    pub local: bool,
    pub tool: String,
    pub task: Option<String>,
    pub target: Option<String>,
    pub project_id: Option<String>,
    pub project_name: Option<String>,
    /// `ok`, or an error code.
    pub outcome: String,
    /// The start of the error's message.
    pub message: Option<String>,
}

/// Every part that is given must match.
#[derive(Debug, Clone, Default)]
pub struct AuditQuery {
    /// At most [`MAX_QUERY_ROWS`].
    pub limit: u32,
    /// Only entries with a lower id, for paging.
    pub before: Option<i64>,
    pub since_ms: Option<i64>,
    pub caller: Option<String>,
    /// A tool or a task.
    pub tool: Option<String>,
    /// The ids or names of projects, any of which will do. Empty means all.
    pub projects: Vec<String>,
    pub only_failed: bool,
}

pub struct AuditStore(Connection);

impl AuditStore {
    pub fn open(state: &StateDir) -> Result<Self> {
        SCHEMA.open(state).map(Self)
    }

    /// Gives each entry its id.
    pub fn append(&mut self, entries: &mut [AuditEntry]) -> rusqlite::Result<()> {
        let transaction = self.0.transaction()?;
        let mut insert = transaction
            .prepare_cached("INSERT INTO calls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        for entry in entries {
            entry.id = insert.insert(params![
                entry.started_ms,
                entry.duration_ms,
                entry.caller,
                entry.token_id,
                entry.agent,
                entry.local,
                entry.tool,
                entry.task,
                entry.target,
                entry.project_id,
                entry.project_name,
                entry.outcome,
                entry.message,
            ])?;
        }
        drop(insert);
        transaction.commit()
    }

    pub fn prune(&self, keep: AuditSettings, now_ms: i64) -> rusqlite::Result<()> {
        let oldest_ms = now_ms - i64::from(keep.keep_days.get()) * DAY_MS;
        self.0.execute("DELETE FROM calls WHERE started_ms < ?", [oldest_ms])?;
        self.0.execute(
            "DELETE FROM calls WHERE id <= (SELECT max(id) FROM calls) - ?",
            [keep.keep_calls.get()],
        )?;
        Ok(())
    }

    /// Newest first.
    pub fn query(&self, query: &AuditQuery) -> rusqlite::Result<Vec<AuditEntry>> {
        let mut select = self.0.prepare_cached(
            "SELECT * FROM calls
             WHERE id < coalesce(:before, 1 << 62)
               AND (:since IS NULL OR started_ms >= :since)
               AND (:caller IS NULL OR caller = :caller)
               AND (:tool IS NULL OR :tool IN (tool, task))
               AND (:projects = '[]'
                    OR EXISTS (SELECT 1 FROM json_each(:projects) WHERE value IN (project_id, project_name)))
               AND NOT (:only_failed AND outcome = 'ok')
             ORDER BY id DESC LIMIT :limit",
        )?;
        let values = named_params! {
            ":before": query.before,
            ":since": query.since_ms,
            ":caller": query.caller,
            ":tool": query.tool,
            ":projects": serde_json::json!(query.projects).to_string(),
            ":only_failed": query.only_failed,
            ":limit": query.limit.min(MAX_QUERY_ROWS),
        };
        select.query_map(values, read_entry)?.collect()
    }
}

fn read_entry(row: &Row) -> rusqlite::Result<AuditEntry> {
    Ok(AuditEntry {
        id: row.get("id")?,
        started_ms: row.get("started_ms")?,
        duration_ms: row.get("duration_ms")?,
        caller: row.get("caller")?,
        token_id: row.get("token_id")?,
        agent: row.get("agent")?,
        local: row.get("local")?,
        tool: row.get("tool")?,
        task: row.get("task")?,
        target: row.get("target")?,
        project_id: row.get("project_id")?,
        project_name: row.get("project_name")?,
        outcome: row.get("outcome")?,
        message: row.get("message")?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_day(day: i64) -> AuditEntry {
        AuditEntry { started_ms: day * DAY_MS, outcome: "ok".into(), ..AuditEntry::default() }
    }

    fn ids(store: &AuditStore, query: AuditQuery) -> Vec<i64> {
        store.query(&AuditQuery { limit: u32::MAX, ..query }).unwrap().iter().map(|entry| entry.id).collect()
    }

    #[test]
    fn old_and_surplus_entries_go_and_their_ids_stay_used() {
        let (_folder, state) = StateDir::temporary();
        let mut store = AuditStore::open(&state).unwrap();
        store.append(&mut [1, 2, 3, 4, 5].map(on_day)).unwrap();
        let keep = |days: u32, calls: u32| AuditSettings {
            keep_days: days.try_into().unwrap(),
            keep_calls: calls.try_into().unwrap(),
        };
        store.prune(keep(3, 100), 5 * DAY_MS).unwrap();
        assert_eq!(ids(&store, AuditQuery::default()), [5, 4, 3, 2]);
        store.prune(keep(3, 2), 5 * DAY_MS).unwrap();
        assert_eq!(ids(&store, AuditQuery::default()), [5, 4]);
        store.prune(keep(3, 2), 9 * DAY_MS).unwrap();
        store.append(&mut [on_day(9)]).unwrap();
        assert_eq!(ids(&store, AuditQuery::default()), [6]);
    }

    #[test]
    fn each_filter_narrows_the_entries() {
        let (_folder, state) = StateDir::temporary();
        let mut store = AuditStore::open(&state).unwrap();
        let mut entries = [
            AuditEntry { caller: "o'hara".into(), project_id: Some("hud-1".into()), ..on_day(1) },
            AuditEntry { task: Some("echo".into()), project_name: Some("Shop".into()), ..on_day(2) },
            AuditEntry { tool: "ui_status".into(), outcome: "no_project".into(), ..on_day(3) },
        ];
        store.append(&mut entries).unwrap();
        let all = AuditQuery::default;
        assert_eq!(store.query(&AuditQuery { limit: 1, ..all() }).unwrap(), entries[2..]);
        assert_eq!(ids(&store, AuditQuery { before: Some(3), ..all() }), [2, 1]);
        assert_eq!(ids(&store, AuditQuery { since_ms: Some(2 * DAY_MS), ..all() }), [3, 2]);
        assert_eq!(ids(&store, AuditQuery { caller: Some("o'hara".into()), ..all() }), [1]);
        assert_eq!(ids(&store, AuditQuery { tool: Some("echo".into()), ..all() }), [2]);
        assert_eq!(
            ids(&store, AuditQuery { projects: vec!["hud-1".into(), "Shop".into()], ..all() }),
            [2, 1]
        );
        assert_eq!(ids(&store, AuditQuery { only_failed: true, ..all() }), [3]);
    }

    #[test]
    fn a_query_is_bounded() {
        let (_folder, state) = StateDir::temporary();
        let mut store = AuditStore::open(&state).unwrap();
        store.append(&mut vec![on_day(1); 10_001]).unwrap();
        assert_eq!(ids(&store, AuditQuery::default()).len(), 10_000);
    }
}
