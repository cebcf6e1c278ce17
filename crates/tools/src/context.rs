use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use uihub_access::{Identity, Role};
use uihub_protocol::{
    Answer, Caller, Effect, ErrorCode, Failure, ProjectInfo, RawJson,
    method::{Method, RunTask},
};
use uihub_relay::{
    budget::Account,
    router::{CallRequest, Project},
    routing_store::RoutingStore,
    switchboard::ProgressSink,
};

use crate::{
    Agent, Hub, InProcess,
    agent::actors::Actors,
    holds::{self, Holds},
    jobs::Owner,
    record::Record,
    unsupported,
};

/// Limit: a task's time, with any wait for a reload. It ends with `timeout`.
const TASK_TIMEOUT: Duration = Duration::from_secs(30 * 60);
/// Limit: any other call's time. It ends with `timeout`.
const METHOD_TIMEOUT: Duration = Duration::from_secs(5 * 60);

/// One tool call's way to the hub and its engines. Clones belong to the same call.
#[derive(Clone)]
pub struct Context(Arc<Call>);

struct Call {
    hub: Arc<Hub>,
    agent: Agent,
    account: Arc<Account>,
    project_argument: Option<String>,
    progress: Option<ProgressSink>,
    record: Record,
    /// It is the flow that holds its project.
    is_holder: AtomicBool,
    /// It does not act, whatever its role allows.
    is_onlooker: AtomicBool,
}

impl Context {
    pub(super) fn new(
        hub: Arc<Hub>,
        agent: Agent,
        tool: &str,
        project: Option<String>,
        progress: Option<ProgressSink>,
    ) -> Self {
        Self(Arc::new(Call {
            account: hub.budget.account(agent.identity.id.clone()),
            record: Record::new(hub.activity.clone(), &agent, tool),
            hub,
            agent,
            project_argument: project,
            progress,
            is_holder: AtomicBool::new(false),
            is_onlooker: AtomicBool::new(false),
        }))
    }

    /// Just after a restart, waits for the project that the call means, as it would through a reload.
    pub(super) async fn wait_for_redial(&self) {
        let absent = [ErrorCode::NO_PROJECT, ErrorCode::UNKNOWN_PROJECT, ErrorCode::PROJECT_GONE];
        let Call { hub, agent, project_argument, .. } = &*self.0;
        let mut events = hub.switchboard.subscribe();
        let is_absent =
            || agent.resolve(hub, project_argument.as_deref()).is_err_and(|why| absent.contains(&why.code));
        while is_absent() && tokio::time::timeout_at(hub.redial_until, events.recv()).await.is_ok() {}
    }

    pub fn hub(&self) -> &Hub {
        &self.0.hub
    }

    pub fn agent(&self) -> &Agent {
        &self.0.agent
    }

    pub fn account(&self) -> &Arc<Account> {
        &self.0.account
    }

    pub fn identity(&self) -> &Identity {
        &self.0.agent.identity
    }

    /// The project that this call is about.
    pub fn project(&self) -> Result<Project, Failure> {
        self.resolve(self.0.project_argument.as_deref())
    }

    /// A project that the caller may see, by id or name.
    pub fn project_named(&self, wanted: &str) -> Result<Project, Failure> {
        self.resolve(Some(wanted))
    }

    /// As [`Self::project`], but the call is not filed under it.
    pub(super) fn peek_project(&self) -> Result<Project, Failure> {
        self.agent().resolve(self.hub(), self.0.project_argument.as_deref())
    }

    pub(super) fn names_project(&self) -> bool {
        self.0.project_argument.is_some()
    }

    fn resolve(&self, argument: Option<&str>) -> Result<Project, Failure> {
        let project = self.agent().resolve(self.hub(), argument)?;
        self.record().note_project(&project.info);
        Ok(project)
    }

    /// What the call log is told of this call.
    pub fn record(&self) -> &Record {
        &self.0.record
    }

