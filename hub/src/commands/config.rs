use anyhow::{Context, Result, bail};

use super::{UsageError, output::print};
use crate::{
    auth::{NewToken, Role, TokenKind, Tokens, role_claimed_by},
    client::{Endpoint, HubArgs},
    settings::Settings,
    snippets::{Client, Connection, claude_command, snippet},
    state_dir::StateDir,
};

#[derive(clap::Args)]
pub struct Args {
    client: Client,
    /// Connect straight over HTTP, and not through `uihub mcp`
    #[arg(long)]
    http: bool,
    /// For claude-code: print a command to run, and not a file's content
    #[arg(long)]
    command: bool,
    /// The name of the token that is made for this machine's hub [default: the client's]
    #[arg(long)]
    name: Option<String>,
    /// That token's role [default: act]
    #[arg(long)]
    role: Option<Role>,
    /// Limit that token to the project with this id or name (repeatable)
    #[arg(long)]
    project: Vec<String>,
    #[command(flatten)]
    hub: HubArgs,
}

pub async fn run(args: Args, state: StateDir) -> Result<()> {
    args.check()?;
    let hub = args.hub.client(&state, Role::Act)?;
    let connection = match (hub.is_local(), args.http) {
        (true, false) => Connection::bridge(&state, [("UIHUB_TOKEN", args.local_token(&state)?)].into())?,
        (true, true) => {
            let url = format!("http://127.0.0.1:{}", Settings::in_force(&state)?.port);
            Connection::Http { url, token: args.local_token(&state)? }
        }
        (false, false) => Connection::bridge(&state, args.hub.variables()?)?,
        (false, true) => {
            let Endpoint { url, token } = hub.locate().await?;
            Connection::Http { url, token }
        }
    };

    if args.command {
        print(claude_command(&connection))?;
    } else {
        let snippet = snippet(args.client, &connection).context("this client has no such set-up")?;
        print(snippet.text)?;
        eprintln!(
            "Merge this into {}, then restart the client. It holds a token: keep it private.",
            snippet.place
        );
    }
    if matches!(&connection, Connection::Http { url, .. } if url.starts_with("https")) {
        eprintln!(
            "If the hub made its own certificate, the client must also trust the output of `uihub ca`."
        );
    }
    Ok(())
}

impl Args {
    fn check(&self) -> Result<()> {
        let shapes_token = self.name.is_some() || self.role.is_some() || !self.project.is_empty();
        let fault = if self.http && self.client == Client::ClaudeDesktop {
            "Claude Desktop reaches a private hub only through `uihub mcp`: leave --http out"
        } else if self.command && self.client != Client::ClaudeCode {
            "--command is for claude-code only"
        } else if self.role == Some(Role::Editor) {
            "an editor token cannot call tools: use --role look or --role act"
        } else if shapes_token && self.hub.has_credentials() {
            "--name, --role and --project shape a new token, so they do not go with --token or --invite"
        } else if self
            .hub
            .invite()?
            .is_some_and(|invite| role_claimed_by(&invite.token) == Some(Role::Editor))
        {
            "this invite is for an Editor and cannot call tools: ask for one made with --role look or act"
        } else {
            return Ok(());
        };
        bail!(UsageError::new(fault))
    }

    /// Each client has a token of its own, and so its own selection and its own name in the log.
    fn local_token(&self, state: &StateDir) -> Result<String> {
        if let Some(token) = self.hub.token()? {
            return Ok(token);
        }
        let name = self.name.clone().unwrap_or_else(|| self.client.name());
        let new = NewToken::new(name, self.role.unwrap_or(Role::Act), TokenKind::Local);
        Ok(Tokens::open(state)?.ensure(NewToken { projects: self.project.clone(), ..new })?)
    }
}
