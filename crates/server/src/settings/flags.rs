use std::{net::IpAddr, num::NonZeroU32, path::PathBuf};

use anyhow::Result;
use clap::{Parser, builder::BoolishValueParser};
use uihub_access::{
    names::{HostName, HubName, Origin, PublicUrl},
    tls::KeyType,
};
use uihub_state::StateDir;

use super::Settings;

// Each of these replaces its key in the settings file.
#[derive(Debug, Default, Parser)]
pub struct SettingsArgs {
    /// The settings file [default: uihub.toml in the state folder]
    #[arg(long, env = "UIHUB_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// The port on this machine's loopback; 0 picks a free one [default: 7341]
    #[arg(long, env = "UIHUB_PORT", value_name = "N")]
    port: Option<u16>,
    /// Also serve this Unity project, package or folder of UXML, with no Unity (repeatable)
    #[arg(long, value_name = "DIR")]
    headless: Vec<PathBuf>,
    /// The memory for heavy work and caches, of the hub and its headless projects together [default: 1024]
    #[arg(long, env = "UIHUB_MEMORY_MIB", value_name = "N")]
    memory_mib: Option<u32>,
    /// Let pages from this origin join as projects, besides those on localhost (repeatable)
    #[arg(long, env = "UIHUB_ALLOWED_ORIGINS", value_name = "ORIGIN", value_delimiter = ',')]
    allow_origin: Vec<Origin>,
    /// Keep the call log for this many days [default: 90]
    #[arg(long, env = "UIHUB_AUDIT_DAYS", value_name = "N")]
    audit_days: Option<NonZeroU32>,

    /// Also serve other machines, over HTTPS, and announce the hub by mDNS
    #[arg(long, env = "UIHUB_LAN", help_heading = SHARING, value_name = "BOOL")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_parser = BoolishValueParser::new())]
    lan: Option<bool>,
    /// The HTTPS port; 0 picks a free one [default: 7342]
    #[arg(long, env = "UIHUB_LAN_PORT", help_heading = SHARING, value_name = "N")]
    lan_port: Option<u16>,
    /// Listen and announce on this address only (repeatable) [default: all]
    #[arg(long, env = "UIHUB_LAN_ADDRESSES", help_heading = SHARING, value_name = "IP", value_delimiter = ',')]
    lan_address: Vec<IpAddr>,
    /// Do not announce the hub
    #[arg(long, env = "UIHUB_NO_MDNS", help_heading = SHARING, value_parser = BoolishValueParser::new())]
    no_mdns: bool,
    /// What teammates see the hub as [default: this machine's name]
    #[arg(long, env = "UIHUB_HUB_NAME", help_heading = SHARING)]
    name: Option<HubName>,
    /// Another name or address that reaches this hub (repeatable)
    #[arg(long, env = "UIHUB_HOSTS", help_heading = SHARING, value_name = "NAME", value_delimiter = ',')]
    host: Vec<HostName>,
    /// The https:// address of a reverse proxy in front of the hub
    #[arg(long, env = "UIHUB_PUBLIC_URL", help_heading = SHARING, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Your own certificate chain, as PEM, in place of a generated one
    #[arg(long, env = "UIHUB_TLS_CERT", help_heading = SHARING, value_name = "FILE")]
    tls_cert: Option<PathBuf>,
    /// Its private key, as PEM
    #[arg(long, env = "UIHUB_TLS_KEY", help_heading = SHARING, value_name = "FILE")]
    tls_key: Option<PathBuf>,
    /// The type of the generated key; changing it voids invites [default: p256]
    #[arg(long, env = "UIHUB_KEY_TYPE", help_heading = SHARING, value_name = "TYPE")]
    key_type: Option<KeyType>,
}

const SHARING: &str = "Sharing";

impl SettingsArgs {
    /// The variables alone, for commands that have none of these flags.
    pub(super) fn from_environment() -> Result<Self> {
        Ok(Self::try_parse_from(["uihub"])?)
    }

    pub fn resolve(self, state: &StateDir) -> Result<Settings> {
        fn unless_empty<T>(given: Vec<T>, otherwise: Vec<T>) -> Vec<T> {
            if given.is_empty() { otherwise } else { given }
        }

        let mut settings = Settings::read(state, self.config.as_deref())?;
        settings.name = self.name.unwrap_or(settings.name);
        settings.port = self.port.unwrap_or(settings.port);
        settings.headless = unless_empty(self.headless, settings.headless);
        settings.memory_mib = self.memory_mib.unwrap_or(settings.memory_mib);
        settings.public_url = self.public_url.or(settings.public_url);
        settings.hosts = unless_empty(self.host, settings.hosts);
        settings.allowed_origins = unless_empty(self.allow_origin, settings.allowed_origins);
        settings.audit.keep_days = self.audit_days.unwrap_or(settings.audit.keep_days);
        settings.lan.enabled = self.lan.unwrap_or(settings.lan.enabled);
        settings.lan.port = self.lan_port.unwrap_or(settings.lan.port);
        settings.lan.addresses = unless_empty(self.lan_address, settings.lan.addresses);
        settings.lan.mdns &= !self.no_mdns;
        settings.lan.tls_cert = self.tls_cert.or(settings.lan.tls_cert);
        settings.lan.tls_key = self.tls_key.or(settings.lan.tls_key);
        settings.lan.key_type = self.key_type.unwrap_or(settings.lan.key_type);

        for path in settings.paths() {
            *path = std::path::absolute(&path)?;
        }
        settings.check()?;
        Ok(settings)
    }
}
