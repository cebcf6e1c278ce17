//! The HTTPS port: serving it, announcing it, and keeping its certificate current.

use std::{
    sync::Arc,
    time::{Duration, SystemTime},
};

use anyhow::Result;
use axum::{
    Router,
    http::{
        StatusCode,
        header::{CACHE_CONTROL, CONTENT_TYPE},
    },
    routing::get,
};
use tokio::task::spawn_blocking;
use uihub_access::{
    names::HostName,
    tls::{AUTHORITY_FILE, Presenter, key_file},
};
use uihub_endpoints::http::{Connections, Listeners, Responder};
use uihub_protocol::HubInfo;
use uihub_state::time::now_ms;

use super::Team;
use crate::mdns::Announcement;

const CHECK_INTERVAL: Duration = Duration::from_secs(1);
const RENEWAL_PERIOD_MS: i64 = 7 * 24 * 60 * 60 * 1000;

/// An HTTPS port that is ready to serve.
pub struct Lan {
    listeners: Listeners,
    team: Arc<Team>,
    grounds: Grounds,
    presenter: Arc<Presenter>,
}

/// All that a certificate is made from. When it changes, so must the certificate.
#[derive(PartialEq)]
struct Grounds {
    names: Vec<HostName>,
    files_changed: Vec<Option<SystemTime>>,
    period: i64,
}

impl Lan {
    pub fn new(listeners: Listeners, team: Arc<Team>) -> Result<Self> {
        for warning in team.certificate_warnings()? {
            tracing::warn!("{warning}");
        }
        Ok(Self {
            grounds: Grounds::of(&team),
            presenter: Presenter::new(team.certificate()?),
            listeners,
            team,
        })
    }

    pub fn dns_names(&self) -> Result<Vec<String>> {
        let own = self.team.names().into_iter().map(|name| name.to_string());
        Ok(own.chain(self.presenter.current().dns_names()?).collect())
    }

    /// The self-signed certificate is no secret, and a client believes it only if its key has the invite's pin.
    pub fn routes(&self) -> Router {
        let presenter = self.presenter.clone();
        let certificate = async move || {
            let pem = presenter.current().self_signed_pem().map(str::to_owned).ok_or(StatusCode::NOT_FOUND);
            pem.map(|pem| ([(CONTENT_TYPE, "application/x-pem-file"), (CACHE_CONTROL, "no-store")], pem))
        };
        Router::new().route("/link/certificate", get(certificate))
    }

    /// A hub that cannot announce itself still serves, at its address.
    pub fn serve(
        self,
        hub: &HubInfo,
        responder: &Arc<Responder>,
        connections: &Connections,
    ) -> Result<Option<Announcement>> {
        let Self { listeners, team, grounds, presenter } = self;
        let (mut addresses, port) = (listeners.addresses(), listeners.port());
        addresses.retain(|ip| team.settings.lan.mdns && !ip.is_loopback());

        listeners.serve(responder, connections, Some(presenter.clone().acceptor()?));
        tokio::spawn(
            responder.closed.clone().run_until_cancelled_owned(keep_current(team, grounds, presenter)),
        );

        if addresses.is_empty() {
            return Ok(None);
        }
        let announcement = Announcement::start(hub, &addresses, port);
        Ok(announcement.inspect_err(|error| tracing::warn!(%error, "cannot announce the hub by mDNS")).ok())
    }
}

impl Grounds {
    fn of(team: &Team) -> Self {
        let files = match team.settings.lan.own_certificate() {
            Some((chain, key)) => vec![chain.to_owned(), key.to_owned()],
            None => [AUTHORITY_FILE, key_file(team.settings.lan.key_type)]
                .map(|name| team.state.file(name))
                .into(),
        };
        let files_changed = files.iter().map(|file| file.metadata().and_then(|meta| meta.modified()).ok());
        Self {
            names: team.names(),
            files_changed: files_changed.collect(),
            period: now_ms() / RENEWAL_PERIOD_MS,
        }
    }
}

async fn keep_current(team: Arc<Team>, mut grounds: Grounds, presenter: Arc<Presenter>) {
    loop {
        tokio::time::sleep(CHECK_INTERVAL).await;
        let (team, presenter) = (team.clone(), presenter.clone());
        let Ok(newest) = spawn_blocking(move || renew_if_changed(&team, &grounds, &presenter)).await else {
            return;
        };
        grounds = newest;
    }
}

fn renew_if_changed(team: &Team, before: &Grounds, presenter: &Presenter) -> Grounds {
    let now = Grounds::of(team);
    // The key in memory still fits the invites, and a new one would not.
    let missing = team.missing_key_files();
    if now != *before && !missing.is_empty() {
        tracing::error!(
            "{} has gone from the state folder: restore it before a restart",
            missing.join(" and ")
        );
    } else if now != *before {
        match team.certificate() {
            Ok(certificate) => {
                presenter.replace(certificate);
                tracing::info!(url = team.direct_url(), "refreshed the certificate");
            }
            Err(error) => tracing::warn!("keeping the old certificate: {error:#}"),
        }
    }
    now
}
