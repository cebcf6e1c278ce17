use std::{sync::Arc, time::Duration};

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use uihub_access::Identity;
use uihub_call_log::{activity::Activity, running::RunningCalls};
use uihub_protocol::HubInfo;
use uihub_relay::{
    budget::Budget,
    router::{Project, Timing},
    routing_store::RoutingStore,
    switchboard::Switchboard,
    withheld::Withheld,
};
use uihub_state::StateDir;

use crate::{
    jobs::JobBoard,
    memory::{Memories, Memory},
};

const TICK: Duration = Duration::from_millis(250);

/// What every way in (MCP, the dashboard, the link) shares.
pub struct Hub {
    pub info: HubInfo,
    pub timing: Timing,
    pub switchboard: Arc<Switchboard>,
    pub activity: Arc<Activity>,
    pub budget: Budget,
    pub(crate) withheld: Withheld,
    pub(crate) jobs: JobBoard,
    memories: Memories,
    pub(crate) routing: RoutingStore,
    /// After a restart, engines have until then to come back before their projects count as gone.
    pub(crate) redial_until: Instant,
    pub shutdown: CancellationToken,
}

impl Hub {
    /// Starts the hub's clock, which runs until `shutdown`.
    pub fn start(
        info: HubInfo,
        state: &StateDir,
        running: Arc<RunningCalls>,
        shutdown: CancellationToken,
    ) -> anyhow::Result<Arc<Self>> {
        let timing = timing();
        let hub = Arc::new(Self {
            switchboard: Arc::new(Switchboard::new(info.clone(), timing)),
            activity: Arc::new(Activity::new(running)),
            budget: Budget::default(),
            withheld: Withheld::load(state),
            jobs: JobBoard::default(),
            memories: Memories::default(),
            routing: RoutingStore::open(state)?,
            redial_until: Instant::now()
                + if state.has_been_served() { timing.drop_grace } else { Duration::ZERO },
            info,
            timing,
            shutdown,
        });
        for (key, selection) in hub.routing.selections()? {
            hub.switchboard.route(|router, _| router.handle_select(key, selection));
        }
        tokio::spawn(hub.shutdown.clone().run_until_cancelled_owned(hub.clone().keep_time()));
        let (following, events) = (hub.clone(), hub.switchboard.subscribe());
        let follow = async move { following.withheld.follow(&following.switchboard, events).await };
        tokio::spawn(hub.shutdown.clone().run_until_cancelled_owned(follow));
        Ok(hub)
    }

    /// A hub for one command, which keeps no call log. Its state goes when the first of the pair is dropped.
    pub fn temporary() -> anyhow::Result<(tempfile::TempDir, Arc<Self>)> {
        let (folder, state) = StateDir::temporary()?;
        let running = RunningCalls::open(&state, |_| Ok(()))?;
        Ok((folder, Self::start(HubInfo::default(), &state, running, CancellationToken::new())?))
    }

    /// What tools keep of this kind between calls.
    pub fn memory<M: Memory + Default>(&self) -> Arc<M> {
        self.memories.get()
    }

    /// Whether the project's owner has paused access or switched it off, or had when it left. A member is kept from
    /// their own connected project only by a pause.
    pub fn is_withheld(&self, project: &str, from: &Identity) -> bool {
        let is_open_to_member = |now: Project| from.is_member_of(&now.joined_by) && !now.status.paused;
        self.withheld.contains(&self.switchboard, project)
            && !self.switchboard.project(project).is_some_and(is_open_to_member)
    }

    async fn keep_time(self: Arc<Self>) {
        loop {
            tokio::time::sleep(TICK).await;
            self.switchboard.route(|router, now| router.handle_tick(now));
            self.jobs.tick();
            self.memories.tick(&self.budget);
            self.budget.tick();
        }
    }
}

#[cfg(not(debug_assertions))]
fn timing() -> Timing {
    Timing::default()
}

/// Tests shorten the deadlines of a debug build through these variables, so as not to wait them out.
#[cfg(debug_assertions)]
fn timing() -> Timing {
    let read = |name: &str, default: Duration| {
        let millis = std::env::var(name).ok().and_then(|text| text.parse::<u32>().ok());
        millis.map_or(default, |millis| Duration::from_millis(millis.into()))
    };
    let default = Timing::default();
    Timing {
        ping_interval: read("UIHUB_PING_INTERVAL_MS", default.ping_interval),
        silence: read("UIHUB_SILENCE_MS", default.silence),
        reload_grace: read("UIHUB_RELOAD_GRACE_MS", default.reload_grace),
        drop_grace: read("UIHUB_DROP_GRACE_MS", default.drop_grace),
        start_within: read("UIHUB_START_WITHIN_MS", default.start_within),
        job_after: read("UIHUB_JOB_AFTER_MS", default.job_after),
    }
}
