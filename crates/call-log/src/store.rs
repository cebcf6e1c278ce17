//! `audit.db`: who called what, on which project, and how it ended.

use std::{borrow::Cow, time::Duration};

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, Row, Transaction, named_params, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_protocol::ErrorCode;
use uihub_state::{
    StateDir,
    database::{Durability, Schema},
};

use crate::{
    CallLogSettings,
    retention::{DAY_MS, RetentionClock},
    search::Words,
};

pub const SCHEMA: Schema = Schema {
    file: "audit.db",
    migrations: &[
        "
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
    ",
        WITHOUT_CALLERS_TEXT,
    ],
    loss: "the call log",
    durability: Durability::Kill,
};

/// The first schema kept error messages, and tasks and targets as they were typed. Those stay that
/// an engine is known to have accepted. It did not say which other project a comparison showed.
const WITHOUT_CALLERS_TEXT: &str = "
    ALTER TABLE calls DROP COLUMN message;
    ALTER TABLE calls ADD COLUMN serial INTEGER NOT NULL DEFAULT -1;
    ALTER TABLE calls ADD COLUMN other_projects TEXT;
    UPDATE calls SET task = NULL WHERE tool NOT IN ('run_task', 'job') OR task NOT IN
        (SELECT task FROM calls WHERE tool IN ('run_task', 'job') AND task IS NOT NULL
            AND project_id IS NOT NULL AND outcome IN ('ok', 'task_failed'));
    UPDATE calls SET target = NULL WHERE target NOT IN
        (SELECT target FROM calls WHERE outcome = 'ok' AND target IS NOT NULL AND tool IN
            ('ui_inspect', 'ui_screenshot', 'ui_explain', 'ui_audit', 'ui_compare', 'ui_interact'));
    UPDATE calls SET other_projects = '[[\"\", \"\"]]' WHERE tool = 'ui_compare';
    CREATE TABLE upkeep (believed_ms INTEGER, system_ms INTEGER, holds_erased_text INTEGER NOT NULL) STRICT;
    INSERT INTO upkeep SELECT newest, newest, EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'calls')
        FROM (SELECT (SELECT started_ms FROM calls ORDER BY id DESC LIMIT 1) AS newest);
";

/// Limit: the calls in one query of the log. `uihub call-log` refuses a larger `--limit`, and `--before` gives the
/// rest.
pub const MAX_QUERY_ROWS: u32 = 10_000;
pub const OK: &str = "ok";
/// The outcome of a call whose task goes on as a job, until that ends.
pub const RUNNING: &str = "running";
/// The `tool` of the entry of a job that has outlasted its call.
pub const JOB: &str = "job";

/// One finished tool call. Arguments, results and error messages are not kept, since they can hold secrets.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CallLogEntry {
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
    /// `ok`, an error code, or `running` while its task goes on as a job.
    pub outcome: Cow<'static, str>,
    /// What the error code means.
    pub message: Option<Cow<'static, str>>,
    /// With `started_ms`, it tells the call from every other. A job shares both with its call.
    #[serde(skip)]
    pub serial: i64,
    /// The id and name of each further project that its reply showed. An unknown one has empty texts.
    #[serde(skip)]
    pub other_projects: Vec<(String, String)>,
}

impl CallLogEntry {
    pub fn is_job(&self) -> bool {
        self.tool == JOB && self.project_id.is_some()
    }

    /// The id and name of each project that its reply showed.
    pub fn projects(&self) -> impl Iterator<Item = (&str, &str)> {
        let first = self.project_id.as_deref().zip(self.project_name.as_deref());
        first.into_iter().chain(self.other_projects.iter().map(|(id, name)| (id.as_str(), name.as_str())))
    }
}