    /// From now on, the hold on its project is this call's own.
    pub(crate) fn note_hold(&self) {
        self.0.is_holder.store(true, Ordering::Relaxed);
    }

    /// From now on, engines are told that this caller may not act, so that looking moves nothing.
    pub(crate) fn note_onlooker(&self) {
        self.0.is_onlooker.store(true, Ordering::Relaxed);
    }

    pub fn job_owner(&self) -> Owner<'_> {
        Owner(self.identity(), &self.record().projects)
    }

    /// Admits the caller to something that was kept of these projects, while their owners still allow it.
    pub fn admit_to(&self, projects: &[Arc<ProjectInfo>]) -> Result<(), Failure> {
        projects.iter().for_each(|project| self.record().note_project(project));
        if projects.iter().any(|project| self.hub().is_withheld(project.id.as_str(), self.identity())) {
            let message = "the project's owner has paused access. Ask them to resume it.";
            return Err(Failure::new(ErrorCode::CONSENT_DENIED, message));
        }
        Ok(())
    }

    /// Fails with `forbidden` unless the caller's role allows the effect. `what` names the attempt.
    pub fn require(&self, effect: Effect, what: &str) -> Result<(), Failure> {
        let Identity { name, role, .. } = self.identity();
        if role.allows(effect) {
            return Ok(());
        }
        let needed = if effect == Effect::Act { "act" } else { "look" };
        Err(Failure::new(
            ErrorCode::FORBIDDEN,
            format!(
                "{what} needs the role {needed}, but the token \"{name}\" has {role}; ask the hub's admin for another"
            ),
        ))
    }

    /// Asks an engine, waiting through any reload.
    pub async fn call<M: Method + 'static>(
        &self,
        project: &Project,
        request: &M,
        effect: Effect,
    ) -> Result<Answer<M::Reply>, Failure>
    where
        M::Reply: Send + 'static,
    {
        if !project.can(M::NAME) {
            return Err(unsupported::refusal(&project.info, M::NAME));
        }
        self.require(effect, "this call")?;
        if let Some(answer) = self.hub().memory::<InProcess>().answer(&project.info.id, request) {
            let late = || {
                Failure::new(ErrorCode::TIMEOUT, format!("the view took over {} s", METHOD_TIMEOUT.as_secs()))
            };
            return tokio::time::timeout(METHOD_TIMEOUT, answer).await.map_err(|_| late())?;
        }
        let answer = self.send(project, request, effect, METHOD_TIMEOUT).await?;
        let Answer { value: parsed, pictures } = self.parse(answer).await?;
        let value = parsed.map_err(|error| {
            let message = format!(
                "the engine's answer to {} is malformed ({error}); update its uihub package",
                M::NAME
            );
            Failure::new(ErrorCode::PROTOCOL_ERROR, message)
        })?;
        Ok(Answer { value, pictures })
    }

    /// Runs a task, and leaves its result unparsed.
    pub async fn run_task(
        &self,
        project: &Project,
        task: &RunTask,
        effect: Effect,
    ) -> Result<Answer<RawJson>, Failure> {
        self.require(effect, &task.name)?;
        self.send(project, task, effect, TASK_TIMEOUT).await
    }

    /// Reads or writes what the router keeps across restarts.
    pub(super) async fn with_routing_store<T: Send + 'static>(
        &self,
        work: impl FnOnce(&RoutingStore) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        let hub = self.0.hub.clone();
        Self::compute(move || work(&hub.routing)).await?.map_err(|error| {
            tracing::error!("the routing store failed: {error:#}");
            Failure::new(
                ErrorCode::INTERNAL,
                format!("the hub cannot use its state folder ({error}), so nothing was done"),
            )
        })
    }

    async fn send<M: Method>(
        &self,
        project: &Project,
        request: &M,
        effect: Effect,
        timeout: Duration,
    ) -> Result<Answer<RawJson>, Failure> {
        let identity = self.identity();
        // A flow may outlast its project, whose id is then free for another token.
        let is_still_theirs = || {
            let now = self.hub().switchboard.project(project.info.id.as_str());
            now.is_none_or(|now| now.joined_by == project.joined_by)
        };
        let member = identity.is_member_of(&project.joined_by) && is_still_theirs();
        let may_act = if identity.role == Role::Member { member } else { identity.role.allows(Effect::Act) };
        if effect == Effect::Act && !may_act {
            let message = format!(
                "the member \"{}\" may act only on projects that joined with the same invite, and {} did not; \
                 ask the hub's admin for a token with the role act",
                identity.name, project.info.id
            );
            return Err(Failure::new(ErrorCode::FORBIDDEN, message));
        }
        let holder = self.hub().memory::<Holds>().holder(&project.info.id);
        let holder = holder.filter(|_| !self.0.is_holder.load(Ordering::Relaxed));
        if let Some(holder) = holder.as_ref().filter(|_| effect == Effect::Act) {
            return Err(holds::refusal(&project.info.id, holder));
        }
        let request = CallRequest {
            project: project.info.id.clone(),
            method: M::NAME,
            params: RawJson::of(request)
                .map_err(|error| Failure::new(ErrorCode::INTERNAL, error.to_string()))?,
            effect,
            caller: Caller {
                name: identity.name.to_string(),
                local: identity.local,
                member,
                may_act: holder.is_none() && may_act && !self.0.is_onlooker.load(Ordering::Relaxed),
            },
            timeout,
        };
        let _acting = self.hub().memory::<Actors>().note(project, self.agent(), effect);
        self.record().save();
        let outcome = self.hub().switchboard.call(request, self.0.progress.clone(), self.account()).await;
        // Further lines of an engine's message must not pass for the hub's own.
        outcome.map_err(|failure| Failure { message: failure.message.replace('\n', "\n  "), ..failure })
    }
}

