//! One project's tools, for the commands that go through all of its targets.

use std::path::Path;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use uihub_analysis::words::one_line;
use uihub_protocol::{Failure, Picture};

use super::{UsageError, headless};
use crate::{auth::Role, client::HubClient, server::Server, tools::ui::list_targets::MAX_TARGETS};

pub struct Session {
    client: HubClient,
    project: Option<String>,
    /// The hub that was started for this session alone.
    server: Option<Server>,
}

#[derive(Deserialize)]
pub struct Listed {
    pub project: Named,
    pub targets: Vec<ListedTarget>,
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
}

impl Session {
    /// Opens the folder with the headless engine, on a private hub inside this process.
    pub async fn headless(folder: &Path) -> Result<Self> {
        if !folder.is_dir() {
            bail!(UsageError::new(format!("{} is not a folder", folder.display())));
        }
        let server = Server::ephemeral().await?;
        headless::join(folder, &server).await?;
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

/// On stderr: a bar in a terminal, and a line for each target in a log.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(total: usize) -> Self {
        let style =
            ProgressStyle::with_template("{bar:24} {pos}/{len} {wide_msg}").expect("the template is valid");
        Self(ProgressBar::new(total as u64).with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn start(&self, target: &str) {
        let target = one_line(target, 400);
        self.0.inc(1);
        if self.0.is_hidden() {
            eprintln!("[{}/{}] {target}", self.0.position(), self.0.length().unwrap_or_default());
        }
        self.0.set_message(target);
    }

    /// Takes the bar away while something else is printed.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

/// Makes the folder if need be, and replaces the file whole or not at all.
pub fn save(path: &Path, content: &[u8]) -> Result<()> {
    let write = || {
        std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return std::fs::write(path, content);
        }
        let draft = path.with_added_extension("tmp");
        std::fs::write(&draft, content).and_then(|()| std::fs::rename(&draft, path))
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A target's id as one file name that every system takes. Two ids never give the same name.
pub fn file_name(id: &str) -> String {
    let spell = |c: char| match c {
        '/' => "+".to_owned(),
        '+' | '%' | '\\' | ':' | '*' | '?' | '"' | '<' | '>' | '|' | '\0'..' ' => {
            format!("%{:02X}", c as u32)
        }
        other => other.to_string(),
    };
    id.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_cannot_leave_its_folder_or_meet_another() {
        assert_eq!(file_name("Assets/設定.uxml"), "Assets+設定.uxml");
        assert_eq!(file_name("..\\a+b:c"), "..%5Ca%2Bb%3Ac");
    }
}
