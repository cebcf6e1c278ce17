//! The local hub that the stdio bridge starts when none runs, and that stops once nothing uses it.

use std::{
    fs::{File, OpenOptions},
    process::Stdio,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use tokio::{process::Command, time::sleep};

use crate::{Hub, state_dir::StateDir};

/// Each bridge holds a shared lock on this file, which the system releases however the bridge ends.
const LEASE_FILE: &str = "bridges.lock";
const LOG_FILE: &str = "hub.log";
const START_WITHIN: Duration = Duration::from_secs(20);
const START_POLL: Duration = Duration::from_millis(10);
const IDLE_POLL: Duration = Duration::from_millis(500);

/// Keeps a hub that was started on demand running, or keeps bridges waiting while it stops.
pub struct Lease {
    _lock: File,
}

fn lease_file(state: &StateDir) -> Result<File> {
    state.create()?;
    let path = state.file(LEASE_FILE);
    let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&path);
    file.with_context(|| format!("cannot open {}", path.display()))
}

pub async fn lease(state: &StateDir) -> Result<Lease> {
    let file = lease_file(state)?;
    tokio::task::spawn_blocking(move || Ok(file.lock_shared().map(|()| Lease { _lock: file })?)).await?
}

/// Waits until no bridge and no project is left. Hold the result until the hub has stopped.
pub async fn until_unused(state: &StateDir, hub: &Hub) -> Result<Lease> {
    let file = lease_file(state)?;
    loop {
        sleep(IDLE_POLL).await;
        if hub.switchboard.route(|router, _| router.projects().next().is_none()) && file.try_lock().is_ok() {
            return Ok(Lease { _lock: file });
        }
    }
}

/// Returns once a hub serves the state folder, whoever started it.
pub async fn start(state: &StateDir) -> Result<()> {
    // Local programs find the port in the state folder, so any will do if the usual one is taken.
    for port in [&[][..], &["--port", "0"]] {
        let mut hub = command(state)?.args(port).spawn().context("cannot start a hub")?;
        let started = tokio::time::Instant::now();
        while started.elapsed() < START_WITHIN {
            let ended = hub.try_wait()?.is_some();
            if state.running_hub()?.is_some() {
                return Ok(());
            }
            if ended {
                break;
            }
            sleep(START_POLL).await;
        }
    }
    // Another bridge's hub may hold the folder and be about to listen.
    sleep(IDLE_POLL).await;
    if state.running_hub()?.is_none() {
        bail!("the hub did not start; see {}, or run `uihub serve`", state.file(LOG_FILE).display());
    }
    Ok(())
}

fn command(state: &StateDir) -> Result<Command> {
    state.write(LOG_FILE, b"")?;
    let log = OpenOptions::new().append(true).open(state.file(LOG_FILE))?;
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["serve", "--on-demand", "--state-dir"]).arg(state.path());
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(log);
    // Editors and other agents may come to use it, so a signal to the bridge's group must miss it.
    #[cfg(unix)]
    command.process_group(0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x0000_0200;
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW);
    }
    Ok(command)
}