/// Every part that is given must match.
#[derive(Debug, Clone, Default)]
pub struct CallLogQuery {
    /// At most [`MAX_QUERY_ROWS`].
    pub limit: u32,
    /// Only entries with a lower id, for paging.
    pub before: Option<i64>,
    /// Only entries with a higher id.
    pub after: Option<i64>,
    /// Only entries with one of these ids.
    pub ids: Option<Vec<i64>>,
    pub since_ms: Option<i64>,
    pub caller: Option<String>,
    /// A caller, or what an agent called itself.
    pub agent: Option<String>,
    /// Words, each of which must be in the caller, agent, tool, task, target, project's name or outcome.
    pub search: String,
    /// Leaves out one agent's calls of these tools.
    pub without: Option<(&'static str, &'static [&'static str])>,
    /// A tool or a task.
    pub tool: Option<String>,
    /// The ids or names of projects, any of which will do. Empty means all.
    pub projects: Vec<String>,
    pub only_failed: bool,
}

/// Who has called about which project.
#[derive(Debug, PartialEq)]
pub struct Participants {
    pub caller: String,
    pub agent: Option<String>,
    pub project_id: Option<String>,
    pub project_name: Option<String>,
}

pub struct CallLogStore(Connection);

impl CallLogStore {
    pub fn open(state: &StateDir) -> Result<Self> {
        let store = Self(SCHEMA.open(state)?);
        if let Err(error) = store.overwrite_erased_text() {
            tracing::warn!(%error, "the call log's file still holds erased text; the next start tries again");
        }
        Ok(store)
    }

    /// SQLite leaves what was deleted in the file's free space.
    fn overwrite_erased_text(&self) -> rusqlite::Result<()> {
        if self.0.query_one("SELECT holds_erased_text FROM upkeep", [], |row| row.get(0))? {
            self.0.execute_batch("VACUUM; UPDATE upkeep SET holds_erased_text = 0")?;
            self.0.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?;
        }
        Ok(())
    }

    /// Gives each entry its id.
    pub fn append<'a>(
        &mut self,
        entries: impl IntoIterator<Item = &'a mut CallLogEntry>,
    ) -> rusqlite::Result<()> {
        let transaction = self.0.transaction()?;
        insert(&transaction, entries)?;
        transaction.commit()
    }

    /// Adds those of a killed hub's calls that it had not logged.
    pub fn append_cut_short(&mut self, calls: Vec<CallLogEntry>) -> rusqlite::Result<()> {
        let transaction = self.0.transaction()?;
        for mut call in calls {
            let mut logged = transaction
                .prepare_cached("SELECT 1 FROM calls WHERE started_ms = ? AND serial = ? AND tool = ?")?;
            if !logged.exists(params![call.started_ms, call.serial, call.tool])? {
                call.outcome = ErrorCode::OUTCOME_UNKNOWN.to_string().into();
                insert(&transaction, [&mut call])?;
            }
        }
        transaction.commit()
    }

    /// The time by which history ages, after the hub has run for `ran` since it last asked.
    pub fn read_clock(&self, system_ms: i64, ran: Duration) -> rusqlite::Result<RetentionClock> {
        let stored = "SELECT believed_ms, system_ms FROM upkeep WHERE system_ms IS NOT NULL";
        let read = |row: &Row| Ok(RetentionClock { believed_ms: row.get(0)?, system_ms: row.get(1)? });
        let last = self.0.query_one(stored, [], read).optional()?;
        Ok(last.unwrap_or(RetentionClock::at(system_ms)).read(system_ms, ran))
    }

    pub fn prune(&self, keep: CallLogSettings, clock: RetentionClock) -> rusqlite::Result<()> {
        let RetentionClock { believed_ms, system_ms } = clock;
        self.0.execute("UPDATE upkeep SET believed_ms = ?, system_ms = ?", [believed_ms, system_ms])?;
        // An entry that follows a recent one is recent too, whatever the clock said when it was made.
        self.0.execute(
            "DELETE FROM calls WHERE started_ms < ?1 AND id < coalesce(
                (SELECT id FROM calls WHERE +started_ms BETWEEN ?1 AND ?2 ORDER BY id LIMIT 1), 1 << 62)",
            [clock.now_ms() - i64::from(keep.keep_days.get()) * DAY_MS, believed_ms.max(system_ms)],
        )?;
        self.0.execute(
            "DELETE FROM calls WHERE id <= (SELECT max(id) FROM calls) - ?",
            [keep.keep_calls.get()],
        )?;
        Ok(())
    }

    /// Newest first.
    pub fn query(&self, query: &CallLogQuery) -> rusqlite::Result<Vec<CallLogEntry>> {
        self.query_where(query, |_| true)
    }

