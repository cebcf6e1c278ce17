//! Follows the call log, and keeps what it lacks: pictures, and each project's last call.

use std::{collections::HashMap, sync::Arc, time::Duration};

use anyhow::Result;
use parking_lot::{Mutex, RwLock};
use schemars::JsonSchema;
use serde::Serialize;
use tokio::{
    sync::broadcast::{self, error::RecvError},
    task::spawn_blocking,
    time::{MissedTickBehavior, interval},
};
use uihub_access::Identity;
use uihub_call_log::{CallLog, CallLogEntry, CallLogQuery, LoggedCall};
use uihub_protocol::ProjectId;
use uihub_tools::Hub;

use super::tools::is_browsing;
use crate::{
    Services,
    dashboard::picture_store::{Kept, LIMITS, PictureStore},
};

const PRUNE_INTERVAL: Duration = Duration::from_secs(10 * 60);

pub type Batch = Arc<[LoggedCall]>;

pub struct CallLogFollower {
    /// The hub's work goes on without it.
    store: Option<Mutex<PictureStore>>,
    call_log: CallLog,
    hub: Arc<Hub>,
    kept: RwLock<Arc<Kept>>,
    /// The first call of the batch whose pictures are being kept.
    unsettled: RwLock<Option<i64>>,
    last_calls: RwLock<HashMap<ProjectId, LastCall>>,
    followed: broadcast::Sender<Batch>,
}

#[derive(Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LastCall {
    started_ms: i64,
    /// Or the task, where it ran one.
    tool: String,
}

impl CallLogFollower {
    /// Runs until the hub stops.
    pub async fn start(services: &Services) -> Arc<Self> {
        let store = open_store(services).await;
        let store =
            store.inspect_err(|error| tracing::warn!("the dashboard will keep no pictures: {error:#}"));
        let follower = Arc::new(Self {
            store: store.ok().map(Mutex::new),
            call_log: services.call_log.clone(),
            hub: services.hub.clone(),
            kept: RwLock::default(),
            unsettled: RwLock::default(),
            last_calls: RwLock::default(),
            followed: broadcast::Sender::new(4),
        });
        let following = follower.clone().follow(services.call_log.subscribe());
        tokio::spawn(services.shutdown.clone().run_until_cancelled_owned(following));
        follower
    }

    /// Each batch of calls, once its pictures can be had.
    pub fn subscribe(&self) -> broadcast::Receiver<Batch> {
        self.followed.subscribe()
    }

    pub fn last_call(&self, project: &ProjectId) -> Option<LastCall> {
        self.last_calls.read().get(project).cloned()
    }

    /// `newest`, or else the last call before those whose pictures are still being kept.
    pub fn settled_up_to(&self, newest: i64) -> i64 {
        self.unsettled.read().map_or(newest, |first| newest.min(first - 1))
    }

    pub fn kept(&self) -> Arc<Kept> {
        self.kept.read().clone()
    }

    /// A call's pictures are for those who may see every project in them, while each owner allows them to look.
    pub fn may_show_pictures(&self, call: &CallLogEntry, to: &Identity) -> bool {
        call.projects().all(|(id, name)| to.may_see_named(id, name) && !self.hub.is_withheld(id, to))
    }

    pub async fn picture(self: &Arc<Self>, call: i64, position: u32) -> Result<Option<Vec<u8>>> {
        self.with_store(move |store| store.picture(call, position)).await
    }

    async fn follow(self: Arc<Self>, mut logged: broadcast::Receiver<Batch>) {
        let mut pruning = interval(PRUNE_INTERVAL);
        pruning.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let batch = tokio::select! {
                biased;
                _ = pruning.tick() => {
                    self.keep_pictures(Batch::default()).await;
                    continue;
                }
                batch = logged.recv() => match batch {
                    Ok(batch) => batch,
                    Err(RecvError::Lagged(_)) => continue,
                    Err(RecvError::Closed) => return,
                },
            };
            self.note_last_calls(&batch);
            if self.call_log.keep.keep_pictures && of_agents(&batch).any(|call| !call.pictures.is_empty()) {
                *self.unsettled.write() = batch.first().map(|call| call.entry.id);
                self.keep_pictures(batch.clone()).await;
                *self.unsettled.write() = None;
            }
            self.followed.send(batch).ok();
        }
    }

    async fn keep_pictures(self: &Arc<Self>, batch: Batch) {
        let now_ms = self.call_log.retention_now_ms();
        let add = move |store: &mut PictureStore| {
            store.add(&of_agents(&batch).collect::<Vec<_>>(), now_ms)?;
            Ok(store.kept())
        };
        match self.with_store(add).await {
            Ok(kept) => *self.kept.write() = Arc::new(kept),
            Err(error) => tracing::warn!("cannot keep pictures for the dashboard: {error:#}"),
        }
    }

    fn note_last_calls(&self, batch: &Batch) {
        let mut last_calls = self.last_calls.write();
        let known = last_calls.len();
        last_calls.extend(of_agents(batch).filter_map(|LoggedCall { entry, .. }| {
            let tool = entry.task.as_ref().unwrap_or(&entry.tool).clone();
            Some((entry.project_id.as_deref()?.into(), LastCall { started_ms: entry.started_ms, tool }))
        }));
        if last_calls.len() > known {
            last_calls.retain(|project, _| self.hub.switchboard.project(project.as_str()).is_some());
        }
    }

    async fn with_store<T: Default + Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut PictureStore) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let follower = self.clone();
        let outcome = spawn_blocking(move || match &follower.store {
            Some(store) => work(&mut store.lock()),
            None => Ok(T::default()),
        });
        outcome.await?
    }
}

async fn open_store(services: &Services) -> Result<PictureStore> {
    let newest = services.call_log.query(CallLogQuery { limit: 1, ..CallLogQuery::default() }).await?;
    let last_kept = newest.first().filter(|_| services.call_log.keep.keep_pictures);
    PictureStore::open(&services.state, LIMITS, last_kept.map_or(0, |entry| entry.id + 1))
}

fn of_agents(batch: &Batch) -> impl Iterator<Item = &LoggedCall> {
    batch.iter().filter(|call| !is_browsing(&call.entry))
}
