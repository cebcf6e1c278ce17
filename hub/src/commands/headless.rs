use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use tokio_util::sync::CancellationToken;
use uihub_headless::{
    Project,
    link::{Ending, Engine},
};
use uihub_protocol::{ErrorCode, ProjectInfo};

use super::signals::stop_requested;
use crate::{
    auth::Role,
    client::{HubArgs, HubClient},
    server::Server,
    state_dir::StateDir,
};

const FIRST_RETRY: Duration = Duration::from_millis(100);
const LAST_RETRY: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Args {
    /// A Unity project, a UPM package or any folder of UXML
    dir: PathBuf,
    #[command(flatten)]
    hub: HubArgs,
}

pub async fn run(args: Args, state: StateDir) -> Result<()> {
    let stop = stop_requested()?;
    let client = args.hub.client(&state, Role::Editor)?;
    keep_joined(open(&args.dir).await?, client, stop, log_joined).await
}

pub fn log_joined(ProjectInfo { id, name, .. }: &ProjectInfo) {
    tracing::info!("{name} has joined as the headless project {id}");
}

/// Runs a headless engine in this process until the server stops. Returns once it has joined.
pub async fn join(dir: &Path, server: &Server) -> Result<ProjectInfo> {
    let engine = open(dir).await?;
    let info = engine.info().clone();
    let switchboard = &server.services.hub.switchboard;
    if switchboard.project(info.id.as_str()).is_some() {
        return Ok(info);
    }
    let running = keep_joined(engine, server.client(Role::Editor)?, server.services.shutdown.clone(), |_| {});
    let mut running = tokio::spawn(async {
        running.await.inspect_err(|error| tracing::error!("a headless project has stopped: {error:#}"))
    });
    tokio::select! {
        _ = switchboard.joined(info.id.as_str()) => Ok(info),
        ended = &mut running => Err(ended?.err().unwrap_or(anyhow!("the hub stopped before {} joined", dir.display()))),
    }
}

async fn open(dir: &Path) -> Result<Engine> {
    let folder = dir.to_owned();
    let project = tokio::task::spawn_blocking(move || Project::open(&folder)).await??;
    if let Some(warning) = project.partial_warning() {
        tracing::warn!("{warning}");
    }
    Engine::start(project).await.context("cannot start the headless engine's thread")
}

async fn keep_joined(
    mut engine: Engine,
    client: HubClient,
    stop: CancellationToken,
    on_joined: fn(&ProjectInfo),
) -> Result<()> {
    let info = engine.info().clone();
    let mut retry = FIRST_RETRY;
    let mut last_trouble = String::new();
    let mut may_have_new_token = false;
    while let Some(dialled) = stop.run_until_cancelled(client.dial_link()).await {
        let trouble = match dialled {
            Ok(socket) => {
                let joined = || {
                    on_joined(&info);
                    (retry, may_have_new_token) = (FIRST_RETRY, client.is_local());
                    last_trouble.clear();
                };
                match engine.converse(socket, &stop, joined).await {
                    Ending::Stopped => break,
                    Ending::Dropped => "the link to the hub dropped".to_owned(),
                    // A local hub replaces its own token when that is revoked.
                    Ending::Refused(why) if why.code == ErrorCode::UNAUTHORIZED && may_have_new_token => {
                        why.to_string()
                    }
                    Ending::Refused(why) => return Err(why.into()),
                }
            }
            Err(error) if error.is_transient() => error.to_string(),
            Err(error) => return Err(error.into()),
        };
        if trouble != last_trouble && !stop.is_cancelled() {
            tracing::warn!("{trouble}; {} keeps trying", info.name);
            last_trouble = trouble;
        }
        stop.run_until_cancelled(tokio::time::sleep(retry)).await;
        retry = (retry * 2).min(LAST_RETRY);
    }
    Ok(())
}
