//! Writes finished calls to the audit log in batches, so that no call waits for the disk.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use anyhow::Result;
use tokio::{
    sync::{broadcast, mpsc},
    task::spawn_blocking,
    time::{interval, sleep},
};
use tokio_util::sync::CancellationToken;
use uihub_protocol::Picture;

pub use crate::store::audit::{AuditEntry, AuditQuery};
use crate::{
    activity::CallRecord,
    metrics::Metrics,
    settings::AuditSettings,
    state_dir::StateDir,
    store::{audit::AuditStore, now_ms, unix_ms},
    text::excerpt,
};

/// Lets a busy hub's next batch gather. The first call after a quiet spell is written at once.
const BATCH_PAUSE: Duration = Duration::from_millis(50);
const MAX_BATCH: usize = 8192;
const PRUNE_INTERVAL: Duration = Duration::from_secs(60);
/// For any text that a caller or an engine chose.
const MAX_FIELD_BYTES: usize = 256;
/// In batches.
const WATCHER_BACKLOG: usize = 64;

/// A call that is in the log, with the pictures that the log does not keep.
#[derive(Debug)]
pub struct LoggedCall {
    pub entry: AuditEntry,
    pub pictures: Vec<Picture>,
}

#[derive(Clone)]
pub struct Audit {
    state: StateDir,
    writer: Arc<Mutex<AuditStore>>,
    /// Opened by the first query.
    reader: Arc<Mutex<Option<AuditStore>>>,
    keep: AuditSettings,
    logged: broadcast::Sender<Arc<[LoggedCall]>>,
}

impl Audit {
    pub fn open(state: &StateDir, keep: AuditSettings) -> Result<Self> {
        let writer = Arc::new(Mutex::new(AuditStore::open(state)?));
        Ok(Self {
            state: state.clone(),
            writer,
            reader: Arc::default(),
            keep,
            logged: broadcast::Sender::new(WATCHER_BACKLOG),
        })
    }

    /// Newest first.
    pub async fn query(&self, query: AuditQuery) -> Result<Vec<AuditEntry>> {
        let (state, reader) = (self.state.clone(), self.reader.clone());
        let read = move || {
            let mut reader = reader.lock().unwrap_or_else(PoisonError::into_inner);
            let store = reader.take().map_or_else(|| AuditStore::open(&state), Ok)?;
            Ok(reader.insert(store).query(&query)?)
        };
        spawn_blocking(read).await?
    }

    /// Each batch of calls, oldest first, once it is in the log.
    pub fn subscribe(&self) -> broadcast::Receiver<Arc<[LoggedCall]>> {
        self.logged.subscribe()
    }

    /// Logs and counts calls until `closing`, and then those that still wait.
    pub async fn record(
        self,
        mut calls: mpsc::Receiver<CallRecord>,
        metrics: Arc<Metrics>,
        closing: CancellationToken,
    ) {
        let mut pruning = interval(PRUNE_INTERVAL);
        let mut batch = Vec::new();
        loop {
            tokio::select! {
                count = calls.recv_many(&mut batch, MAX_BATCH) => {
                    if count == 0 {
                        return;
                    }
                    self.write(std::mem::take(&mut batch), &metrics).await;
                    closing.run_until_cancelled(sleep(BATCH_PAUSE)).await;
                }
                _ = pruning.tick() => {
                    let keep = self.keep;
                    self.with_store(move |store| store.prune(keep, now_ms())).await;
                }
                () = closing.cancelled(), if !calls.is_closed() => calls.close(),
            }
        }
    }

    async fn write(&self, batch: Vec<CallRecord>, metrics: &Metrics) {
        batch.iter().for_each(|call| metrics.count_call(call));
        let mut entries: Vec<_> = batch.iter().map(entry_for).collect();
        let Some(entries) = self.with_store(move |store| store.append(&mut entries).map(|()| entries)).await
        else {
            return metrics.count_unlogged(batch.len());
        };
        if self.logged.receiver_count() > 0 {
            let with_pictures =
                |(entry, call): (_, CallRecord)| LoggedCall { entry, pictures: call.pictures };
            self.logged.send(entries.into_iter().zip(batch).map(with_pictures).collect()).ok();
        }
    }

    /// A full disk must not stop the hub, so a failure is only reported.
    async fn with_store<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut AuditStore) -> rusqlite::Result<T> + Send + 'static,
    ) -> Option<T> {
        let writer = self.writer.clone();
        let outcome =
            spawn_blocking(move || change(&mut writer.lock().unwrap_or_else(PoisonError::into_inner)));
        outcome.await.ok()?.inspect_err(|error| tracing::error!(%error, "cannot write the audit log")).ok()
    }
}

fn entry_for(call: &CallRecord) -> AuditEntry {
    let bounded = |text: &str| excerpt(text, MAX_FIELD_BYTES).into_owned();
    let caller = &call.agent.identity;
    AuditEntry {
        id: 0,
        started_ms: unix_ms(call.started),
        duration_ms: call.duration.as_micros() as f64 / 1000.0,
        caller: caller.name.to_string(),
        token_id: caller.id.to_string(),
        agent: call.agent.name.as_deref().map(bounded),
        local: caller.local,
        tool: bounded(&call.tool),
        task: call.task.as_deref().map(bounded),
        target: call.target.as_deref().map(bounded),
        project_id: call.project.as_ref().map(|project| project.id.to_string()),
        project_name: call.project.as_ref().map(|project| bounded(&project.name)),
        outcome: bounded(call.outcome()),
        message: call.failure.as_ref().map(|failure| bounded(&failure.message)),
    }
}
