use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_access::Role;
use uihub_protocol::{Answer, Failure, HubInfo, Window};
use uihub_relay::router::ProjectState;

use crate::{Context, ProjectSummary, Tool, ToolResult, TypedTool};

pub struct Status;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Args {}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StatusReply {
    pub project: ProjectSummary,
    pub warnings: Vec<String>,
    pub windows: Vec<Window>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latency_ms: Option<u64>,
    pub hub: HubInfo,
    pub role: Role,
}

impl Tool for Status {
    const NAME: &'static str = "ui_status";
    const DESCRIPTION: &'static str = "Show a project's version, connection state, open windows and warnings. \
        Answers at once, even while the engine is busy or reloading.";
    type Args = Args;

    async fn run(cx: &Context, args: Self::Args) -> ToolResult {
        Ok(Self::answer(cx, args).await?.into())
    }
}

impl TypedTool for Status {
    type Reply = StatusReply;

    async fn answer(cx: &Context, _: Args) -> Result<Answer<StatusReply>, Failure> {
        let project = cx.project()?;
        let summary = ProjectSummary::from(&project);
        let mut warnings = project.status.warnings.clone();
        match project.state {
            ProjectState::Ready => {}
            ProjectState::Busy => {
                let seconds = summary.stalled_ms.unwrap_or_default() / 1000;
                let cause = match &project.status.activity {
                    Some(activity) => format!("It is {activity}, and has taken no call for {seconds} s"),
                    None => format!(
                        "The main thread has not ticked for {seconds} s, as when a dialog is open or an import runs"
                    ),
                };
                let patience = cx.hub().timing.start_within.as_secs();
                warnings.push(format!(
                    "{cause}. Calls wait up to {patience} s for it, then expire without running."
                ));
            }
            ProjectState::Reloading => {
                warnings.push("It is reloading or reconnecting. Calls wait for it.".into())
            }
        }
        if cx.hub().budget.waiting() > 0 {
            warnings.push("The hub's memory is in use, so heavy calls wait their turn.".into());
        }
        if cx.hub().is_withheld(project.info.id.as_str(), cx.identity()) {
            warnings.push("Its owner has switched access off or paused it.".into());
        }
        Ok(Answer::from(StatusReply {
            project: summary,
            warnings,
            windows: project.status.windows.clone(),
            latency_ms: project.latency.map(|latency| latency.as_millis() as u64),
            hub: cx.hub().info.clone(),
            role: cx.identity().role,
        }))
    }
}
