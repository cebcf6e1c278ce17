use std::time::Duration;

use anyhow::{Context, Result, bail};
use reqwest::Method;
use tokio::time::{Instant, sleep};
use uihub_access::{Lifetime, NewToken, Role, TokenError, TokenKind, TokenRecord, Tokens, is_project_id};
use uihub_protocol::ErrorCode;
use uihub_server::{
    status::{RELOAD_TOKENS, WHOAMI},
    team::Team,
};
use uihub_state::{
    StateDir,
    time::{format_time, now_ms},
};

use super::{
    UsageError,
    output::{note, print, print_json, print_table},
};
use crate::client::{HubClient, HubError};

/// A running hub has this long to start refusing a revoked token. It looks at the store twice a second.
const REFUSED_WITHIN: Duration = Duration::from_secs(3);

#[derive(clap::Subcommand)]
pub enum Args {
    /// Print a new token
    Create {
        /// What its bearer may do
        #[arg(long)]
        role: Role,
        /// It is for your own program on this machine, which counts as your projects' owner
        #[arg(long)]
        local: bool,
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
    /// Add a project to those that a token or an invite is limited to
    Allow {
        /// The name of the token or invite
        name: String,
        /// The project's id, or a name that the limit does not have yet
        project: String,
    },
    /// End a token or an invite, and close its connections
    Revoke {
        /// The name of the token or invite
        name: String,
    },
}

#[derive(clap::Args)]
pub struct Grant {
    /// Whose it is, as the call log and the owners of projects will see it
    #[arg(long)]
    name: String,
    /// Limit it to the project with this id or name (repeatable) [default: all]
    #[arg(long, value_name = "PROJECT")]
    project: Vec<String>,
    /// End it after this long, such as 12h or 30d, or `never` [default: never for a token; for an
    /// invite, after 7 days unless it is used, and then 90 days after its last use]
    #[arg(long, value_name = "TIME", value_parser = parse_lifetime)]
    expires: Option<Lifetime>,
}

fn parse_lifetime(text: &str) -> Result<Lifetime, &'static str> {
    if text == "never" { Ok(Lifetime::Unlimited) } else { super::time_span::parse(text).map(Lifetime::Fixed) }
}

impl Grant {
    pub fn token(self, role: Role, kind: TokenKind) -> NewToken {
        let usual = NewToken::new(self.name, role, kind);
        NewToken { projects: self.project, lifetime: self.expires.unwrap_or(usual.lifetime), ..usual }
    }
}

/// Returns the token's text.
pub async fn issue(state: &StateDir, tokens: &Tokens, new: NewToken) -> Result<String> {
    let (name, is_limited) = (new.name.clone(), !new.projects.is_empty());
    let text = tokens.create(new).map_err(as_command_error)?;
    if is_limited {
        // So that its names are tied to the projects that have them at this moment.
        tell_hub(state).await;
        note_limit(&tokens.named(&name)?);
    }
    Ok(text)
}

fn as_command_error(error: TokenError) -> anyhow::Error {
    match error {
        TokenError::Taken(_) | TokenError::Unknown(_) | TokenError::Store(_) => error.into(),
        _ => UsageError::new(error).into(),
    }
}

pub async fn run(args: Args, state: StateDir) -> Result<()> {
    match args {
        Args::Create { role, local, grant } => {
            let kind = if local { TokenKind::Local } else { TokenKind::General };
            print(issue(&state, &Tokens::open(&state)?, grant.token(role, kind)).await?)?;
            note_if_unserved(&state);
            Ok(())
        }
        Args::List { all, json } => list(&state, all, json),
        Args::Allow { name, project } => {
            let tokens = Tokens::open(&state)?;
            tokens.allow(&name, &project).map_err(as_command_error)?;
            tell_hub(&state).await;
            note(format_args!("`{name}` is limited to {}.", limit(&tokens.named(&name)?)));
            Ok(())
        }
        Args::Revoke { name } => revoke(&state, &name).await,
    }
}

fn list(state: &StateDir, all: bool, json: bool) -> Result<()> {
    let tokens = Tokens::open(state)?;
    note_if_unserved(state);
    let mut records = tokens.list()?;
    records.retain(|token| all || token.revoked_ms.is_none());
    // Whoever lists tokens to revoke one must not be stopped by a fault in the settings.
    let void = void_invites(state, &tokens).unwrap_or_else(|error| {
        note(format_args!("The invites' key could not be checked: {error:#}"));
        Vec::new()
    });
    let listed = records.into_iter().map(|token| Listed { void: void.contains(&token.id), token });
    if json {
        return print_json(&listed.collect::<Vec<_>>());
    }
    print_table(["NAME", "ROLE", "PROJECTS", "CREATED", "STATE"], listed.map(row))
}

