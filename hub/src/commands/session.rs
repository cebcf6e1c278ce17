//! One project's tools, for the commands that go through all of its targets.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use uihub_protocol::{Failure, Picture};

use super::{UsageError, logging};
use crate::{
    auth::Role, client::HubClient, hosted::Host, server::Server, tools::ui::list_targets::MAX_TARGETS,
};

pub struct Session {
    client: HubClient,
    project: Option<String>,
    /// The hub that was started for this session alone.
    server: Option<Server>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Listed {
    pub project: Named,
    pub targets: Vec<ListedTarget>,
    pub target_count: usize,
}

#[derive(Deserialize)]
pub struct Named {
    pub name: String,
    pub engine: String,
}

#[derive(Deserialize)]
pub struct ListedTarget {
    pub id: String,
    pub path: String,
    pub kind: String,
    /// Another document names it as a template.
    #[serde(default)]
    pub template: bool,
}

impl Session {
    /// Opens the folder with the headless engine, on a private hub inside this process.
    pub async fn headless(folder: &Path) -> Result<Self> {
        if !folder.is_dir() {
            bail!(UsageError::new(format!("{} is not a folder", folder.display())));
        }
        let server = Server::ephemeral().await?;
        Host { server: &server, projects: 1, flags: logging::flags() }.start(folder).await?;
        Ok(Self { client: server.client(Role::Look)?, project: None, server: Some(server) })
    }

    /// A project of a running hub.
    pub fn connected(client: HubClient, project: String) -> Self {
        Self { client, project: Some(project), server: None }
    }

    /// The outer error is trouble with the hub, and the inner one is the tool's own failure.
    /// Arguments that are null count as absent.
    pub async fn call<T: DeserializeOwned>(
        &self,
        tool: &str,
        args: Value,
    ) -> Result<Result<(T, Vec<Picture>), Failure>> {
        let mut args = args.as_object().cloned().unwrap_or_default();
        args.insert("project".into(), json!(self.project));
        let reply = match self.client.call_tool(tool, args).await? {
            Ok(reply) => reply,
            Err(failure) => return Ok(Err(failure)),
        };
        let value = serde_json::from_str(&reply.text);
        Ok(Ok((
            value.with_context(|| format!("the hub's reply to {tool} is not as expected; update both"))?,
            reply.pictures,
        )))
    }

    pub async fn targets(&self) -> Result<Listed> {
        Ok(self.call("ui_list_targets", json!({ "maxTargets": MAX_TARGETS })).await??.0)
    }

    pub async fn close(self) {
        if let Some(server) = self.server {
            server.stop().await;
        }
    }
}