#[cfg(test)]
mod tests {
    use std::{pin::pin, time::Instant};

    use futures_util::FutureExt;
    use uihub_protocol::method::ListTargets;
    use uihub_relay::{
        outbox,
        router::{Joining, Report},
    };

    use super::*;

    #[tokio::test]
    async fn a_task_is_waited_for_30_minutes_and_any_other_call_5() {
        for (is_task, minutes) in [(true, 30), (false, 5)] {
            let (_folder, hub) = Hub::temporary().unwrap();
            let joining = Joining {
                protocol: 1,
                info: ProjectInfo { id: "game".into(), ..ProjectInfo::default() },
                session: "s".into(),
                capabilities: [ListTargets::NAME.into()].into(),
                tasks: [].into(),
                status: Default::default(),
                token_id: "editors".into(),
            };
            let connection = hub.switchboard.join(joining, outbox::channel().0).unwrap();
            let identity = Identity::internal(Role::Act);
            let cx = Context::new(hub.clone(), Agent::new(identity), "run_task", None, None);
            let project = cx.project().unwrap();
            let mut failure = pin!(async {
                match is_task {
                    true => cx.run_task(&project, &RunTask::default(), Effect::Look).await.err(),
                    false => cx.call(&project, &ListTargets {}, Effect::Look).await.err(),
                }
            });
            let mut code_at = |now| {
                hub.switchboard.route(|router, _| {
                    router.handle_report(now, connection, Report::Heartbeat(Default::default()));
                    router.handle_tick(now);
                });
                failure.as_mut().now_or_never().flatten().map(|failure| failure.code)
            };
            let (before, limit) = (Instant::now(), Duration::from_secs(minutes * 60));
            assert_eq!(code_at(before), None);
            assert_eq!(code_at(before + limit - Duration::from_millis(1)), None);
            assert_eq!(code_at(Instant::now() + limit), Some(ErrorCode::TIMEOUT));
        }
    }
}
