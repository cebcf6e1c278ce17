//! The stream of finished tool calls, which feeds the call log, the metrics and the dashboard.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use parking_lot::Mutex;
use tokio::sync::mpsc::{self, error::TrySendError};
use uihub_protocol::Picture;

use crate::{
    CallLogEntry,
    running::{RunningCalls, Slot},
};

/// Limit: calls that wait to be logged. Further ones are not logged, and a metric counts them.
pub const BACKLOG: usize = 16_384;

pub struct CallRecord {
    pub entry: CallLogEntry,
    /// What the agent was shown.
    pub pictures: Vec<Picture>,
    /// Stands in for the entry until that is in the log.
    pub slot: Option<Slot>,
}

pub struct Activity {
    pub running: Arc<RunningCalls>,
    sender: mpsc::Sender<CallRecord>,
    records: Mutex<Option<mpsc::Receiver<CallRecord>>>,
    started: AtomicU64,
    dropped: AtomicU64,
}

impl Activity {
    pub fn new(running: Arc<RunningCalls>) -> Self {
        let (sender, records) = mpsc::channel(BACKLOG);
        let (started, dropped) = Default::default();
        Self { running, sender, records: Mutex::new(Some(records)), started, dropped }
    }

    /// For the call log, which passes them on to whoever else wants them.
    pub fn take_records(&self) -> mpsc::Receiver<CallRecord> {
        self.records.lock().take().expect("the records have one reader")
    }

    /// How many records found the backlog full.
    pub fn dropped(&self) -> u64 {
        self.dropped.load(Ordering::Relaxed)
    }

    pub fn next_serial(&self) -> i64 {
        self.started.fetch_add(1, Ordering::Relaxed) as i64
    }

    pub fn publish(&self, record: CallRecord) {
        if let Err(TrySendError::Full(_)) = self.sender.try_send(record) {
            let dropped = self.dropped.fetch_add(1, Ordering::Relaxed) + 1;
            // A warning for each would add to the load that causes it.
            if dropped.is_power_of_two() {
                tracing::warn!(dropped, "the call log is {BACKLOG} calls behind, and misses further ones");
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use uihub_state::StateDir;

    use super::*;

    #[test]
    fn a_call_is_not_logged_once_16_384_wait() {
        let (_folder, state) = StateDir::temporary().unwrap();
        let activity = Activity::new(RunningCalls::open(&state, |_| Ok(())).unwrap());
        let record = || CallRecord { entry: CallLogEntry::default(), pictures: Vec::new(), slot: None };
        (0..16_385).for_each(|_| activity.publish(record()));
        assert_eq!((activity.take_records().len(), activity.dropped()), (16_384, 1));
    }
}
