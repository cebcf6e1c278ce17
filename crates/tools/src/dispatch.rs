//! The one way in for a tool call, whether it comes over MCP or from the dashboard.

use std::{borrow::Cow, future::poll_fn, pin::pin, sync::Arc};

use serde_json::Value;
use tokio::time::Instant;
use uihub_access::Auth;
use uihub_analysis::escape;
use uihub_protocol::{Answer, ErrorCode, Failure};
use uihub_relay::{link::Links, switchboard::ProgressSink};

use crate::{
    Agent, BUILT_IN, BuiltIn, Context, Hub, JsonObject, Listing, Reply, ToolResult, TypedTool, arguments,
    built_in, built_in_names, custom,
    guard::guard,
    job_result,
    record::{code_of, outcome_of},
    run_task,
};

impl Hub {
    /// The built-in tools, then the custom tools of the projects that the agent may see.
    pub fn list_tools(&self, agent: &Agent) -> Vec<Listing> {
        BUILT_IN.iter().map(|tool| tool.listing_for(agent)).chain(custom::list(self, agent)).collect()
    }

    /// The way in for engines. `auth` is absent in a hub that has no tokens.
    pub fn links(&self, auth: Option<Arc<Auth>>) -> Links {
        Links::new(self.switchboard.clone(), self.shutdown.clone(), auth, built_in_names().collect())
    }

    /// Calls a tool from the hub's own process. It never becomes a job.
    pub async fn call<T: TypedTool>(
        self: &Arc<Self>,
        agent: Agent,
        args: T::Args,
    ) -> Result<Answer<T::Reply>, Failure> {
        let cx = Context::new(self.clone(), agent, T::NAME, None, None);
        cx.require(T::EFFECT, T::NAME)?;
        guard(&cx, T::answer(&cx, args)).await
    }

    /// Dropping the future cancels the call, unless it has become a job.
    pub async fn call_tool(
        self: &Arc<Self>,
        agent: Agent,
        name: &str,
        mut args: JsonObject,
        progress: Option<ProgressSink>,
    ) -> ToolResult {
        let tool = built_in::find(name);
        let project = match tool {
            Some(tool) if tool.takes_project => arguments::take_project(&mut args),
            Some(_) => Ok(None),
            None => custom::take_project(self, &agent, name, &mut args),
        };
        let cx = Context::new(self.clone(), agent, name, project.clone().ok().flatten(), progress);
        let ending = LogsCancel(cx.clone());

        let mut work = Box::pin({
            let name = name.to_owned();
            async move {
                let LogsCancel(cx) = &ending;
                let body = async {
                    project?;
                    if Instant::now() < cx.hub().redial_until && tool.is_none_or(|tool| tool.takes_project) {
                        Box::pin(cx.wait_for_redial()).await;
                    }
                    match tool {
                        Some(tool) => run_built_in(tool, cx, args).await,
                        None => Box::pin(custom::run(cx, name, args)).await,
                    }
                };
                let mut body = pin!(guard(cx, body));
                let saved_before_each_wait = poll_fn(|waker| {
                    let polled = body.as_mut().poll(waker);
                    if polled.is_pending() {
                        cx.record().save();
                    }
                    polled
                });
                let result = escaped(saved_before_each_wait.await);
                let pictures = result.as_ref().map(|reply| reply.pictures.clone()).unwrap_or_default();
                cx.record().end_call(outcome_of(&result), pictures);
                result
            }
        });

        if tool.is_some_and(|tool| tool.keeps_own_time) {
            return work.await;
        }
        let Ok(result) = tokio::time::timeout(self.timing.job_after, &mut work).await else {
            return Ok(job_result::still_running(&cx, &self.jobs.adopt(cx.job_owner(), work)));
        };
        result
    }
}

impl Listing {
    /// Whether it can run a project's own code, which may do anything. A view at most imports or restyles.
    pub fn is_destructive(&self) -> bool {
        !self.read_only && built_in::find(&self.name).is_none_or(|tool| !tool.listing.read_only)
    }
}

/// Logs a call that is dropped before it has ended.
struct LogsCancel(Context);

impl Drop for LogsCancel {
    fn drop(&mut self) {
        self.0.record().end_call(code_of(&ErrorCode::CANCELLED), Vec::new());
    }
}

/// Whatever a project's text holds, it cannot end a line or steer a terminal.
fn escaped(result: ToolResult) -> ToolResult {
    match result {
        Ok(reply) => Ok(match escape::lines(&reply.text) {
            Cow::Owned(text) => Reply { text: text.into(), ..reply },
            Cow::Borrowed(_) => reply,
        }),
        Err(failure) => Err(Failure { message: escape::lines(&failure.message).into_owned(), ..failure }),
    }
}

async fn run_built_in(tool: &BuiltIn, cx: &Context, mut args: JsonObject) -> ToolResult {
    let task = args.get("task").and_then(Value::as_str).filter(|_| tool.listing.name == "run_task");
    let task = task.map(str::to_owned);
    let run = async {
        cx.require(tool.effect, &tool.listing.name)?;
        arguments::conform(&mut args, &tool.listing.input_schema)?;
        (tool.run)(cx, args).await
    };
    // A call that is refused early still belongs to its project's history.
    run.await.inspect_err(|_| match task {
        Some(task) => run_task::note_task(cx, &task),
        None if tool.takes_project && cx.record().projects.all().is_empty() => drop(cx.project()),
        None => {}
    })
}

#[cfg(test)]
mod tests {
    use uihub_access::{Identity, Role};

    use super::*;

    #[tokio::test]
    async fn a_panic_in_heavy_work_becomes_a_failure() {
        let failure = Context::compute(|| panic!("a bug")).await.map(|(): ()| ()).unwrap_err();
        assert_eq!(failure.code, ErrorCode::INTERNAL);
    }

    #[tokio::test]
    async fn a_refused_call_is_recorded_with_its_code() {
        let (_folder, hub) = Hub::temporary().unwrap();
        let mut records = hub.activity.take_records();
        let identity = Identity::internal(Role::Editor);
        let result = hub.call_tool(Agent::new(identity), "ui_list_projects", JsonObject::new(), None).await;
        assert_eq!(result.unwrap_err().code, ErrorCode::FORBIDDEN);
        let record = records.recv().await.unwrap().entry;
        assert_eq!((record.tool.as_str(), &*record.outcome), ("ui_list_projects", "forbidden"));
    }
}
