//! What the routes of a running hub share, and keeping its tokens in step with the state folder and its projects.

use std::{
    collections::{BTreeSet, HashSet},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use anyhow::Result;
use tokio::sync::broadcast;
use tokio_util::sync::CancellationToken;
use uihub_access::{Auth, REFRESH_INTERVAL, is_project_id};
use uihub_call_log::{CallLog, CallLogQuery};
use uihub_endpoints::{http::Connections, proof::ProofKey};
use uihub_protocol::{LOCAL_HUB_FILE, LocalHub, ProjectInfo};
use uihub_state::StateDir;
use uihub_tools::Hub;

use crate::{metrics::Metrics, stores::OpenedFiles, team::Team};

/// So many of the latest calls to projects of one name say which projects have had it.
const PAST_CALLS_READ: u32 = 10_000;

/// The parts of a running hub that routes share.
#[derive(Clone)]
pub struct Services {
    pub hub: Arc<Hub>,
    pub auth: Arc<Auth>,
    pub call_log: CallLog,
    pub metrics: Arc<Metrics>,
    pub state: StateDir,
    /// `http://127.0.0.1:PORT`.
    pub local_url: String,
    pub proof_key: ProofKey,
    /// Present if other machines can reach the hub.
    pub team: Option<Arc<Team>>,
    pub loopback: Connections,
    pub lan: Connections,
    /// Another hub wants the state folder. Only one that is willing to stop subscribes.
    pub asked_to_yield: broadcast::Sender<()>,
    pub shutdown: CancellationToken,
    pub opened: Arc<OpenedFiles>,
    /// `hub.json` holds a token that has been revoked.
    pub(crate) is_file_stale: Arc<AtomicBool>,
    /// The names in limits, after their tokens' ids, for which the call log has been read.
    pub(crate) looked_up: Arc<tokio::sync::Mutex<HashSet<(String, String)>>>,
}

impl Services {
    /// Takes in what other processes have done to the tokens.
    pub async fn follow_tokens(&self) -> Result<()> {
        let services = self.clone();
        let follow = move || {
            services.auth.refresh()?;
            // Replacing a revoked local token is how they are rotated.
            if services.is_file_stale.swap(false, Ordering::Relaxed) || services.auth.lacks_local_token() {
                services.publish().inspect_err(|_| services.is_file_stale.store(true, Ordering::Relaxed))?;
            }
            let projects = services.hub.switchboard.projects();
            let joined: Vec<_> =
                projects.iter().map(|project| (&*project.info, &*project.joined_by)).collect();
            services.auth.note_projects(&joined);
            anyhow::Ok(())
        };
        tokio::task::spawn_blocking(follow).await??;
        self.tie_names_to_past_projects().await;
        let auth = self.auth.clone();
        Ok(tokio::task::spawn_blocking(move || auth.save_use()).await??)
    }

    /// A project that is closed for the night keeps its name, if it has ever been called.
    pub(crate) async fn tie_names_to_past_projects(&self) {
        let mut looked_up = self.looked_up.lock().await;
        let unclaimed = self.auth.unclaimed_names().into_iter();
        let names: BTreeSet<String> =
            unclaimed.filter(|key| looked_up.insert(key.clone())).map(|(_, name)| name).collect();
        for name in names {
            let query = CallLogQuery {
                projects: vec![name.clone()],
                limit: PAST_CALLS_READ,
                ..CallLogQuery::default()
            };
            // A log that cannot be read leaves the name to the first that joins.
            let calls = self.call_log.query(query).await.unwrap_or_default();
            // Only lasting ids, since a page's ended with its tab.
            let ids: BTreeSet<String> =
                calls.into_iter().filter_map(|call| call.project_id).filter(|id| is_project_id(id)).collect();
            let past: Vec<_> = ids
                .into_iter()
                .map(|id| ProjectInfo { id: id.into(), name: name.clone(), ..ProjectInfo::default() })
                .collect();
            self.auth.note_projects(&past.iter().map(|project| (project, "")).collect::<Vec<_>>());
        }
    }

    pub(crate) async fn keep_following_tokens(self) {
        let mut was_failing = false;
        loop {
            tokio::time::sleep(REFRESH_INTERVAL).await;
            let outcome = self.follow_tokens().await;
            if let (Err(error), false) = (&outcome, was_failing) {
                tracing::error!("cannot keep up with the token store: {error:#}");
            }
            was_failing = outcome.is_err();
        }
    }

    /// Tells the programs on this machine how to reach the hub.
    pub(crate) fn publish(&self) -> Result<()> {
        let hub = LocalHub {
            hub_id: self.hub.info.id.clone(),
            url: self.local_url.clone(),
            pid: std::process::id(),
            executable: std::env::current_exe()?.to_string_lossy().into_owned(),
            version: self.hub.info.version.clone(),
            tokens: self.auth.tokens().local()?,
            proof_key: self.proof_key.to_string(),
        };
        self.auth.refresh()?;
        self.state.write_json(LOCAL_HUB_FILE, &hub)
    }
}