    /// The limit counts only the entries that `is_wanted`.
    pub fn query_where(
        &self,
        query: &CallLogQuery,
        is_wanted: impl Fn(&CallLogEntry) -> bool,
    ) -> rusqlite::Result<Vec<CallLogEntry>> {
        let mut select = self.0.prepare_cached(
            "SELECT id, concat_ws(' ', caller, agent, tool, task, target, project_name, outcome) FROM calls
             WHERE id < coalesce(:before, 1 << 62) AND id > coalesce(:after, 0)
               AND (:ids IS NULL OR id IN (SELECT value FROM json_each(:ids)))
               AND (:since IS NULL OR started_ms >= :since)
               AND (:caller IS NULL OR caller = :caller)
               AND (:agent IS NULL OR :agent IN (caller, agent))
               AND (:tool IS NULL OR :tool IN (tool, task))
               AND (:projects = '[]'
                    OR project_id IN (SELECT value FROM json_each(:projects))
                    OR project_name IN (SELECT value FROM json_each(:projects)))
               AND NOT (:only_failed AND outcome IN ('ok', 'running'))
               AND NOT (agent IS :without_agent AND tool IN (SELECT value FROM json_each(:without_tools)))
             ORDER BY id DESC",
        )?;
        let (without_agent, without_tools) = query.without.unzip();
        let mut rows = select.query(named_params! {
            ":before": query.before,
            ":after": query.after,
            ":ids": query.ids.as_ref().map(|ids| serde_json::json!(ids).to_string()),
            ":since": query.since_ms,
            ":caller": query.caller,
            ":agent": query.agent,
            ":tool": query.tool,
            ":projects": serde_json::json!(query.projects).to_string(),
            ":only_failed": query.only_failed,
            ":without_agent": without_agent,
            ":without_tools": serde_json::json!(without_tools.unwrap_or_default()).to_string(),
        })?;
        // Most rows of a search fail on their words, so only the others are read whole.
        let mut whole = self.0.prepare_cached("SELECT * FROM calls WHERE id = ?")?;
        let (words, mut found) = (Words::of(&query.search), Vec::new());
        while found.len() < query.limit.min(MAX_QUERY_ROWS) as usize
            && let Some(row) = rows.next()?
        {
            if words.is_empty() || words.are_all_in(row.get_ref(1)?.as_str()?) {
                found.extend(Some(whole.query_one([row.get::<_, i64>(0)?], read_entry)?).filter(&is_wanted));
            }
        }
        Ok(found)
    }

    /// The id of the latest entry, or 0.
    pub fn newest_id(&self) -> rusqlite::Result<i64> {
        self.0.query_one("SELECT coalesce(max(id), 0) FROM calls", [], |row| row.get(0))
    }

    /// Each combination once, the latest first, and at most [`MAX_QUERY_ROWS`].
    pub fn participants(&self) -> rusqlite::Result<Vec<Participants>> {
        let mut select = self.0.prepare_cached(
            "SELECT DISTINCT caller, agent, project_id, project_name FROM calls ORDER BY id DESC LIMIT ?",
        )?;
        let read = |row: &Row| {
            let (caller, agent, project_id, project_name) = row.try_into()?;
            Ok(Participants { caller, agent, project_id, project_name })
        };
        select.query_map([MAX_QUERY_ROWS], read)?.collect()
    }
}

fn insert<'a>(
    transaction: &Transaction,
    entries: impl IntoIterator<Item = &'a mut CallLogEntry>,
) -> rusqlite::Result<()> {
    let mut insert = transaction
        .prepare_cached("INSERT INTO calls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for entry in entries {
        if entry.is_job() {
            let end_call = "UPDATE calls SET outcome = ? WHERE started_ms = ? AND serial = ?";
            transaction.execute(end_call, params![entry.outcome, entry.started_ms, entry.serial])?;
        }
        let others = Some(&entry.other_projects).filter(|others| !others.is_empty());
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
            entry.serial,
            others.map(|others| serde_json::json!(others).to_string()),
        ])?;
    }
    Ok(())
}

