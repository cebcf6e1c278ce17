//! One person who watches a target. The call log has one entry for the whole viewing, and none of its pictures.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use tokio::time::Instant;
use uihub_analysis::words::{invalid, one_line};
use uihub_call_log::store::OK;
use uihub_protocol::{Consent, Failure, ProjectId, Target};

use super::{
    feed::{Appetite, DRAWING_TIME, Feed, Seat, Shown, withheld},
    feeds::Feeds,
    hand::Hand,
    screen::LiveScreen,
    standing::Standing,
};
use crate::{Agent, Context, Hub, agent::actors::Actors, holds::Holds};

const MAX_TARGET_BYTES: usize = 256;
const MAX_NAME_CHARS: usize = 64;

pub type Sight = Result<LiveScreen, Failure>;

pub struct Viewer {
    hub: Arc<Hub>,
    agent: Agent,
    project: ProjectId,
    target: String,
    feed: Arc<Feed>,
    seat: Arc<Seat>,
}

/// Who else has to do with the target.
#[derive(PartialEq, Serialize, JsonSchema)]
pub struct Presence {
    /// Who runs the flow that has the project to itself, and which flow.
    holder: Option<String>,
    /// On any target of the project.
    acting: Vec<Participant>,
    watching: Vec<Participant>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Participant {
    /// Of the token.
    name: String,
    agent: Option<String>,
}

impl Viewer {
    /// `agent` needs a session of its own, to be told from its token's other viewers.
    pub fn join(hub: Arc<Hub>, agent: Agent, project: String, target: String) -> Result<Self, Failure> {
        if target.len() > MAX_TARGET_BYTES || !target.starts_with("live:") {
            return Err(invalid("only a running app or an open window can be watched."));
        }
        let cx = Context::new(hub.clone(), agent.clone(), "live_watch", Some(project), None);
        cx.note_onlooker();
        let project = cx.project()?;
        if project.status.windows.iter().any(|open| open.id == target) {
            cx.record().note_target(&target);
        }
        cx.record().save();
        let (project, seat) =
            (project.info.id.clone(), Arc::new(Seat { cx, appetite: Appetite::Resting.into() }));
        let feed = hub.memory::<Feeds>().join(&project, Target::Live { id: target.clone() }, seat.clone())?;
        Ok(Self { hub, agent, project, target, feed, seat })
    }

    /// The newest sight, as soon as it differs from `last`. The target is captured only while someone waits here.
    pub async fn next(&self, last: Option<&Sight>) -> Sight {
        let _waiting = Waiting::begin(self);
        let mut newest = self.feed.newest.subscribe();
        loop {
            let shown = newest.borrow_and_update().clone();
            if let Some(sight) = shown.and_then(|shown| self.allowed(&shown)).filter(|new| Some(new) != last)
            {
                return sight;
            }
            newest.changed().await.expect("the feed has the sender");
        }
    }

    /// Fails once the project has left, or is no longer this viewer's to see.
    pub fn presence(&self) -> Result<Presence, Failure> {
        self.seat.cx.project()?;
        let seats = self.feed.seats.lock().clone();
        let others = seats.iter().filter(|seat| !Arc::ptr_eq(seat, &self.seat) && seat.is_watching());
        Ok(Presence {
            holder: self.hub.memory::<Holds>().holder(&self.project),
            acting: participants(self.hub.memory::<Actors>().besides(&self.agent, &self.project).iter()),
            watching: participants(others.map(|seat| seat.cx.agent())),
        })
    }

    pub fn hand(&self) -> Hand {
        Hand::new(
            self.hub.clone(),
            self.agent.clone(),
            self.project.clone(),
            self.target.clone(),
            self.feed.clone(),
        )
    }

    /// None for what was captured for the owner, while the feed has yet to ask for a guest.
    fn allowed(&self, shown: &Shown) -> Option<Sight> {
        let project = match self.seat.cx.project() {
            Ok(project) => project,
            Err(failure) => return Some(Err(failure)),
        };
        let standing = Standing::of(&self.agent.identity, &project);
        match () {
            () if standing.is_shut_out_of(&project) => Some(Err(withheld())),
            () if standing >= shown.asked_as => Some(shown.screen.clone()),
            () => (project.status.consent == Consent::Off).then(|| Err(withheld())),
        }
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        self.hub.memory::<Feeds>().leave(&self.project, &self.feed, &self.seat);
        self.seat.cx.record().end_call(OK, Vec::new());
    }
}

struct Waiting<'a>(&'a Seat);

impl<'a> Waiting<'a> {
    fn begin(Viewer { seat, feed, .. }: &'a Viewer) -> Self {
        let was_watching = seat.is_watching();
        *seat.appetite.lock() = Appetite::Waiting;
        if !was_watching {
            feed.wake.notify_one();
        }
        Self(seat)
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        *self.0.appetite.lock() = Appetite::Drawing(Instant::now() + DRAWING_TIME);
    }
}

fn participants<'a>(agents: impl Iterator<Item = &'a Agent>) -> Vec<Participant> {
    let mut all = Vec::from_iter(agents.map(|agent| Participant {
        name: one_line(&agent.identity.name, MAX_NAME_CHARS),
        agent: agent.name.as_deref().map(|name| one_line(name, MAX_NAME_CHARS)),
    }));
    all.sort();
    all.dedup();
    all
}
