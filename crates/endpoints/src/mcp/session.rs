//! Sessions for clients of the older MCP generation.
//!
//! A session id is a random part and a digest of that part with the token's id. So it works with no
//! other token, needs no memory while idle, and outlives a restart of the hub, after which the official
//! clients would not initialize again by themselves.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    sync::Arc,
};

use parking_lot::{Mutex, MutexGuard};
use tokio_util::sync::CancellationToken;
use uihub_access::Identity;
use uihub_state::ids;

/// Limit: the MCP sessions that are remembered as ended, and again as new. The oldest ended one works again, with
/// its token.
const MAX_REMEMBERED: usize = 4096;

#[derive(Default)]
pub struct Sessions(Mutex<State>);

#[derive(Default)]
struct State {
    closed: RecentSessions,
    /// They have opened no stream yet, so they have missed nothing.
    new: RecentSessions,
    /// By session, then by request id as JSON. The notification stream has the empty id.
    running: HashMap<String, HashMap<String, Arc<CancellationToken>>>,
}

#[derive(Default)]
struct RecentSessions {
    ids: HashSet<String>,
    in_order: VecDeque<String>,
}

impl RecentSessions {
    fn add(&mut self, session: &str) {
        self.ids.insert(session.to_owned());
        self.in_order.push_back(session.to_owned());
        if self.in_order.len() > MAX_REMEMBERED
            && let Some(oldest) = self.in_order.pop_front()
        {
            self.ids.remove(&oldest);
        }
    }
}

/// A request or stream that its session can cancel for as long as this lives.
pub struct Running {
    sessions: Arc<Sessions>,
    session: String,
    request: String,
    cancel: Arc<CancellationToken>,
}

impl Sessions {
    pub fn is_open(&self, session: &str, identity: &Identity) -> bool {
        session.split_once('-').is_some_and(|(random, proof)| proof == ids::digest(&[&identity.id, random]))
            && !self.lock().closed.ids.contains(session)
    }

    pub fn close(&self, session: &str) {
        let mut state = self.lock();
        state.running.get(session).into_iter().flat_map(HashMap::values).for_each(|cancel| cancel.cancel());
        state.closed.add(session);
    }

    /// Gives the new session's id.
    pub fn open(&self, identity: &Identity) -> String {
        let random = ids::random();
        let session = format!("{random}-{}", ids::digest(&[&identity.id, &random]));
        self.lock().new.add(&session);
        session
    }

    /// Whether the session is asking for its first stream, and so has missed nothing.
    pub fn take_if_new(&self, session: &str) -> bool {
        self.lock().new.ids.remove(session)
    }

    pub fn cancel(&self, session: &str, request: &str) {
        if let Some(running) = self.lock().running.get(session).and_then(|requests| requests.get(request)) {
            running.cancel();
        }
    }

    pub fn track(self: &Arc<Self>, session: &str, request: String) -> Running {
        let cancel = Arc::<CancellationToken>::default();
        let replaced = self
            .lock()
            .running
            .entry(session.to_owned())
            .or_default()
            .insert(request.clone(), cancel.clone());
        // A session has one notification stream: the newest.
        if let Some(stream) = replaced.filter(|_| request.is_empty()) {
            stream.cancel();
        }
        Running { sessions: self.clone(), session: session.to_owned(), request, cancel }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock()
    }
}

impl Running {
    pub async fn cancelled(&self) {
        self.cancel.cancelled().await;
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let mut state = self.sessions.lock();
        let Some(requests) = state.running.get_mut(&self.session) else { return };
        if requests.get(&self.request).is_some_and(|cancel| Arc::ptr_eq(cancel, &self.cancel)) {
            requests.remove(&self.request);
        }
        if requests.is_empty() {
            state.running.remove(&self.session);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_ended_session_is_forgotten_past_4096() {
        let sessions = Sessions::default();
        (0..4096).for_each(|number| sessions.close(&number.to_string()));
        assert!(sessions.lock().closed.ids.contains("0"));
        sessions.close("one more");
        let closed = &sessions.lock().closed.ids;
        assert_eq!((closed.contains("0"), closed.len()), (false, 4096));
    }
}
