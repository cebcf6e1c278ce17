//! Spares an agent the notes on a target that it has just been given. Errors, what concerns only this call, and
//! replies that were asked for as JSON stay whole.

use std::{
    hash::{BuildHasher, RandomState},
    time::{Duration, Instant},
};

use hashlink::LruCache;
use parking_lot::Mutex;

use super::about::About;
use crate::{Agent, Context, memory::Memory};

/// After this the agent may have forgotten, and is told again.
const REMEMBERED_FOR: Duration = Duration::from_secs(10 * 60);
const MAX_REMEMBERED: usize = 16_384;
/// Less is not worth the line that takes its place.
const LEAST_SAVING_BYTES: usize = 300;

/// When each note was given, by a hash of it and of its agent, project and target.
struct Told(Mutex<LruCache<u64, Instant>>, RandomState);

impl Memory for Told {}

impl Default for Told {
    fn default() -> Self {
        Self(LruCache::new(MAX_REMEMBERED).into(), RandomState::new())
    }
}

pub fn spare(cx: &Context, about: &mut About) {
    let is_dashboard = cx.agent().name.as_deref() == Some(Agent::DASHBOARD);
    let Some(agent) = cx.agent().selection_key().filter(|_| !is_dashboard) else { return };
    let memory = cx.hub().memory::<Told>();
    let Told(given, hasher) = &*memory;
    let is_repeat = |note: &&String| {
        let key = hasher.hash_one((&agent.token_id, &agent.agent, &about.project.id, &about.target, note));
        let mut given = given.lock();
        let is_fresh = given.get(&key).is_some_and(|when| when.elapsed() < REMEMBERED_FOR);
        if !is_fresh {
            given.insert(key, Instant::now());
        }
        is_fresh
    };
    let repeats = Vec::from_iter(about.lasting_warnings().filter(is_repeat).cloned());
    if repeats.iter().map(String::len).sum::<usize>() >= LEAST_SAVING_BYTES {
        about.warnings.retain(|warning| !repeats.contains(warning));
        let count = repeats.len();
        about.warnings.push(format!("{count} as before, which ui_inspect repeats if `format` is json."));
    }
}
