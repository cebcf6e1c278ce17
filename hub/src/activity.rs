//! The stream of finished tool calls, which feeds the audit log, the metrics and the dashboard.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, SystemTime},
};

use tokio::sync::mpsc::{self, error::TrySendError};
use uihub_protocol::{Failure, Picture, ProjectInfo};

use crate::tools::Agent;

/// The audit log misses records once it is this far behind.
const BACKLOG: usize = 16_384;

#[derive(Debug, Clone)]
pub struct CallRecord {
    pub started: SystemTime,
    pub duration: Duration,
    pub agent: Agent,
    /// As the caller wrote it, cut to 64 bytes.
    pub tool: String,
    /// The task that it ran, if it ran one.
    pub task: Option<String>,
    /// The target that it named, if it named one.
    pub target: Option<String>,
    /// Absent where the call needed none, or failed before finding one.
    pub project: Option<Arc<ProjectInfo>>,
    pub failure: Option<Failure>,
    /// What the agent was shown.
    pub pictures: Vec<Picture>,
}

impl CallRecord {
    /// `ok`, or the error code.
    pub fn outcome(&self) -> &str {
        self.failure.as_ref().map_or("ok", |failure| failure.code.as_str())
    }
}

pub struct Activity {
    sender: mpsc::Sender<CallRecord>,
    records: Mutex<Option<mpsc::Receiver<CallRecord>>>,
    dropped: AtomicU64,
}

impl Default for Activity {
    fn default() -> Self {
        let (sender, records) = mpsc::channel(BACKLOG);
        Self { sender, records: Mutex::new(Some(records)), dropped: AtomicU64::new(0) }
    }
}

impl Activity {
    /// For the audit log, which passes them on to whoever else wants them.
    pub fn take_records(&self) -> mpsc::Receiver<CallRecord> {
        self.records
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .expect("the records have one reader")
    }

    /// How many records found the backlog full.
    pub fn dropped(&self) -> u64 {
        self.dropped.load(Ordering::Relaxed)
    }

    pub(crate) fn publish(&self, record: CallRecord) {
        if let Err(TrySendError::Full(_)) = self.sender.try_send(record) {
            let dropped = self.dropped.fetch_add(1, Ordering::Relaxed) + 1;
            // A warning for each would add to the load that causes it.
            if dropped.is_power_of_two() {
                tracing::warn!(dropped, "the audit log is {BACKLOG} calls behind, and misses further ones");
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::auth::{Identity, Role};

    #[test]
    fn a_call_is_not_logged_once_16_384_wait() {
        let record = CallRecord {
            started: SystemTime::UNIX_EPOCH,
            duration: Duration::ZERO,
            agent: Agent::new(Identity::with_role(Role::Act)),
            tool: "ui_status".into(),
            task: None,
            target: None,
            project: None,
            failure: None,
            pictures: Vec::new(),
        };
        let activity = Activity::default();
        (0..16_385).for_each(|_| activity.publish(record.clone()));
        assert_eq!((activity.take_records().len(), activity.dropped()), (16_384, 1));
    }
}
