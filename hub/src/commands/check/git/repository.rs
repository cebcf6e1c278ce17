//! Runs git, and only to look: nothing here writes the work tree, the index or a ref.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
};

use anyhow::{Context, Result, bail};
use uihub_headless::plain_path;

use crate::usage::UsageError;

#[derive(Clone)]
pub struct Repository {
    /// The top of its work tree, with links resolved.
    pub top: PathBuf,
}

impl Repository {
    pub fn around(folder: &Path) -> Result<Self> {
        let Output { status, stdout, stderr } =
            Self { top: folder.into() }.output(&["rev-parse", "--show-cdup"])?;
        if !status.success() {
            let (folder, cause) = (folder.display(), String::from_utf8_lossy(&stderr));
            bail!(UsageError::new(format!(
                "--against needs a git repository, and git cannot use one around {folder}: {}\n\
                 With nothing to compare with, accept today's findings with --accept.",
                cause.trim()
            )));
        }
        Ok(Self { top: folder.canonicalize()?.join(String::from_utf8_lossy(&stdout).trim()).canonicalize()? })
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut git = Command::new("git");
        git.args(["--no-optional-locks", "-c", "core.fsmonitor=false"]).args(args).current_dir(&self.top);
        // A hook has these set for its own repository, which a submodule is not.
        for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            git.env_remove(name);
        }
        git.env("GIT_TERMINAL_PROMPT", "0").stdin(Stdio::null());
        git
    }

    fn output(&self, args: &[&str]) -> Result<Output> {
        match self.command(args).output() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!(UsageError::new("--against needs git, which is not on the PATH"))
            }
            output => output.context("cannot run git"),
        }
    }

    pub fn bytes(&self, args: &[&str]) -> Result<Vec<u8>> {
        let Output { status, stdout, stderr } = self.output(args)?;
        if !status.success() {
            bail!(
                "`git {}` failed in {}: {}",
                args[0],
                plain_path(&self.top),
                String::from_utf8_lossy(&stderr).trim()
            );
        }
        Ok(stdout)
    }

    /// The records of a command that was given `-z`.
    pub fn records(&self, args: &[&str]) -> Result<Vec<String>> {
        Ok(String::from_utf8_lossy(&self.bytes(args)?).split_terminator('\0').map(str::to_owned).collect())
    }

    /// What it prints, or None if it says no.
    pub fn ask(&self, args: &[&str]) -> Option<String> {
        Some(String::from_utf8_lossy(&self.bytes(args).ok()?).trim().to_owned())
    }

    pub fn commit(&self, revision: &str) -> Option<String> {
        self.ask(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")])
    }
}
