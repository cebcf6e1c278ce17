//! Runs work that changes something: as a job once it takes long, and only once for each `requestId`.

use std::time::Duration;

use serde_json::Value;
use uihub_access::Identity;
use uihub_analysis::words::invalid;
use uihub_protocol::{ErrorCode, Failure};
use uihub_relay::{
    router::{JobId, JobState, Project},
    routing_store,
};
use uihub_state::ids;

use crate::{
    Context, Hub, JsonObject, ToolResult, guard::guard, job_result, record::outcome_of, task_reply,
    task_reply::Window,
};

/// Limit: a `requestId`. It is an `invalid_argument`.
pub const MAX_REQUEST_ID_BYTES: usize = 128;

/// A `requestId`, with what it is used for.
pub struct Request {
    id: String,
    fingerprint: String,
}

impl Request {
    /// `name` is that of the task or tool.
    pub fn new(id: String, name: &str, args: &JsonObject) -> Self {
        let mut sorted = Value::Object(args.clone());
        sorted.sort_all_objects();
        Self { id, fingerprint: ids::digest(&[name, &sorted.to_string()]) }
    }
}

impl Hub {
    /// The job that a call with this `requestId` becomes.
    pub fn job_of_request(caller: &Identity, request_id: &str) -> JobId {
        format!("job-{}", ids::digest(&[&caller.id, request_id])).into()
    }

    /// Its state once it has finished, or after `patience`. `None` if the caller has no such job.
    pub async fn wait_for_job(
        &self,
        job: &JobId,
        caller: &Identity,
        patience: Duration,
    ) -> Option<JobState<()>> {
        Some(match self.jobs.wait(job, caller, patience).await? {
            JobState::Running => JobState::Running,
            JobState::Finished(_) => JobState::Finished(()),
        })
    }

    /// Does nothing unless the job is the caller's, and still runs.
    pub fn cancel_job(&self, job: &JobId, caller: &Identity) {
        self.jobs.cancel(job, caller);
    }
}

/// `prepare` gives the work for a project. A request that it refuses has not used up its id.
pub async fn run<Work: Future<Output = ToolResult> + Send + 'static>(
    cx: &Context,
    request: Option<Request>,
    window: &Window,
    prepare: impl FnOnce(Project) -> Result<Work, Failure>,
) -> ToolResult {
    let patience = cx.hub().timing.job_after;
    let Some(Request { id, fingerprint }) = request else {
        let mut work = Box::pin(prepare(cx.project()?)?);
        return match tokio::time::timeout(patience, &mut work).await {
            Ok(reply) => task_reply::fit(cx, reply?, None, window).await,
            Err(_) => {
                let job = cx.hub().jobs.adopt(cx.job_owner(), as_job(cx.clone(), work));
                Ok(job_result::still_running(cx, &job))
            }
        };
    };
    if id.len() > MAX_REQUEST_ID_BYTES {
        return Err(invalid(format!("`requestId` is longer than {MAX_REQUEST_ID_BYTES} bytes")));
    }
    let job = Hub::job_of_request(cx.identity(), &id);
    let is_repeat = cx.hub().jobs.exists(&job, cx.identity());
    if is_repeat {
        cx.record().note_repeat();
    }
    if !was_started(cx, &job, &fingerprint).await? {
        let project = cx.project()?;
        let request = routing_store::Request { fingerprint, project: project.info.id.clone() };
        let (work, own, key) = (prepare(project)?, cx.clone(), job.clone());
        let work = async move {
            own.with_routing_store(move |store| store.record_request(&key, &request)).await?;
            work.await
        };
        cx.hub().jobs.start(&job, cx.job_owner(), as_job(cx.clone(), work))?;
    }
    job_result::fetch(cx, &job, patience, window).await.map_err(|mut failure| {
        // Its cause may have gone away since.
        if is_repeat {
            failure.message +=
                "\nThis is how the first call with this `requestId` ended. A new try needs a new id.";
        }
        failure
    })
}

/// Fails if it was, but its outcome cannot be given to this call.
async fn was_started(cx: &Context, job: &JobId, fingerprint: &str) -> Result<bool, Failure> {
    let key = job.clone();
    match cx.with_routing_store(move |store| store.request(&key)).await? {
        None => Ok(false),
        Some(first) if first.fingerprint != fingerprint => {
            Err(invalid("this `requestId` was used with another task or other arguments; use a new one"))
        }
        // The first outcome can still be had after its project has left.
        Some(first) if cx.project().is_ok_and(|project| project.info.id != first.project) => {
            Err(invalid(format!("this `requestId` was used on project {}; use a new one", first.project)))
        }
        Some(_) if cx.hub().jobs.exists(job, cx.identity()) => Ok(true),
        Some(_) => Err(Failure::new(
            ErrorCode::OUTCOME_UNKNOWN,
            "this `requestId` was used before, but its result is no longer kept. Nothing was run again; \
             look at the project to see whether it took effect",
        )),
    }
}

/// The work may end after its call has, and the call log is told how.
fn as_job(cx: Context, work: impl Future<Output = ToolResult>) -> impl Future<Output = ToolResult> {
    struct Job(Context, Option<&'static str>);

    impl Drop for Job {
        fn drop(&mut self) {
            self.0.record().end_job(self.1);
        }
    }

    cx.record().start_job();
    let job = Job(cx, None);
    async move {
        let mut job = job;
        let result = guard(&job.0, work).await;
        job.1 = Some(outcome_of(&result));
        result
    }
}
