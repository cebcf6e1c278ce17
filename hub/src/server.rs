//! Puts a running hub together from its parts, and takes it apart again.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use axum::{Router, middleware::from_fn_with_state};
use tokio_util::sync::{CancellationToken, DropGuard};
use uihub_protocol::{HubInfo, LOCAL_HUB_FILE, LocalHub};

use crate::{
    Hub,
    auth::{self, Auth, Role, Tokens},
    client::HubClient,
    http::{Connections, Front, Listeners, Site, status},
    link, mcp,
    settings::Settings,
    state_dir::{ServeLock, StateDir},
};

/// How long open connections get to finish once the hub stops.
const DRAIN_TIME: Duration = Duration::from_secs(1);

/// The parts of a running hub that routes share.
#[derive(Clone)]
pub struct Services {
    pub info: HubInfo,
    pub hub: Arc<Hub>,
    pub auth: Arc<Auth>,
    pub state: StateDir,
    /// `http://127.0.0.1:PORT`.
    pub local_url: String,
    pub shutdown: CancellationToken,
}

/// A hub that is listening. Dropping it stops it, but without waiting as [`Server::stop`] does.
pub struct Server {
    pub services: Services,
    connections: Connections,
    _stop: DropGuard,
    _lock: ServeLock,
    /// Last, so that the files in it are closed before it is removed.
    scratch: Option<tempfile::TempDir>,
}

impl Server {
    pub async fn start(state: StateDir, mut settings: Settings) -> Result<Self> {
        let lock = state.lock()?;
        let auth = Arc::new(Auth::new(Tokens::open(&state)?, settings.public_url.is_some())?);
        let loopback = Listeners::loopback(settings.port)?;
        settings.port = loopback.port();

        let shutdown = CancellationToken::new();
        let stop = shutdown.clone().drop_guard();
        let info = HubInfo {
            id: auth.tokens().hub_id().to_owned(),
            name: settings.name.to_string(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
        };
        let local_url = format!("http://127.0.0.1:{}", settings.port);
        let hub = Hub::start(info.clone(), shutdown.clone());
        let services = Services { info, hub, auth, state, local_url, shutdown: shutdown.clone() };

        let site = Site::new(&settings, Vec::new());
        let front = Arc::new(Front { site, router: routes(&services), shutdown: shutdown.clone() });
        let connections = Connections::default();
        loopback.serve(&front, &connections, None);
        settings.record_as_served(&services.state)?;
        services.publish()?;
        tokio::spawn(shutdown.run_until_cancelled_owned(services.clone().keep_following_tokens()));
        Ok(Self { services, connections, _stop: stop, _lock: lock, scratch: None })
    }

    /// A private hub on a free port, whose state goes when it does.
    pub async fn ephemeral() -> Result<Self> {
        let scratch = tempfile::Builder::new().prefix("uihub-").tempdir()?;
        let state = StateDir::resolve(Some(scratch.path().to_owned()))?;
        let mut server = Self::start(state, Settings { port: 0, ..Settings::default() }).await?;
        server.scratch = Some(scratch);
        Ok(server)
    }

    pub fn client(&self, role: Role) -> Result<HubClient> {
        HubClient::local(&self.services.state, role, None)
    }

    pub async fn stop(self) {
        self.services.shutdown.cancel();
        tokio::time::timeout(DRAIN_TIME, self.connections.all_closed()).await.ok();
    }
}

fn routes(services: &Services) -> Router {
    let bearer = from_fn_with_state(services.auth.clone(), auth::require_bearer);
    let link_token = from_fn_with_state(services.auth.clone(), auth::require_link_token);
    Router::new()
        .merge(mcp::routes(services.hub.clone()).route_layer(bearer.clone()))
        .merge(link::routes(services.hub.clone()).route_layer(link_token))
        .merge(status::private_routes(services.clone()).route_layer(bearer))
        .merge(status::open_routes())
        .fallback(status::not_found)
        .with_state(())
}

impl Services {
    /// Takes in what other processes have done to the tokens.
    pub async fn follow_tokens(&self) -> Result<()> {
        let services = self.clone();
        // A local token that was revoked is replaced, which is how they are rotated.
        tokio::task::spawn_blocking(
            move || if services.auth.refresh()? { services.publish() } else { Ok(()) },
        )
        .await?
    }

    async fn keep_following_tokens(self) {
        let mut was_failing = false;
        loop {
            tokio::time::sleep(auth::REFRESH_INTERVAL).await;
            let outcome = self.follow_tokens().await;
            if let (Err(error), false) = (&outcome, was_failing) {
                tracing::error!("cannot follow the token store, so revocations may be missed: {error:#}");
            }
            was_failing = outcome.is_err();
        }
    }

    /// Tells the programs on this machine how to reach the hub.
    fn publish(&self) -> Result<()> {
        let hub = LocalHub {
            hub_id: self.info.id.clone(),
            url: self.local_url.clone(),
            pid: std::process::id(),
            executable: std::env::current_exe()?.to_string_lossy().into_owned(),
            version: self.info.version.clone(),
            tokens: self.auth.tokens().local()?,
        };
        self.state.write_json(LOCAL_HUB_FILE, &hub)
    }
}
