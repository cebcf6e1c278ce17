//! Finds a hub on another machine: at the addresses that we were given, else through mDNS.

use std::{
    collections::HashSet,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use futures_util::{StreamExt, stream::FuturesUnordered};
use reqwest::StatusCode;
use tokio::time::{Instant, sleep, sleep_until};
use url::Url;

use super::{Endpoint, HubError, send};
use crate::{
    http::{is_loopback_host, status::HEALTH},
    mdns::Browser,
};

/// The head start of each address over the next, and of them all over mDNS.
const STAGGER: Duration = Duration::from_millis(250);
const BROWSE_TIME: Duration = Duration::from_secs(3);
/// Anyone on the network can announce addresses.
const MAX_CANDIDATES: usize = 64;

pub struct Remote {
    /// The one that worked last comes first.
    urls: Mutex<Vec<String>>,
    /// Present only with a pin, since nothing else would tell a false announcement from a true one.
    hub_id: Option<String>,
    token: String,
}

impl Remote {
    pub fn new(urls: Vec<String>, hub_id: Option<String>, token: String) -> Self {
        Self { urls: Mutex::new(urls), hub_id, token }
    }

    pub fn is_loopback(&self) -> bool {
        self.urls().iter().all(|url| is_loopback_url(url))
    }

    pub async fn locate(&self, http: &reqwest::Client) -> Result<Endpoint, HubError> {
        let mut urls = self.urls();
        let url = match urls.as_slice() {
            [only] if self.hub_id.is_none() => only.clone(),
            _ => self.search(http, &urls).await?,
        };
        urls.retain(|other| *other != url);
        urls.insert(0, url.clone());
        urls.truncate(MAX_CANDIDATES / 2);
        *self.urls.lock().unwrap_or_else(PoisonError::into_inner) = urls;
        Ok(Endpoint { url, token: self.token.clone() })
    }

    /// Races the addresses, without the token, and returns the first that proves to be the hub.
    async fn search(&self, http: &reqwest::Client, known: &[String]) -> Result<String, HubError> {
        let probe = async |url: String, delay: Duration| {
            if !delay.is_zero() {
                sleep(delay).await;
            }
            send(&url, http.get(format!("{url}{HEALTH}")), StatusCode::is_success).await.map(|_| url)
        };
        let mut probes: FuturesUnordered<_> =
            (0..).zip(known).map(|(place, url)| probe(url.clone(), STAGGER * place)).collect();
        let mut tried: HashSet<String> = known.iter().cloned().collect();
        let mut failure = None;

        // A hub that is known only on loopback is not on the network.
        let mut hub_id = self.hub_id.as_deref().filter(|_| known.is_empty() || !self.is_loopback());
        let mut browser: Option<Browser> = None;
        let mut alarm = Instant::now() + STAGGER * 2;
        loop {
            tokio::select! {
                Some(outcome) = probes.next() => match outcome {
                    Ok(url) => return Ok(url),
                    Err(error @ HubError::Impostor(_)) => failure = Some(error),
                    Err(error) => failure = failure.or(Some(error)),
                },
                () = sleep_until(alarm), if hub_id.is_some() => {
                    browser = if browser.is_none() { Browser::start().ok() } else { None };
                    hub_id = hub_id.filter(|_| browser.is_some());
                    alarm += BROWSE_TIME;
                }
                Some(hub) = async { browser.as_ref()?.next().await } => {
                    for url in hub.urls.into_iter().filter(|_| Some(hub.id.as_str()) == hub_id) {
                        if tried.len() < MAX_CANDIDATES && tried.insert(url.clone()) {
                            probes.push(probe(url, Duration::ZERO));
                        }
                    }
                }
                else => break,
            }
        }
        Err(failure.unwrap_or_else(|| HubError::Unreachable {
            url: "any address".into(),
            cause: "mDNS did not find it".into(),
        }))
    }

    fn urls(&self) -> Vec<String> {
        self.urls.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

fn is_loopback_url(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| url.host_str().is_some_and(is_loopback_host))
}
