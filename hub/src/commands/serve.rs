use anyhow::Result;

use super::{output::print, signals::stop_requested};
use crate::{server::Server, settings::SettingsArgs, state_dir::StateDir};

pub type Args = SettingsArgs;

pub async fn run(args: Args, state: StateDir) -> Result<()> {
    let stop = stop_requested()?;
    let settings = args.resolve(&state)?;
    let server = Server::start(state, settings).await?;
    print(format_args!("MCP        {}/mcp", server.services.local_url))?;
    stop.cancelled().await;
    server.stop().await;
    Ok(())
}
