use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uihub_protocol::{Answer, ErrorCode, Failure, RawJson, TaskSpec, method};

use super::{
    Context, JsonObject, Reply, Tool, ToolResult, arguments,
    dispatch::guard,
    job_result,
    record::outcome_of,
    task_reply::{self, Window},
};
use crate::{
    ids,
    router::{JobId, Project, ProjectStamp},
    store::routing::Request,
    text::{excerpt, suggestion},
};

pub const MAX_REQUEST_ID_BYTES: usize = 128;
const MAX_FAILURE_DATA_BYTES: usize = 8000;
/// Other names that tasks are known by.
const ALIASES: [(&str, &str); 1] = [("ui_traverse", "scene_traverse")];

pub struct RunTask;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Args {
    /// A name from list_tasks.
    task: String,
    /// The task's arguments.
    #[serde(default)]
    args: JsonObject,
    /// Any unique text. Repeating it returns the first call's outcome and never runs the task again.
    request_id: Option<String>,
    /// Lifts the reply's default size budget to this many bytes.
    max_bytes: Option<usize>,
}

impl Tool for RunTask {
    const NAME: &'static str = "run_task";
    const DESCRIPTION: &'static str = "Run one of a project's tasks (see list_tasks). It runs at most once, even \
        across a script reload. After 45 s you get a jobId for job_result.";
    const READ_ONLY: bool = false;
    const KEEPS_OWN_TIME: bool = true;
    type Args = Args;

    async fn run(cx: &Context, args: Args) -> ToolResult {
        let Args { task, args, request_id, max_bytes } = args;
        // A caller that asks for a number of nodes means to get them.
        let window = Window::new(0, max_bytes.or(args.contains_key("maxNodes").then_some(usize::MAX)));
        if let Some(request_id) = request_id {
            let job = job_id(cx, &request_id)?;
            let is_repeat = cx.hub().jobs.exists(&job, cx.identity());
            start_once(cx, &job, task, args).await?;
            let outcome = job_result::fetch(cx, &job, cx.hub().timing.job_after, &window).await;
            return outcome.map_err(|failure| if is_repeat { as_repeated(failure) } else { failure });
        }
        let mut work = Box::pin({
            let cx = cx.clone();
            async move { run(&cx, &cx.project()?, &task, args).await }
        });
        match tokio::time::timeout(cx.hub().timing.job_after, &mut work).await {
            Ok(reply) => task_reply::fit(cx, reply?, None, &window).await,
            Err(_) => {
                let job = cx.hub().jobs.adopt(cx.job_owner(), as_job(cx.clone(), work));
                Ok(job_result::still_running(cx, &job))
            }
        }
    }
}

/// The work may end after its call has, and the audit log is told how.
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

fn job_id(cx: &Context, request_id: &str) -> Result<JobId, Failure> {
    if request_id.len() > MAX_REQUEST_ID_BYTES {
        return Err(arguments::invalid(format!("`requestId` is longer than {MAX_REQUEST_ID_BYTES} bytes")));
    }
    Ok(format!("job-{}", ids::digest(&[&cx.identity().id, request_id])).into())
}

/// Its cause may have been mended since.
fn as_repeated(mut failure: Failure) -> Failure {
    failure.message += "\nThis is how the first call with this `requestId` ended. A new try needs a new id.";
    failure
}

/// Starts the request as a job, which goes on if its caller hangs up, unless it was started before.
async fn start_once(cx: &Context, job: &JobId, task: String, args: JsonObject) -> Result<(), Failure> {
    let mut sorted = Value::Object(args.clone());
    sorted.sort_all_objects();
    let fingerprint = ids::digest(&[&task, &sorted.to_string()]);

    note_task(cx, &task);
    let key = job.clone();
    match cx.with_routing_store(move |store| store.request(&key)).await? {
        Some(first) if first.fingerprint != fingerprint => Err(arguments::invalid(
            "this `requestId` was used with another task or other arguments; use a new one",
        )),
        // The first outcome can still be had after its project has left.
        Some(first) if cx.project().is_ok_and(|project| project.info.id != first.project) => {
            Err(arguments::invalid(format!(
                "this `requestId` was used on project {}; use a new one",
                first.project
            )))
        }
        Some(_) if cx.hub().jobs.exists(job, cx.identity()) => Ok(()),
        Some(_) => Err(Failure::new(
            ErrorCode::OUTCOME_UNKNOWN,
            "this `requestId` was used before, but its result is no longer kept. The task was not run again; \
             look at the project to see whether it took effect",
        )),
        None => {
            // A request that is refused here has not used up its id.
            let project = cx.project()?;
            cx.require(find_task(&project, &task)?.effect(), &task)?;
            let request = Request { fingerprint, project: project.info.id.clone() };
            let work = {
                let (cx, job) = (cx.clone(), job.clone());
                async move {
                    cx.with_routing_store(move |store| store.record_request(&job, &request)).await?;
                    run(&cx, &project, &task, args).await
                }
            };
            cx.hub().jobs.start(job, cx.job_owner(), as_job(cx.clone(), work))
        }
    }
}

/// The task's whole reply, whatever its size.
pub async fn run(cx: &Context, project: &Project, name: &str, mut args: JsonObject) -> ToolResult {
    #[derive(Serialize)]
    struct Ran<'a> {
        project: ProjectStamp,
        result: &'a RawJson,
    }

    let task = find_task(project, name)?;
    cx.record().note_task(task);
    if let Some(schema) = task.input_schema.as_object() {
        arguments::conform_to_task(&mut args, schema)?;
    }
    let request = method::RunTask { name: task.name.clone(), args };
    let Answer { value, pictures } =
        cx.run_task(project, &request, task.effect()).await.map_err(spell_out_data)?;
    Ok(Reply::json(&Ran { project: project.stamp(), result: &value }).with_pictures(pictures))
}

/// An agent reads only a failure's text.
fn spell_out_data(mut failure: Failure) -> Failure {
    if let Some(data) = failure.data.take() {
        failure.message += &format!("\ndata: {}", excerpt(&data.to_string(), MAX_FAILURE_DATA_BYTES));
    }
    failure
}

/// Tells the audit log the call's project and task, as far as they exist.
pub fn note_task(cx: &Context, name: &str) {
    if let Ok(project) = cx.project()
        && let Ok(task) = find_task(&project, name)
    {
        cx.record().note_task(task);
    }
}

pub fn find_task<'a>(project: &'a Project, name: &str) -> Result<&'a TaskSpec, Failure> {
    let aliased =
        || ALIASES.iter().find(|(alias, _)| *alias == name).and_then(|(_, task)| project.task(task));
    project.task(name).or_else(aliased).ok_or_else(|| {
        let message = format!(
            "project {} ({}) has no task \"{}\"; see list_tasks.{}",
            project.info.id,
            project.info.engine,
            excerpt(name, 64),
            suggestion(name, project.tasks.iter().map(|task| task.name.as_str()))
        );
        Failure::new(ErrorCode::UNKNOWN_TASK, message)
    })
}
