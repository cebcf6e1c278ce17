use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_protocol::{Consent, HubInfo, Window};

use super::{Context, ProjectSummary, Reply, Tool, ToolResult};
use crate::{auth::Role, router::ProjectState};

pub struct Status;

#[derive(Deserialize, JsonSchema)]
pub struct Args {}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    project: ProjectSummary,
    warnings: Vec<String>,
    windows: &'a [Window],
    #[serde(skip_serializing_if = "Option::is_none")]
    latency_ms: Option<u64>,
    hub: &'a HubInfo,
    role: Role,
}

impl Tool for Status {
    const NAME: &'static str = "ui_status";
    const DESCRIPTION: &'static str = "Show a project's version, connection state, open windows and warnings. \
        Answers at once, even while the Editor is busy or reloading.";
    type Args = Args;

    async fn run(cx: &Context, _: Args) -> ToolResult {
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
        if project.status.consent == Consent::Off {
            warnings.push("Its owner has switched access off or paused it.".into());
        }
        Ok(Reply::json(&Report {
            project: summary,
            warnings,
            windows: &project.status.windows,
            latency_ms: project.latency.map(|latency| latency.as_millis() as u64),
            hub: &cx.hub().info,
            role: cx.identity().role,
        }))
    }
}
