//! The stream of finished tool calls, which feeds the audit log, the metrics and the dashboard.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, SystemTime},
};

use tokio::sync::mpsc;
use uihub_protocol::{Failure, Picture, ProjectInfo};

use crate::tools::Agent;

/// A subscriber that falls this far behind misses records.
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
    /// What the agent was shown. A subscriber that has no use for them should not hold records long.
    pub pictures: Vec<Picture>,
}

impl CallRecord {
    /// `ok`, or the error code.
    pub fn outcome(&self) -> &str {
        self.failure.as_ref().map_or("ok", |failure| failure.code.as_str())
    }
}

#[derive(Default)]
pub struct Activity {
    subscribers: Mutex<Vec<mpsc::Sender<Arc<CallRecord>>>>,
}

impl Activity {
    pub fn subscribe(&self) -> mpsc::Receiver<Arc<CallRecord>> {
        let (sender, receiver) = mpsc::channel(BACKLOG);
        self.subscribers.lock().unwrap_or_else(PoisonError::into_inner).push(sender);
        receiver
    }

    pub(crate) fn publish(&self, record: CallRecord) {
        let record = Arc::new(record);
        self.subscribers.lock().unwrap_or_else(PoisonError::into_inner).retain(|subscriber| match subscriber
            .try_send(record.clone())
        {
            Ok(()) => true,
            Err(mpsc::error::TrySendError::Full(_)) => {
                tracing::warn!("a call record was dropped, since its reader is {BACKLOG} records behind");
                true
            }
            Err(mpsc::error::TrySendError::Closed(_)) => false,
        });
    }
}
