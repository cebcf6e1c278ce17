//! Writes finished calls to the call log in batches, so that no call waits for the disk.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    time::Duration,
};

use anyhow::Result;
use parking_lot::Mutex;
use tokio::{
    sync::{broadcast, mpsc, watch},
    task::spawn_blocking,
    time::{MissedTickBehavior, interval, sleep},
};
use tokio_util::sync::CancellationToken;
use uihub_protocol::Picture;
use uihub_state::{StateDir, time::now_ms};

use crate::{
    CallLogEntry, CallLogQuery, CallLogSettings,
    activity::{BACKLOG, CallRecord},
    retention::{DAY_MS, RetentionClock},
    running::RunningCalls,
    store::CallLogStore,
};

/// Lets a busy hub's next batch gather. The first call after a quiet spell is written at once.
const BATCH_PAUSE: Duration = Duration::from_millis(50);
const MAX_BATCH: usize = 8192;
const PRUNE_INTERVAL: Duration = Duration::from_secs(60);
const RETRY_PAUSE: Duration = Duration::from_secs(1);
/// In batches.
const WATCHER_BACKLOG: usize = 64;

/// A call that is in the log, with the pictures that the log does not keep.
#[derive(Debug)]
pub struct LoggedCall {
    pub entry: CallLogEntry,
    pub pictures: Vec<Picture>,
}

#[derive(Clone)]
pub struct CallLog {
    state: StateDir,
    writer: Arc<Mutex<CallLogStore>>,
    /// Opened by the first query.
    reader: Arc<Mutex<Option<CallLogStore>>>,
    pub running: Arc<RunningCalls>,
    pub keep: CallLogSettings,
    clock: watch::Sender<RetentionClock>,
    is_failing: Arc<AtomicBool>,
    unlogged: Arc<AtomicU64>,
    logged: broadcast::Sender<Arc<[LoggedCall]>>,
}

impl CallLog {
    /// First logs the calls that were running if the last hub was killed.
    pub fn open(state: &StateDir, keep: CallLogSettings) -> Result<Self> {
        let mut store = CallLogStore::open(state)?;
        Ok(Self {
            running: RunningCalls::open(state, |left| Ok(store.append_cut_short(left)?))?,
            clock: watch::Sender::new(store.read_clock(now_ms(), Duration::ZERO)?),
            state: state.clone(),
            writer: Arc::new(Mutex::new(store)),
            reader: Arc::default(),
            keep,
            is_failing: Arc::default(),
            unlogged: Arc::default(),
            logged: broadcast::Sender::new(WATCHER_BACKLOG),
        })
    }

    /// The time by which history ages.
    pub fn retention_now_ms(&self) -> i64 {
        self.clock.borrow().now_ms()
    }

    /// How many calls were lost while the log could not be written.
    pub fn unlogged(&self) -> u64 {
        self.unlogged.load(Ordering::Relaxed)
    }

    /// Newest first.
    pub async fn query(&self, query: CallLogQuery) -> Result<Vec<CallLogEntry>> {
        self.read(move |store| store.query(&query)).await
    }

    /// Reads on a connection of its own, so that a long search does not hold up the writing.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&CallLogStore) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (state, reader) = (self.state.clone(), self.reader.clone());
        let read = move || {
            let mut reader = reader.lock();
            let store = reader.take().map_or_else(|| CallLogStore::open(&state), Ok)?;
            Ok(work(reader.insert(store))?)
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
        count_call: impl Fn(&CallLogEntry),
        closing: CancellationToken,
    ) {
        let mut pruning = interval(PRUNE_INTERVAL);
        pruning.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let (mut batch, mut unwritten, mut ran) = (Vec::new(), Vec::new(), Duration::ZERO);
        loop {
            tokio::select! {
                biased;
                () = closing.cancelled(), if !calls.is_closed() => calls.close(),
                _ = pruning.tick() => self.prune(std::mem::replace(&mut ran, PRUNE_INTERVAL)).await,
                count = calls.recv_many(&mut batch, MAX_BATCH) => {
                    batch.iter().for_each(|call| count_call(&call.entry));
                    unwritten.append(&mut batch);
                    unwritten = self.write(unwritten).await;
                    if count == 0 {
                        return;
                    }
                    closing.run_until_cancelled(sleep(BATCH_PAUSE)).await;
                }
                () = sleep(RETRY_PAUSE), if !unwritten.is_empty() => unwritten = self.write(unwritten).await,
            }
        }
    }

    /// Returns the calls that have to be tried again, as on a full disk.
    async fn write(&self, mut calls: Vec<CallRecord>) -> Vec<CallRecord> {
        if calls.is_empty() {
            return calls;
        }
        let append = move |store: &mut CallLogStore| {
            (store.append(calls.iter_mut().map(|call| &mut call.entry)), calls)
        };
        let Some((appended, mut calls)) = self.with_store(append).await else { return Vec::new() };
        if self.report(appended.map_err(Into::into)) {
            if self.logged.receiver_count() > 0 {
                let logged = |CallRecord { entry, pictures, slot: _logged }| LoggedCall { entry, pictures };
                self.logged.send(calls.into_iter().map(logged).collect()).ok();
            }
            return Vec::new();
        }
        self.unlogged.fetch_add(calls.len().saturating_sub(BACKLOG) as u64, Ordering::Relaxed);
        calls.truncate(BACKLOG);
        calls.iter_mut().for_each(|call| call.pictures.clear());
        calls
    }

    async fn prune(&self, ran: Duration) {
        let call_log = self.clone();
        let prune = move |store: &mut CallLogStore| {
            let clock = store.read_clock(now_ms(), ran)?;
            let before = call_log.clock.send_replace(clock);
            if clock.is_behind() && (ran.is_zero() || !before.is_behind()) {
                let days = (clock.system_ms - clock.believed_ms) / DAY_MS;
                tracing::info!(
                    days,
                    "the clock has moved far ahead, so old calls and pictures go only gradually"
                );
            }
            call_log.running.wipe_free_slots()?;
            Ok(store.prune(call_log.keep, clock)?)
        };
        if let Some(pruned) = self.with_store(prune).await {
            self.report(pruned);
        }
    }

    /// A full disk must not stop the hub, nor fill its log. Says whether the write succeeded.
    fn report(&self, outcome: Result<()>) -> bool {
        match (&outcome, self.is_failing.swap(outcome.is_err(), Ordering::Relaxed)) {
            (Err(error), false) => {
                tracing::error!(%error, "cannot write the call log; calls wait to be logged")
            }
            (Ok(()), true) => tracing::info!("the call log can be written again"),
            _ => {}
        }
        outcome.is_ok()
    }

    async fn with_store<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut CallLogStore) -> T + Send + 'static,
    ) -> Option<T> {
        let writer = self.writer.clone();
        spawn_blocking(move || work(&mut writer.lock())).await.ok()
    }
}
