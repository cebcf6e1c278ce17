use anyhow::Result;
use uihub_protocol::Invite;

use super::{
    output::print,
    token::{Grant, note_if_unserved},
};
use crate::{
    auth::{Role, TokenKind, Tokens},
    state_dir::StateDir,
    team::Team,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    grant: Grant,
    /// What the machine may do
    #[arg(long, default_value = "editor")]
    role: Role,
}

pub fn run(args: Args, state: StateDir) -> Result<()> {
    let tokens = Tokens::open(&state)?;
    let team = Team::of(&state, &tokens)?;
    // The token comes last, so that a fault in the certificate does not use up its name.
    let blank = team.invite(String::new())?;
    let invite = Invite { token: args.grant.issue(&tokens, args.role, TokenKind::Invite)?, ..blank };
    print(invite.encode())?;

    eprintln!(
        "Send this privately: it is a key to the hub. {}",
        match args.role {
            Role::Editor => "Its receiver pastes it into Window > uihub > Connections in Unity.",
            _ => "Its receiver sets an agent up with `uihub config CLIENT --invite INVITE`.",
        }
    );
    if !team.settings().is_shared() {
        eprintln!("It will work once the hub is started with `uihub serve --lan`.");
    }
    note_if_unserved(&state);
    Ok(())
}
