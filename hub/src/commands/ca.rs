use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use uihub_access::Tokens;
use uihub_server::team::Team;
use uihub_state::StateDir;

use super::output::print;

#[derive(clap::Args)]
pub struct Args {
    /// First replace it with one for the hub's present names. Invites keep working
    #[arg(long)]
    renew: bool,
    /// Write it to this file, which is safer than `>` in Windows PowerShell
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, state: StateDir) -> Result<()> {
    let team = Team::of(&state, &Tokens::open(&state)?)?;
    ensure!(
        team.has_authority() || team.settings().is_shared(),
        "no hub on this machine has served a team, so there is no authority here: run `uihub ca` on the hub's \
         machine, once `uihub serve --lan` has started there"
    );
    if args.renew {
        team.renew_authority()?;
        eprintln!("Clients that trusted the old authority now need this one.");
    }
    let pem = team.ca_pem()?.context(
        "this hub is reached through your own certificate or proxy, so clients need that one's authority",
    )?;
    match args.out {
        Some(file) => std::fs::write(&file, pem).with_context(|| format!("cannot write {}", file.display())),
        None => print(pem.trim_end()),
    }
}
