use std::time::Duration;

use anyhow::Result;
use reqwest::Method;

use super::{
    UsageError,
    output::{print, print_json, print_table},
};
use crate::{
    auth::{NewToken, Role, TokenError, TokenKind, TokenRecord, Tokens},
    client::HubClient,
    http::status::RELOAD_TOKENS,
    state_dir::StateDir,
    store::{format_time, now_ms},
};

#[derive(clap::Subcommand)]
pub enum Args {
    /// Print a new token
    Create {
        /// What its bearer may do
        #[arg(long)]
        role: Role,
        #[command(flatten)]
        grant: Grant,
    },
    /// List the tokens and invites that have not been revoked
    List {
        /// Include the revoked ones
        #[arg(long)]
        all: bool,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// End a token or an invite, and close its connections
    Revoke { name: String },
}

#[derive(clap::Args)]
pub struct Grant {
    /// Whose it is, as the audit log and the owners of projects will see it
    #[arg(long)]
    name: String,
    /// Limit it to the project with this id or name (repeatable) [default: all]
    #[arg(long, value_name = "PROJECT")]
    project: Vec<String>,
    /// End it after this long, such as 12h or 30d [default: never]
    #[arg(long, value_name = "TIME", value_parser = super::time_span::parse)]
    expires: Option<Duration>,
}

impl Grant {
    pub fn issue(self, tokens: &Tokens, role: Role, kind: TokenKind) -> Result<String> {
        let new = NewToken { name: self.name, role, kind, projects: self.project, lifetime: self.expires };
        tokens.create(new).map_err(|error| match error {
            TokenError::Taken(_) | TokenError::Store(_) => error.into(),
            _ => UsageError::new(error).into(),
        })
    }
}

pub async fn run(args: Args, state: StateDir) -> Result<()> {
    let tokens = Tokens::open(&state)?;
    match args {
        Args::Create { role, grant } => {
            print(grant.issue(&tokens, role, TokenKind::General)?)?;
            note_if_unserved(&state);
            Ok(())
        }
        Args::List { all, json } => {
            note_if_unserved(&state);
            let mut records = tokens.list()?;
            records.retain(|token| all || token.revoked_ms.is_none());
            if json {
                return print_json(&records);
            }
            print_table(["NAME", "ROLE", "PROJECTS", "CREATED", "STATE"], records.into_iter().map(row))
        }
        Args::Revoke { name } => {
            tokens.revoke(&name)?;
            // A hub that misses this still notices by itself a moment later.
            HubClient::local(&state, Role::Admin, None)?.ask(Method::POST, RELOAD_TOKENS).await.ok();
            eprintln!("Revoked `{name}`.");
            Ok(())
        }
    }
}

/// A service has a state folder of its own, and a token made in any other is of no use to it.
pub fn note_if_unserved(state: &StateDir) {
    if !state.has_been_served() {
        let folder = state.path().display();
        eprintln!(
            "No hub has run with the state folder {folder} yet. If yours uses another, pass --state-dir."
        );
    }
}

fn row(token: TokenRecord) -> [String; 5] {
    let state = match (token.revoked_ms, token.expires_ms) {
        (Some(revoked), _) => format!("revoked {}", format_time(revoked)),
        (None, Some(end)) if token.is_valid_at(now_ms()) => format!("valid until {}", format_time(end)),
        (None, Some(end)) => format!("expired {}", format_time(end)),
        (None, None) => "valid".to_owned(),
    };
    let projects = if token.projects.is_empty() { "all".to_owned() } else { token.projects.join(", ") };
    [token.name, token.role.to_string(), projects, format_time(token.created_ms), state]
}