/// Warns of them, and returns their ids.
pub fn void_invites(state: &StateDir, tokens: &Tokens) -> Result<Vec<String>> {
    let team = Team::of(state, tokens)?;
    if let Some(warning) = team.void_invites_warning(tokens)? {
        note(format_args!("Warning: {warning}."));
    }
    Ok(team.void_invites(tokens)?.into_iter().map(|invite| invite.id).collect())
}

async fn revoke(state: &StateDir, name: &str) -> Result<()> {
    let still_works = || format!("`{name}` was not revoked, and still works");
    let tokens = Tokens::open(state).with_context(still_works)?;
    let token = match tokens.named(name) {
        Err(unknown @ TokenError::Unknown(_)) => return Err(unknown.into()),
        found => found.with_context(still_works)?,
    };
    tokens.revoke(&token).with_context(still_works)?;
    tell_hub(state).await;
    wait_until_refused(state, tokens.text_of(&token)).await.with_context(|| {
        format!("`{name}` is revoked on disk, but still works in the running hub until you restart that")
    })?;
    note(format_args!("Revoked `{name}`."));
    Ok(())
}

/// Tries the token itself, since nothing less shows that it has stopped working.
async fn wait_until_refused(state: &StateDir, token: String) -> Result<()> {
    let bearer = HubClient::local(state, Role::Look, Some(token))?;
    let deadline = Instant::now() + REFUSED_WITHIN;
    loop {
        match bearer.ask(Method::GET, WHOAMI).await {
            Err(HubError::NotRunning(_)) => return Ok(()),
            Err(HubError::Refused(refusal)) if refusal.code == ErrorCode::UNAUTHORIZED => return Ok(()),
            _ if Instant::now() < deadline => sleep(Duration::from_millis(50)).await,
            Ok(_) => bail!("the hub accepts it"),
            Err(error) => return Err(error.into()),
        }
    }
}

/// A hub that misses this notices by itself a moment later.
async fn tell_hub(state: &StateDir) {
    if let Ok(admin) = HubClient::local(state, Role::Admin, None) {
        admin.ask(Method::POST, RELOAD_TOKENS).await.ok();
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

fn note_limit(token: &TokenRecord) {
    for name in token.projects.iter().filter(|entry| !is_project_id(entry)) {
        match (claimed_ids(token, name).as_slice(), token.role) {
            ([], Role::Editor) => {
                note(format_args!("{name} stands for the first project that joins with it by that name."))
            }
            ([], _) => note(format_args!(
                "The hub knows no project named {name} yet, so it stands for the first that joins."
            )),
            (ids, _) => note(format_args!("{name} stands for {}.", ids.join(" and "))),
        }
    }
}

fn claimed_ids<'a>(token: &'a TokenRecord, name: &str) -> Vec<&'a str> {
    token.claims.iter().filter(|claim| claim.name == name).map(|claim| claim.project_id.as_str()).collect()
}

/// Such as `Shop (shop-1a2b3c4d), Kiosk`.
fn limit(token: &TokenRecord) -> String {
    let describe = |entry: &String| match claimed_ids(token, entry).as_slice() {
        [] => entry.clone(),
        [id] => format!("{entry} ({id})"),
        [.., last] => format!("{entry} ({last} and others)"),
    };
    if token.projects.is_empty() {
        return "all".to_owned();
    }
    token.projects.iter().map(describe).collect::<Vec<_>>().join(", ")
}

#[derive(serde::Serialize)]
struct Listed {
    #[serde(flatten)]
    token: TokenRecord,
    /// An invite that pins a key which the hub has lost.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    void: bool,
}

fn row(Listed { token, void }: Listed) -> [String; 5] {
    let state = match (token.revoked_ms, token.expires_ms) {
        (Some(revoked), _) => format!("revoked {}", format_time(revoked)),
        _ if void => "void: the key that it pins is missing".to_owned(),
        (None, Some(end)) if !token.is_valid_at(now_ms()) => format!("expired {}", format_time(end)),
        (None, Some(end)) if token.renews => format!("valid until {}, and longer if used", format_time(end)),
        (None, Some(end)) => format!("valid until {}", format_time(end)),
        (None, None) => "valid".to_owned(),
    };
    let projects = limit(&token);
    [token.name, token.role.to_string(), projects, format_time(token.created_ms), state]
}
