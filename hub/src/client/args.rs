use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Result, bail};
use uihub_access::{Role, role_claimed_by, tls::Trust};
use uihub_endpoints::http::is_loopback_host;
use uihub_protocol::Invite;
use uihub_state::StateDir;
use url::Url;

use super::{HubClient, Route};
use crate::usage::UsageError;

// Secrets are plain text here and checked later, since clap would quote a bad one back.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Which hub")]
pub struct HubArgs {
    /// The hub's base address [default: this machine's hub]
    #[arg(long, env = "UIHUB_URL")]
    pub url: Option<String>,
    /// A token from `uihub token create`
    #[arg(long, env = "UIHUB_TOKEN", hide_env_values = true)]
    pub token: Option<String>,
    /// An invite from `uihub invite`, in place of the address and token
    #[arg(long, env = "UIHUB_INVITE", hide_env_values = true)]
    pub invite: Option<String>,
    /// Trust this certificate authority, from the hub's `uihub ca`
    #[arg(long, env = "UIHUB_CA_CERT", value_name = "FILE")]
    pub ca_cert: Option<PathBuf>,
}

impl HubArgs {
    /// Checks the arguments, and contacts nothing. `role` picks the local hub's token if none is given.
    pub fn client(&self, state: &StateDir, role: Role) -> Result<HubClient> {
        self.refuse_empty()?;
        let url = given(&self.url).map(base_url).transpose()?;
        let token = self.token()?;
        let unpinned = match &self.ca_cert {
            Some(file) => Trust::Authority(file.clone()),
            None => Trust::System,
        };

        if let Some(invite) = self.invite()? {
            let urls = match url {
                Some(url) => vec![url],
                None => invite.urls.iter().map(|url| base_url(url)).collect::<Result<_>>()?,
            };
            let token = token.map_or_else(|| checked_token(&invite.token), Ok)?;
            let hub_id = invite.pin.is_some().then_some(invite.hub_id);
            if urls.is_empty() && hub_id.is_none() {
                bail!(UsageError::new("this invite has no address: add --url"));
            }
            return HubClient::new(
                Route::remote(urls, hub_id, token),
                invite.pin.map_or(unpinned, Trust::Pin),
            );
        }
        let Some(url) = url else { return HubClient::local(state, role, token) };
        let Some(token) = token else {
            if state.running_hub()?.is_some_and(|hub| hub.url == url.replace("//localhost:", "//127.0.0.1:"))
            {
                return HubClient::local(state, role, None);
            }
            bail!(UsageError::new(format!("{url} needs a token: add --token, or use --invite")));
        };
        let trust = if url.starts_with("http://") { Trust::Nobody } else { unpinned };
        HubClient::new(Route::remote(vec![url], None, token), trust)
    }

    /// A script whose variable is unset must not fall back to the local hub, or to its stronger token.
    fn refuse_empty(&self) -> Result<()> {
        let is_empty = |value: &Option<String>| value.is_some() && given(value).is_none();
        if is_empty(&self.token) {
            bail!(UsageError::new("the token is empty: give one, or leave out --token and UIHUB_TOKEN"));
        }
        for (flag, variable, value) in
            [("url", "UIHUB_URL", &self.url), ("invite", "UIHUB_INVITE", &self.invite)]
        {
            if is_empty(value) && std::env::var(variable).ok() != *value {
                bail!(UsageError::new(format!("--{flag} is empty: give one, or leave the flag out")));
            }
        }
        Ok(())
    }

    /// The variables that would make another `uihub` process choose the same hub.
    pub fn variables(&self) -> Result<BTreeMap<&'static str, String>> {
        let ca_cert = self.ca_cert.as_ref().map(std::path::absolute).transpose()?;
        let variables = [
            ("UIHUB_URL", given(&self.url).map(base_url).transpose()?),
            ("UIHUB_TOKEN", self.token()?),
            ("UIHUB_INVITE", self.invite()?.as_ref().map(Invite::encode)),
            ("UIHUB_CA_CERT", ca_cert.map(|file| file.to_string_lossy().into_owned())),
        ];
        Ok(variables.into_iter().filter_map(|(name, value)| Some((name, value?))).collect())
    }

    /// What the given token or invite says of itself, unchecked.
    pub fn claimed_role(&self) -> Result<Option<Role>> {
        let token = self.token()?.or(self.invite()?.map(|invite| invite.token));
        Ok(token.as_deref().and_then(role_claimed_by))
    }

    pub fn has_credentials(&self) -> bool {
        given(&self.token).or(given(&self.invite)).is_some()
    }

    pub fn token(&self) -> Result<Option<String>> {
        given(&self.token).map(checked_token).transpose()
    }

    pub fn invite(&self) -> Result<Option<Invite>> {
        let invite = given(&self.invite).map(str::parse::<Invite>).transpose();
        invite.map_err(|error| UsageError::new(error).into())
    }
}

/// An address or invite variable that is set to nothing counts as unset.
fn given(value: &Option<String>) -> Option<&str> {
    value.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

fn checked_token(text: &str) -> Result<String> {
    if text.parse::<Invite>().is_ok() {
        bail!(UsageError::new("that is an invite and not a token: pass it as --invite"));
    }
    if !text.bytes().all(|byte| byte.is_ascii_graphic()) {
        bail!(UsageError::new("the token has spaces or other stray characters in it: copy it again"));
    }
    Ok(text.to_owned())
}

/// Also takes the MCP address, which is the one that people have at hand.
fn base_url(text: &str) -> Result<String> {
    let Some(url) = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https")) else {
        bail!(UsageError::new("the hub's address must look like https://HOST:PORT or http://127.0.0.1:PORT"));
    };
    if url.scheme() == "http" && !url.host_str().is_some_and(is_loopback_host) {
        bail!(UsageError::new(
            "a token is not sent in plain text to another machine: start the hub with --lan, and use \
             its https:// address or an invite"
        ));
    }
    let path = url.path().trim_end_matches('/');
    Ok(format!("{}{}", url.origin().ascii_serialization(), path.strip_suffix("/mcp").unwrap_or(path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_cut_down_to_its_base() {
        for text in ["http://[::1]:7341", "http://[::1]:7341/", "http://[::1]:7341/mcp?project=a"] {
            assert_eq!(base_url(text).unwrap(), "http://[::1]:7341");
        }
        for text in ["localhost:7341", "ws://localhost", "http://192.168.1.9:7341", "http://build.local"] {
            assert!(base_url(text).unwrap_err().is::<UsageError>(), "{text}");
        }
    }
}
