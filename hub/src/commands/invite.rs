use anyhow::Result;
use uihub_access::{Lifetime, NewToken, Role, TokenKind, Tokens};
use uihub_protocol::Invite;
use uihub_server::team::Team;
use uihub_state::StateDir;

use super::{
    output::print,
    token::{Grant, issue, note_if_unserved, void_invites},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    grant: Grant,
    /// What its receiver may do. A person needs `member`, which serves their engines and their agents
    #[arg(long, default_value = "editor")]
    role: Role,
}

pub async fn run(args: Args, state: StateDir) -> Result<()> {
    let tokens = Tokens::open(&state)?;
    let team = Team::of(&state, &tokens)?;
    void_invites(&state, &tokens)?;
    team.record_pins(&tokens)?;
    // The token comes last, so that a fault in the certificate does not use up its name.
    let blank = team.invite(String::new())?;
    let new = NewToken { pin: blank.pin.clone(), ..args.grant.token(args.role, TokenKind::Invite) };
    let lifetime = new.lifetime;
    let invite = Invite { token: issue(&state, &tokens, new).await?, ..blank };
    print(invite.encode())?;

    eprintln!(
        "Send this privately: it is a key to the hub. {}",
        match args.role {
            Role::Editor => {
                "Its receiver pastes it into Window > uihub > Connections in Unity. It cannot call tools: for a person \
                 who also has an agent, invite with `--role member`."
            }
            Role::Member => {
                "Its receiver pastes it into Window > uihub > Connections in Unity, and sets an agent up with \
                 `uihub config CLIENT --invite INVITE`."
            }
            _ => "Its receiver sets an agent up with `uihub config CLIENT --invite INVITE`.",
        }
    );
    if lifetime == Lifetime::WhileUsed {
        eprintln!(
            "It expires unless it is used within 7 days, and after that only if it lies unused for 90."
        );
    }
    if !team.settings().is_shared() {
        eprintln!("It will work once the hub is started with `uihub serve --lan`.");
    }
    note_if_unserved(&state);
    Ok(())
}