fn read_entry(row: &Row) -> rusqlite::Result<CallLogEntry> {
    let outcome: String = row.get("outcome")?;
    let others: Option<String> = row.get("other_projects")?;
    let unknown_project = |_| vec![Default::default()];
    Ok(CallLogEntry {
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
        message: ErrorCode::from(outcome.clone()).defined().map(|(_, meaning)| meaning.into()),
        outcome: outcome.into(),
        serial: row.get("serial")?,
        other_projects: others
            .map_or(Vec::new(), |json| serde_json::from_str(&json).unwrap_or_else(unknown_project)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_day(day: i64) -> CallLogEntry {
        CallLogEntry { started_ms: day * DAY_MS, outcome: "ok".into(), ..CallLogEntry::default() }
    }

    fn ids(store: &CallLogStore, query: CallLogQuery) -> Vec<i64> {
        store
            .query(&CallLogQuery { limit: u32::MAX, ..query })
            .unwrap()
            .iter()
            .map(|entry| entry.id)
            .collect()
    }

    #[test]
    fn old_and_surplus_entries_go_and_their_ids_stay_used() {
        let (_folder, state) = StateDir::temporary().unwrap();
        let mut store = CallLogStore::open(&state).unwrap();
        store.append(&mut [1, 2, 3, 4, 5].map(on_day)).unwrap();
        let keep = |days: u32, calls: u32| CallLogSettings {
            keep_days: days.try_into().unwrap(),
            keep_calls: calls.try_into().unwrap(),
            ..CallLogSettings::default()
        };
        store.prune(keep(3, 100), RetentionClock::at(5 * DAY_MS)).unwrap();
        assert_eq!(ids(&store, CallLogQuery::default()), [5, 4, 3, 2]);
        store.prune(keep(3, 2), RetentionClock::at(5 * DAY_MS)).unwrap();
        assert_eq!(ids(&store, CallLogQuery::default()), [5, 4]);
        store.prune(keep(3, 2), RetentionClock::at(9 * DAY_MS)).unwrap();
        store.append(&mut [on_day(9)]).unwrap();
        assert_eq!(ids(&store, CallLogQuery::default()), [6]);
    }

    #[test]
    fn an_entry_that_was_made_while_the_clock_was_behind_stays_as_long_as_those_before_it() {
        let (_folder, state) = StateDir::temporary().unwrap();
        let mut store = CallLogStore::open(&state).unwrap();
        store.append(&mut [900, 1000, 0, 1001].map(on_day)).unwrap();
        store.prune(CallLogSettings::default(), RetentionClock::at(1001 * DAY_MS)).unwrap();
        assert_eq!(ids(&store, CallLogQuery::default()), [4, 3, 2]);
    }

    #[test]
    fn each_filter_narrows_the_entries() {
        let (_folder, state) = StateDir::temporary().unwrap();
        let mut store = CallLogStore::open(&state).unwrap();
        let mut entries = [
            CallLogEntry { caller: "o'hara".into(), project_id: Some("hud-1".into()), ..on_day(1) },
            CallLogEntry { task: Some("echo".into()), project_name: Some("Shop".into()), ..on_day(2) },
            CallLogEntry {
                tool: "ui_status".into(),
                outcome: "no_project".into(),
                message: Some("No project is connected.".into()),
                ..on_day(3)
            },
        ];
        store.append(&mut entries).unwrap();
        let all = CallLogQuery::default;
        assert_eq!(store.query(&CallLogQuery { limit: 1, ..all() }).unwrap(), entries[2..]);
        assert_eq!(ids(&store, CallLogQuery { before: Some(3), ..all() }), [2, 1]);
        assert_eq!(ids(&store, CallLogQuery { since_ms: Some(2 * DAY_MS), ..all() }), [3, 2]);
        assert_eq!(ids(&store, CallLogQuery { caller: Some("o'hara".into()), ..all() }), [1]);
        assert_eq!(ids(&store, CallLogQuery { tool: Some("echo".into()), ..all() }), [2]);
        assert_eq!(
            ids(&store, CallLogQuery { projects: vec!["hud-1".into(), "Shop".into()], ..all() }),
            [2, 1]
        );
        assert_eq!(ids(&store, CallLogQuery { after: Some(1), ..all() }), [3, 2]);
        assert_eq!(ids(&store, CallLogQuery { agent: Some("o'hara".into()), ..all() }), [1]);
        assert_eq!(ids(&store, CallLogQuery { search: "ECHO shöp".into(), ..all() }), [2]);
        assert_eq!(ids(&store, CallLogQuery { only_failed: true, ..all() }), [3]);
    }

    #[test]
    fn a_query_is_bounded() {
        let (_folder, state) = StateDir::temporary().unwrap();
        let mut store = CallLogStore::open(&state).unwrap();
        store.append(&mut vec![on_day(1); 10_001]).unwrap();
        assert_eq!(ids(&store, CallLogQuery::default()).len(), 10_000);
    }
}
