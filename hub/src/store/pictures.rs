//! `pictures.db`: what agents were shown, by the audit log's call ids.
//!
//! It holds what was on people's screens, so it is bounded, short-lived, and safe to delete while the
//! hub is stopped.

use std::{collections::BTreeMap, time::Duration};

use rusqlite::{Connection, OptionalExtension, Result, params};

use super::Schema;
use crate::{audit::LoggedCall, state_dir::StateDir};

pub(super) const SCHEMA: Schema = Schema {
    file: "pictures.db",
    migrations: &["
        CREATE TABLE pictures (
            call INTEGER NOT NULL,
            position INTEGER NOT NULL,
            started_ms INTEGER NOT NULL,
            size INTEGER NOT NULL,
            data BLOB NOT NULL
        ) STRICT;
        CREATE INDEX without_data ON pictures (call, position, started_ms, size);
    "],
    loss: "the pictures in the dashboard's activity",
};

/// Past any of these, the oldest go first.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    count: u32,
    age: Duration,
    bytes: i64,
    /// A larger picture is not kept at all, since it would push many others out.
    bytes_each: usize,
}

pub const LIMITS: Limits = Limits {
    count: 5000,
    age: Duration::from_secs(7 * 24 * 60 * 60),
    bytes: 256 << 20,
    bytes_each: 16 << 20,
};

/// For each call that has any, the positions of its pictures that are kept.
pub type Kept = BTreeMap<i64, Vec<u32>>;

pub struct PictureStore {
    db: Connection,
    limits: Limits,
}

impl PictureStore {
    pub fn open(state: &StateDir, limits: Limits) -> anyhow::Result<Self> {
        let db = SCHEMA.open(state)?;
        db.execute_batch(
            "PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 8388608;
             PRAGMA secure_delete = ON",
        )?;
        Ok(Self { db, limits })
    }

    /// Forgets the calls from this id on. A log that was started afresh gives their ids to others.
    pub fn forget_from(&self, call: i64) -> Result<()> {
        self.db.execute("DELETE FROM pictures WHERE call >= ?", [call]).map(drop)
    }

    /// Also clears out whatever is then past a limit.
    pub fn add(&mut self, calls: &[&LoggedCall], now_ms: i64) -> Result<()> {
        let Limits { count, age, bytes, bytes_each } = self.limits;
        let transaction = self.db.transaction()?;
        for LoggedCall { entry, pictures } in calls {
            for (position, picture) in
                (0u32..).zip(pictures).filter(|(_, picture)| picture.data.len() <= bytes_each)
            {
                let values = params![entry.id, position, entry.started_ms, &picture.data[..]];
                transaction.execute("INSERT INTO pictures VALUES (?1, ?2, ?3, length(?4), ?4)", values)?;
            }
        }
        transaction.execute(
            "DELETE FROM pictures WHERE rowid IN (
                SELECT rowid FROM (
                    SELECT rowid, started_ms, count(*) OVER newer AS count, sum(size) OVER newer AS bytes
                    FROM pictures WINDOW newer AS (ORDER BY call DESC, position DESC)
                ) WHERE started_ms < ? OR count > ? OR bytes > ?)",
            params![now_ms - age.as_millis() as i64, count, bytes],
        )?;
        transaction.commit()
    }

    pub fn kept(&self) -> Result<Kept> {
        let mut select =
            self.db.prepare_cached("SELECT call, position FROM pictures ORDER BY call, position")?;
        let mut kept = Kept::new();
        for row in select.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))? {
            let (call, position) = row?;
            kept.entry(call).or_default().push(position);
        }
        Ok(kept)
    }

    pub fn picture(&self, call: i64, position: u32) -> Result<Option<Vec<u8>>> {
        let select = "SELECT data FROM pictures WHERE call = ? AND position = ?";
        self.db.query_row(select, params![call, position], |row| row.get(0)).optional()
    }
}

#[cfg(test)]
mod tests {
    use uihub_protocol::Picture;

    use super::*;
    use crate::audit::AuditEntry;

    fn call(id: i64, started_ms: i64, pictures: &[&'static str]) -> LoggedCall {
        let pictures = pictures.iter().map(|&data| Picture::png(data)).collect();
        LoggedCall { entry: AuditEntry { id, started_ms, ..AuditEntry::default() }, pictures }
    }

    #[test]
    fn one_byte_too_many_pushes_out_the_oldest_picture() {
        let (_folder, state) = StateDir::temporary();
        let mut store = PictureStore::open(&state, Limits { bytes: 10, bytes_each: 4, ..LIMITS }).unwrap();
        store.add(&[&call(1, 0, &["1234", "1234"]), &call(2, 0, &["12345", "12"])], 0).unwrap();
        assert_eq!(store.kept().unwrap(), [(1, vec![0, 1]), (2, vec![1])].into());
        store.add(&[&call(3, 0, &["1"])], 0).unwrap();
        assert_eq!(store.kept().unwrap(), [(1, vec![1]), (2, vec![1]), (3, vec![0])].into());
        assert_eq!(store.picture(2, 1).unwrap().unwrap(), b"12");
    }

    #[test]
    fn pictures_past_the_age_or_the_count_go() {
        const WEEK_MS: i64 = 604_800_000;
        let (_folder, state) = StateDir::temporary();
        let mut store = PictureStore::open(&state, LIMITS).unwrap();
        store.add(&[&call(1, 0, &["old"]), &call(2, 1, &["new"])], WEEK_MS).unwrap();
        assert_eq!(store.kept().unwrap().len(), 2);
        store.add(&[], WEEK_MS + 1).unwrap();
        assert_eq!(store.kept().unwrap(), [(2, vec![0])].into());
        store.add(&[&call(3, 1, &["."; 5000])], 1).unwrap();
        assert_eq!(store.kept().unwrap(), [(3, (0..5000).collect())].into());
    }
}
