//! Whether tools can be called, and whether each project answers.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::future::join_all;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use uihub_protocol::{Effect, ProjectInfo};
use uihub_server::status::WhoAmI;

use super::Report;
use crate::client::HubClient;

const ANSWER_WITHIN: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
struct Listed {
    projects: Vec<ProjectInfo>,
    total: usize,
}

#[derive(Deserialize)]
struct Status {
    project: Standing,
    warnings: Vec<String>,
}

#[derive(Deserialize)]
struct Standing {
    state: String,
    consent: String,
}

pub async fn check(client: &HubClient, caller: &WhoAmI, report: &mut Report) {
    let role = caller.role;
    if !role.allows(Effect::Look) {
        return report
            .note("tools", format_args!("not tried, since the role {role} may only join as an engine"));
    }
    let listed = call::<Listed>(client, "ui_list_projects", json!({})).await;
    let Some(Listed { projects, total }) = report.step("tools", listed, |_| "MCP answers".to_owned()) else {
        return;
    };
    if projects.is_empty() && !caller.projects.is_empty() {
        let allowed = caller.projects.join(", ");
        let note =
            format_args!("none that this token is limited to has joined: check the spelling of {allowed}");
        return report.note("projects", note);
    }
    if projects.is_empty() {
        let advice = "open a Unity project that has the uihub package (Window > uihub > Connections says \
                      what it sees), start a game, app or page that has uihub added, or run \
                      `uihub headless DIR`";
        return report.note("projects", format_args!("the hub is up, but no project has joined: {advice}"));
    }

    let visits = join_all(projects.iter().map(|project| visit(client, project))).await;
    for (ProjectInfo { name, engine, machine, .. }, visit) in projects.iter().zip(visits) {
        let label = format!("{name} ({engine} on {machine})");
        let visit = visit.with_context(|| label.clone());
        if let Some((_, warnings)) =
            report.step("project", visit, |(verdict, _)| format!("{label} {verdict}"))
        {
            warnings.iter().for_each(|warning| report.note("project", format_args!("{name}: {warning}")));
        }
    }
    if total > projects.len() {
        report.note("projects", format_args!("{} more were not tried", total - projects.len()));
    }
}

/// Returns a verdict, and the project's warnings.
async fn visit(client: &HubClient, project: &ProjectInfo) -> Result<(String, Vec<String>)> {
    let Status { project: standing, warnings } =
        call(client, "ui_status", json!({ "project": project.id })).await?;
    if standing.state != "ready" || standing.consent == "off" {
        return Ok(("has joined, but takes no calls now".to_owned(), warnings));
    }
    let started = Instant::now();
    call::<Value>(client, "run_task", json!({ "project": project.id, "task": "echo" })).await?;
    Ok((format!("answers in {} ms", started.elapsed().as_millis()), warnings))
}

async fn call<T: DeserializeOwned>(client: &HubClient, tool: &str, args: Value) -> Result<T> {
    let reply =
        tokio::time::timeout(ANSWER_WITHIN, client.call_tool(tool, serde_json::from_value(args)?)).await;
    let reply = reply.ok().with_context(|| format!("no answer to {tool} in {ANSWER_WITHIN:?}"))???;
    Ok(serde_json::from_str(&reply.text)?)
}
