//! Announcing a hub on the local network, and finding those that others announce.
//! An announcement is a hint about where to look, and never a reason to trust.

use std::net::{IpAddr, SocketAddr};

use anyhow::{Context, Result};
use mdns_sd::{Receiver, ResolvedService, ServiceDaemon, ServiceEvent};
use serde::Serialize;
use uihub_protocol::MDNS_SERVICE;

/// A hub, as it describes itself.
#[derive(Debug, Serialize)]
pub struct Sighting {
    pub id: String,
    pub name: String,
    pub version: String,
    pub urls: Vec<String>,
}

/// Looks for hubs until it is dropped.
pub struct Browser {
    daemon: ServiceDaemon,
    events: Receiver<ServiceEvent>,
}

impl Browser {
    pub fn start() -> Result<Self> {
        let daemon = ServiceDaemon::new().context("cannot use mDNS")?;
        let events = daemon.browse(MDNS_SERVICE).context("cannot use mDNS")?;
        Ok(Self { daemon, events })
    }

    /// A hub is seen again each time more of its addresses arrive.
    pub async fn next(&self) -> Option<Sighting> {
        loop {
            if let ServiceEvent::ServiceResolved(service) = self.events.recv_async().await.ok()? {
                return Some(Sighting::from(&*service));
            }
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.daemon.shutdown().ok();
    }
}

impl From<&ResolvedService> for Sighting {
    fn from(service: &ResolvedService) -> Self {
        let text = |key| service.get_property_val_str(key).unwrap_or_default().replace(char::is_control, " ");
        let mut addresses: Vec<IpAddr> = service.addresses.iter().map(|ip| ip.to_ip_addr()).collect();
        // A URL cannot say which interface a link-local IPv6 address is on.
        addresses.retain(|ip| !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local()));
        addresses.sort();
        addresses.dedup();
        let urls = addresses.into_iter().map(|ip| format!("https://{}", SocketAddr::new(ip, service.port)));
        Self { id: text("id"), name: text("name"), version: text("version"), urls: urls.collect() }
    }
}
