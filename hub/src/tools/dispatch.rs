//! The one way in for a tool call, whether it comes over MCP or from the dashboard.

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures_util::FutureExt;
use serde_json::Value;
use tokio::time::Instant;
use uihub_protocol::{ErrorCode, Failure};

use super::{
    Agent, BUILT_IN, BuiltIn, Context, JsonObject, Listing, ToolResult, arguments, built_in, custom,
    job_result, record::Recorder,
};
use crate::{Hub, switchboard::ProgressSink};

impl Hub {
    /// The built-in tools, then the custom tools of the projects that the agent may see.
    pub fn list_tools(&self, agent: &Agent) -> Vec<Listing> {
        BUILT_IN.iter().map(|tool| tool.listing.clone()).chain(custom::list(self, agent)).collect()
    }

    /// Dropping the future cancels the call, unless it has become a job.
    pub async fn call_tool(
        self: &Arc<Self>,
        agent: Agent,
        name: &str,
        mut args: JsonObject,
        progress: Option<ProgressSink>,
    ) -> ToolResult {
        let tool = built_in(name);
        let project = match tool {
            Some(_) => arguments::take_project(&mut args),
            None => custom::take_project(self, &agent, name, &mut args),
        };
        let cx = Context::new(self.clone(), agent, project.clone().ok().flatten(), progress);
        let text = |key| args.get(key).and_then(Value::as_str);
        let record = Recorder::start(cx.clone(), name, text("task"), text("target"));

        let mut work = Box::pin({
            let (cx, name) = (cx.clone(), name.to_owned());
            async move {
                let body = async {
                    project?;
                    if Instant::now() < cx.hub().redial_until && tool.is_none_or(|tool| tool.takes_project) {
                        Box::pin(cx.wait_for_redial()).await;
                    }
                    match tool {
                        Some(tool) => run_built_in(tool, &cx, args).await,
                        None => Box::pin(custom::run(&cx, name, args)).await,
                    }
                };
                let result = guard(&cx, body).await;
                record.finish(&result);
                result
            }
        });

        if tool.is_some_and(|tool| tool.keeps_own_time) {
            return work.await;
        }
        let Ok(result) = tokio::time::timeout(self.timing.job_after, &mut work).await else {
            return Ok(job_result::still_running(&cx, &self.jobs.adopt(cx.identity(), work)));
        };
        result
    }
}

/// Ends the work with a failure if it panics, the hub stops, or the caller's token ends.
pub(super) async fn guard(cx: &Context, work: impl Future<Output = ToolResult>) -> ToolResult {
    tokio::select! {
        biased;
        result = AssertUnwindSafe(work).catch_unwind() => result.unwrap_or_else(|_| Err(panicked())),
        () = cx.hub().shutdown.cancelled() => Err(Failure::new(
            ErrorCode::OUTCOME_UNKNOWN,
            "the hub is stopping, so the call may or may not have taken effect; look before repeating it",
        )),
        () = cx.identity().ended.cancelled() => {
            Err(Failure::new(ErrorCode::UNAUTHORIZED, "the token was revoked or has expired"))
        }
    }
}

async fn run_built_in(tool: &BuiltIn, cx: &Context, mut args: JsonObject) -> ToolResult {
    cx.require(tool.effect, &tool.listing.name)?;
    args.retain(|_, value| !value.is_null());
    arguments::conform(&mut args, &tool.listing.input_schema)?;
    (tool.run)(cx, args).await
}

pub(super) fn panicked() -> Failure {
    Failure::new(
        ErrorCode::INTERNAL,
        "the tool crashed; the hub carries on, and its log has the cause. Please report it",
    )
}

#[cfg(test)]
mod tests {
    use uihub_protocol::HubInfo;

    use super::*;
    use crate::auth::{Identity, Role};

    #[tokio::test]
    async fn a_panic_in_heavy_work_becomes_a_failure() {
        let failure = Context::compute(|| panic!("a bug")).await.map(|(): ()| ()).unwrap_err();
        assert_eq!(failure.code, ErrorCode::INTERNAL);
    }

    #[tokio::test]
    async fn a_refused_call_is_recorded_with_its_code() {
        let (_folder, state) = crate::state_dir::StateDir::temporary();
        let hub = Hub::start(HubInfo::default(), &state, Default::default()).unwrap();
        let mut records = hub.activity.take_records();
        let identity = Identity::with_role(Role::Editor);
        let result = hub.call_tool(Agent::new(identity), "ui_list_projects", JsonObject::new(), None).await;
        assert_eq!(result.unwrap_err().code, ErrorCode::FORBIDDEN);
        let record = records.recv().await.unwrap();
        assert_eq!((record.tool.as_str(), record.outcome()), ("ui_list_projects", "forbidden"));
    }
}
