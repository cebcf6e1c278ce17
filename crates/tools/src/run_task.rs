use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_protocol::{
    Answer, ErrorCode, Failure, RawJson, TaskSpec, method,
    text::{excerpt, suggestion},
};
use uihub_relay::router::{Project, ProjectStamp};

use crate::{
    Context, JsonObject, Reply, Tool, ToolResult, arguments, checked_arguments, once, scene,
    task_reply::Window,
};

/// Limit: the `data` of a task's failure. It is cut.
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
        let request = request_id.map(|id| once::Request::new(id, &task, &args));
        if request.is_some() {
            note_task(cx, &task);
        }
        let is_checked_first = request.is_some();
        once::run(cx, request, &window, |project| {
            if is_checked_first {
                check(cx, &project, &task, &mut args.clone())?;
            }
            let cx = cx.clone();
            Ok(async move { run(&cx, &project, &task, args).await })
        })
        .await
    }
}

/// The task's whole reply, whatever its size.
pub async fn run(cx: &Context, project: &Project, name: &str, args: JsonObject) -> ToolResult {
    #[derive(Serialize)]
    struct Ran<'a> {
        project: ProjectStamp,
        result: &'a RawJson,
    }

    let Answer { value, pictures } = call(cx, project, name, args).await?;
    Ok(Reply::json(&Ran { project: project.stamp(), result: &value }).with_pictures(pictures))
}

/// The task's result, unparsed.
pub async fn call(
    cx: &Context,
    project: &Project,
    name: &str,
    mut args: JsonObject,
) -> Result<Answer<RawJson>, Failure> {
    let task = check(cx, project, name, &mut args)?;
    cx.record().note_task(task);
    if project.task(&task.name).is_none() {
        return scene::run(cx, project, &task.name, args).await;
    }
    let request = method::RunTask { name: task.name.clone(), args };
    let answer = cx.run_task(project, &request, task.effect()).await.map_err(spell_out_data)?;
    Ok(if task.custom { scene::with_paths(cx, project, answer).await } else { answer })
}

/// Refuses what the hub can tell would fail, and converts the arguments to the task's types.
pub fn check<'a>(
    cx: &Context,
    project: &'a Project,
    name: &str,
    args: &mut JsonObject,
) -> Result<&'a TaskSpec, Failure> {
    let task = find_task(project, name)?;
    cx.require(task.effect(), &task.name)?;
    if let Some(schema) = task.input_schema.as_object() {
        if project.task(&task.name).is_none() {
            scene::respell(args, schema);
        }
        arguments::conform_to_task(args, schema)?;
        if task.checked {
            checked_arguments::check(args, schema)?;
        }
    }
    Ok(task)
}

/// An agent reads only a failure's text.
fn spell_out_data(mut failure: Failure) -> Failure {
    if let Some(data) = failure.data.take() {
        failure.message += &format!("\ndata: {}", excerpt(&data.to_string(), MAX_FAILURE_DATA_BYTES));
    }
    failure
}

/// Tells the call log the call's project and task, as far as they exist.
pub fn note_task(cx: &Context, name: &str) {
    if let Ok(project) = cx.project()
        && let Ok(task) = find_task(&project, name)
    {
        cx.record().note_task(task);
    }
}

/// The engine's own, and the scene tasks that the hub runs for it.
pub fn tasks_of(project: &Project) -> impl Iterator<Item = &TaskSpec> {
    project.tasks.iter().chain(scene::tasks_for(project).filter(|task| project.task(&task.name).is_none()))
}

pub fn find_task<'a>(project: &'a Project, name: &str) -> Result<&'a TaskSpec, Failure> {
    let named = |name: &str| tasks_of(project).find(|task| task.name == name);
    let aliased = || ALIASES.iter().find(|(alias, _)| *alias == name).and_then(|(_, task)| named(task));
    named(name).or_else(aliased).ok_or_else(|| {
        let message = format!(
            "project {} ({}) has no task \"{}\"; see list_tasks.{}",
            project.info.id,
            project.info.engine,
            excerpt(name, 64),
            suggestion(name, tasks_of(project).map(|task| task.name.as_str()))
        );
        Failure::new(ErrorCode::UNKNOWN_TASK, message)
    })
}
