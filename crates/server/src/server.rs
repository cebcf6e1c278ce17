//! Puts a running hub together from its parts, and takes it apart again.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use axum::{Router, middleware::from_fn_with_state};
use futures_util::future::{OptionFuture, join};
use tokio::{sync::broadcast, task::JoinHandle, time::timeout};
use tokio_util::sync::{CancellationToken, DropGuard};
use uihub_access::{Auth, Tokens};
use uihub_call_log::CallLog;
use uihub_endpoints::{
    http::{Connections, Listeners, Responder, Site, bearer::require_bearer},
    link, mcp,
    proof::{ProofKey, Prover},
};
use uihub_protocol::HubInfo;
use uihub_state::{ServeLock, StateDir};
use uihub_tools::Hub;

use crate::{
    Services,
    dashboard::Dashboard,
    mdns::Announcement,
    metrics::Metrics,
    settings::Settings,
    status,
    stores::OpenedFiles,
    team::{Lan, Team},
    web_sdk,
};

/// When the hub stops, running calls get this long to finish,
const FINISH_TIME: Duration = Duration::from_secs(1);
/// and then connections get this long to close.
const CLOSE_TIME: Duration = Duration::from_millis(500);

/// A hub that is listening. Dropping it stops it, but without waiting as [`Server::stop`] does.
pub struct Server {
    pub services: Services,
    pub dashboard: Arc<Dashboard>,
    responder: Arc<Responder>,
    announcement: Option<Announcement>,
    logging: JoinHandle<()>,
    close_log: DropGuard,
    _stop: DropGuard,
    _lock: ServeLock,
}

impl Server {
    pub async fn start(state: StateDir, mut settings: Settings) -> Result<Self> {
        let lock = state.lock()?;
        let auth = Arc::new(Auth::new(Tokens::open(&state)?)?);
        let call_log = CallLog::open(&state, settings.audit)?;
        let (loopback, lan) = bind(&mut settings)?;

        let info = HubInfo {
            id: auth.tokens().hub_id().to_owned(),
            name: settings.name.to_string(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
        };
        let team = Arc::new(Team::new(&state, &info.id, settings.clone()));
        warn_of_losses(&state, &team, auth.tokens())?;
        let lan = lan.map(|listeners| Lan::new(listeners, team.clone())).transpose()?;
        let certified = lan.as_ref().map(Lan::dns_names).transpose()?.unwrap_or_default();
        let site = Site::new(
            &settings.hosts,
            certified,
            settings.public_url.clone(),
            settings.allowed_origins.clone(),
        );

        let shutdown = CancellationToken::new();
        let stop = shutdown.clone().drop_guard();
        let services = Services {
            hub: Hub::start(info, &state, call_log.running.clone(), shutdown.clone())?,
            auth,
            call_log,
            metrics: Arc::new(Metrics::new()?),
            opened: Arc::new(OpenedFiles::note(&state)),
            state,
            local_url: format!("http://127.0.0.1:{}", settings.port),
            proof_key: ProofKey::random(),
            team: settings.is_shared().then_some(team),
            loopback: Connections::default(),
            lan: Connections::default(),
            asked_to_yield: broadcast::Sender::new(1),
            shutdown: shutdown.clone(),
            is_file_stale: Arc::default(),
            looked_up: Arc::default(),
        };

        services.hub.budget.set_size(settings.memory_mib);

        // The log closes after the connections, so that it has the calls that the stop cut short.
        let closing = CancellationToken::new();
        let calls = services.hub.activity.take_records();
        let metrics = services.metrics.clone();
        let logging = tokio::spawn(services.call_log.clone().record(
            calls,
            move |call| metrics.count_call(call),
            closing.clone(),
        ));
        let close_log = closing.drop_guard();

        // Before any project can join, and take a name that another has had.
        services.tie_names_to_past_projects().await;
        let dashboard = Dashboard::start(services.clone()).await;
        let routes = routes(&services, &dashboard).merge(lan.as_ref().map(Lan::routes).unwrap_or_default());
        let responder = Responder::new(site, routes, &shutdown);
        loopback.serve(&responder, &services.loopback, None);
        let announcement = match lan {
            Some(lan) => lan.serve(&services.hub.info, &responder, &services.lan)?,
            None => None,
        };
        settings.record_as_served(&services.state)?;
        services.publish()?;
        lock.mark_listening()?;
        tokio::spawn(shutdown.run_until_cancelled_owned(services.clone().keep_following_tokens()));
        Ok(Self {
            services,
            dashboard,
            responder,
            announcement,
            logging,
            close_log,
            _stop: stop,
            _lock: lock,
        })
    }

    pub async fn stop(self) {
        let Services { shutdown, loopback, lan, .. } = &self.services;
        let withdrawn = OptionFuture::from(self.announcement.map(Announcement::withdraw));
        timeout(FINISH_TIME, join(self.responder.close(), withdrawn)).await.ok();
        shutdown.cancel();
        timeout(CLOSE_TIME, join(loopback.all_closed(), lan.all_closed())).await.ok();
        drop(self.close_log);
        self.logging.await.ok();
    }
}

/// Says what a restore or a lost key has done, before a new key hides it.
fn warn_of_losses(state: &StateDir, team: &Team, tokens: &Tokens) -> Result<()> {
    for name in tokens.revoked_unknown_to_store()? {
        tracing::warn!(?name, "hub.db does not know that this token was revoked; it stays revoked");
    }
    if !team.settings().lan.enabled {
        return Ok(());
    }
    if Settings::last_served(state).is_some_and(|served| served.lan.enabled) {
        for file in team.missing_key_files() {
            tracing::warn!("{} is missing, so a new key takes its place", state.file(file).display());
        }
    }
    if let Some(warning) = team.void_invites_warning(tokens)? {
        tracing::error!("{warning}");
    }
    team.record_pins(tokens)
}

/// Returns the loopback and LAN listeners, and writes the ports that they got into the settings.
fn bind(settings: &mut Settings) -> Result<(Listeners, Option<Listeners>)> {
    let loopback = Listeners::loopback(settings.port)?;
    settings.port = loopback.port();
    if !settings.lan.enabled {
        return Ok((loopback, None));
    }
    let lan = Listeners::lan(&settings.lan.addresses, settings.lan.port)?;
    settings.lan.port = lan.port();
    Ok((loopback, Some(lan)))
}

fn routes(services: &Services, dashboard: &Arc<Dashboard>) -> Router {
    let bearer = from_fn_with_state(services.auth.clone(), require_bearer);
    let prover = Prover::of_hub(services.proof_key.clone(), services.auth.clone());
    let links = services.hub.links(Some(services.auth.clone()));
    Router::new()
        .merge(mcp::routes(services.hub.clone(), services.auth.clone()))
        .merge(link::routes(links, services.auth.clone(), prover.clone(), services.team.is_some()))
        .merge(crate::flows::routes(services.hub.clone()).route_layer(bearer.clone()))
        .merge(status::private_routes(services.clone()).route_layer(bearer))
        .merge(prover.routes())
        .merge(status::open_routes())
        .merge(web_sdk::routes())
        .merge(dashboard.routes())
        .fallback(status::not_found)
        .with_state(())
}
