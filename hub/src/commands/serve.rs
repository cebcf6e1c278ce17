use anyhow::Result;

use super::{headless, output::print, signals::stop_requested};
use crate::{
    on_demand,
    server::{Server, Services},
    settings::SettingsArgs,
    state_dir::StateDir,
};

#[derive(clap::Args)]
pub struct Args {
    /// Stop once no stdio bridge and no project is left
    #[arg(long, hide = true)]
    on_demand: bool,
    /// Print no link that signs in to the dashboard, as where the output goes to a log
    #[arg(long, env = "UIHUB_NO_SIGN_IN_LINK", value_parser = clap::builder::BoolishValueParser::new())]
    no_sign_in_link: bool,
    #[command(flatten)]
    settings: SettingsArgs,
}

pub async fn run(args: Args, state: StateDir) -> Result<()> {
    let stop = stop_requested()?;
    let settings = args.settings.resolve(&state)?;
    // Each Editor is a socket, and macOS starts a process with room for 256.
    rlimit::increase_nofile_limit(u64::MAX).ok();

    let projects = settings.headless.clone();
    let server = Server::start(state, settings).await?;
    for dir in &projects {
        headless::join(dir, &server).await?;
    }
    let url = &server.services.local_url;
    let dashboard = if args.no_sign_in_link || args.on_demand {
        format!("{url}/")
    } else {
        server.dashboard.admin_link()?.at(url)
    };
    // A hub that runs in the background may have no one left to read this.
    print(addresses(&server.services, &dashboard)).ok();
    tracing::info!(state = %server.services.state.path().display(), "the hub is ready");

    let _keep_bridges_waiting = tokio::select! {
        () = stop.cancelled() => None,
        lease = on_demand::until_unused(&server.services.state, &server.services.hub), if args.on_demand => Some(lease?),
    };
    server.stop().await;
    tracing::info!("the hub has stopped");
    Ok(())
}

fn addresses(services: &Services, dashboard: &str) -> String {
    let mut lines = vec![format!("MCP        {}/mcp", services.local_url), format!("Dashboard  {dashboard}")];
    if let Some(team) = &services.team {
        let settings = team.settings();
        lines.extend(settings.public_url.iter().map(|url| format!("Public     {url}/mcp")));
        lines.extend(settings.lan.enabled.then(|| format!("LAN        {}/mcp", team.direct_url())));
    }
    lines.join("\n")
}
