//! Finds a hub on another machine: at the addresses that we were given, else through mDNS.

use std::{
    collections::HashSet,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use futures_util::{StreamExt, stream::FuturesUnordered};
use parking_lot::Mutex;
use reqwest::StatusCode;
use tokio::time::{Instant, sleep, sleep_until};
use uihub_access::{proof_of, split_token};
use uihub_endpoints::{
    http::is_loopback_host,
    proof::{CHALLENGE_HEADER, PROOF_HEADER, PROOF_PATH, UNSIGNED_HEADER},
};
use uihub_server::{mdns::Browser, status::HEALTH};
use uihub_state::ids;
use url::Url;

use super::{Endpoint, HubError, send};

/// The head start of each address over the next, and of them all over mDNS.
const STAGGER: Duration = Duration::from_millis(250);
const BROWSE_TIME: Duration = Duration::from_secs(3);
/// Anyone on the network can announce addresses.
/// Limit: announced addresses that are tried for an invite. The rest are left out.
const MAX_CANDIDATES: usize = 64;

pub struct Remote {
    /// The one that worked last comes first.
    urls: Mutex<Vec<String>>,
    /// Present only with a pin, since nothing else would tell a false announcement from a true one.
    hub_id: Option<String>,
    token: String,
    /// A hub has proved that it issued the token, so a later failure is no fault of the token's.
    was_proved: AtomicBool,
}

impl Remote {
    pub fn new(urls: Vec<String>, hub_id: Option<String>, token: String) -> Self {
        Self { urls: Mutex::new(urls), hub_id, token, was_proved: false.into() }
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
        if url.starts_with("http://") {
            self.check_issuer(http, &url).await?;
        }
        urls.retain(|other| *other != url);
        urls.insert(0, url.clone());
        urls.truncate(MAX_CANDIDATES / 2);
        *self.urls.lock() = urls;
        Ok(Endpoint { url, token: self.token.clone() })
    }

    /// With no TLS, only this tells the hub from another program that has taken its port.
    async fn check_issuer(&self, http: &reqwest::Client, url: &str) -> Result<(), HubError> {
        let Some((unsigned, signature)) = split_token(&self.token) else { return Ok(()) };
        let challenge = ids::random() + &ids::random();
        let question = http.head(format!("{url}{PROOF_PATH}")).header(CHALLENGE_HEADER, &challenge);
        let answer =
            send(url, question.header(UNSIGNED_HEADER, unsigned), |status| !status.is_server_error()).await?;
        let expected = proof_of(signature, challenge.as_bytes());
        let is_proved = answer.headers().get(PROOF_HEADER).is_some_and(|proof| *proof == expected);
        match (is_proved, self.was_proved.fetch_or(is_proved, Ordering::Relaxed)) {
            (true, _) => Ok(()),
            (false, true) => Err(HubError::Unreachable {
                url: url.to_owned(),
                cause: "another program has its port".into(),
            }),
            (false, false) => Err(HubError::NotIssuer(url.to_owned())),
        }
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
                    Err(error @ HubError::LocalNetworkDenied { .. })
                        if !matches!(failure, Some(HubError::Impostor(_))) => failure = Some(error),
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
        self.urls.lock().clone()
    }
}

fn is_loopback_url(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| url.host_str().is_some_and(is_loopback_host))
}
