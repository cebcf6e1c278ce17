//! Captures one target for all who watch it. It has one call open at a time, and keeps only the newest screen.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::{
    sync::{Notify, watch},
    time::{Instant, sleep_until, timeout},
};
use uihub_analysis::{tree::Tree, words::bad_reply};
use uihub_protocol::{
    Answer, Consent, Effect, ErrorCode, Failure, Frame, NodePage, Picture, Stage, Target, ViewRequest, Want,
    Watch,
};
use uihub_relay::{
    budget::{Grant, Use},
    router::Project,
};

use super::{
    screen::{LiveElement, LiveScreen, elements_in_view},
    standing::Standing,
};
use crate::Context;

const SHORTEST_GAP: Duration = Duration::from_millis(40);
/// A picture that has stayed the same for this long is taken less often.
const STILL_AFTER: Duration = Duration::from_secs(2);
const STILL_GAP: Duration = Duration::from_millis(200);
/// While the project has other calls, the feed rests this many times as long as its own took.
const YIELD_FACTOR: u32 = 3;
const LONGEST_YIELD: Duration = Duration::from_secs(5);
/// A tree costs more than a picture, and is needed only for pointing.
const TREE_GAP: Duration = Duration::from_millis(500);
/// Of a target with no pixels.
const WAIT_FOR_CHANGE: Duration = Duration::from_secs(2);
const RETRY_AFTER: Duration = Duration::from_secs(1);
const RETRY_PICTURES_AFTER: Duration = Duration::from_secs(3);
/// The next screen is captured while a viewer draws the last, unless that takes longer than this.
pub const DRAWING_TIME: Duration = Duration::from_millis(250);

pub struct Feed {
    pub target: Target,
    pub seats: Mutex<Vec<Arc<Seat>>>,
    pub newest: watch::Sender<Option<Arc<Shown>>>,
    /// Someone has come, or has acted.
    pub wake: Notify,
}

pub struct Seat {
    /// May only look, so that watching neither scrolls nor takes the focus.
    pub cx: Context,
    pub appetite: Mutex<Appetite>,
}

#[derive(Clone, Copy)]
pub enum Appetite {
    Waiting,
    /// It may ask again by then.
    Drawing(Instant),
    Resting,
}

pub struct Shown {
    pub screen: Result<LiveScreen, Failure>,
    /// The engine may show its owner what it shows no one else.
    pub asked_as: Standing,
    _memory: Vec<Grant>,
}

impl Seat {
    pub fn is_watching(&self) -> bool {
        match *self.appetite.lock() {
            Appetite::Waiting => true,
            Appetite::Drawing(until) => Instant::now() < until,
            Appetite::Resting => false,
        }
    }
}

pub fn withheld() -> Failure {
    Failure::new(ErrorCode::CONSENT_DENIED, "the project's owner has paused access, or switched it off.")
}

impl Feed {
    pub async fn run(self: Arc<Self>) {
        let (mut camera, mut changed) = (Camera::default(), Instant::now());
        loop {
            let Some(cx) = self.asker() else {
                self.newest.send_replace(None);
                camera.version = None;
                self.wake.notified().await;
                continue;
            };
            let (began, project) = (Instant::now(), cx.project());
            let asked_as =
                project.as_ref().map_or(Standing::Guest, |project| Standing::of(cx.identity(), project));
            let project = project.and_then(|project| match asked_as.is_shut_out_of(&project) {
                true => Err(withheld()),
                false => Ok(project),
            });
            if self.newest.borrow().as_ref().is_some_and(|last| last.asked_as != asked_as) {
                (camera.version, camera.next_tree) = (None, None);
            }
            let waits = camera.waits_for_change();
            let look =
                async { camera.look(&cx, project.as_ref().map_err(Clone::clone)?, &self.target).await };
            let screen = tokio::select! {
                screen = look => screen,
                () = self.wake.notified(), if waits => continue,
            };
            let (_memory, has_failed) = (cx.account().take(Use::Hold), screen.is_err());
            if has_failed {
                camera = Camera::default();
            }
            if screen.transpose().is_some_and(|screen| self.publish(Shown { screen, asked_as, _memory })) {
                changed = Instant::now();
            }

            let has_others = project.is_ok_and(|one| !cx.hub().switchboard.calls_of(&one.info.id).is_empty());
            let rest = match () {
                () if has_failed => RETRY_AFTER,
                () if waits => SHORTEST_GAP * YIELD_FACTOR,
                () if has_others => (began.elapsed() * YIELD_FACTOR).min(LONGEST_YIELD),
                () if changed.elapsed() > STILL_AFTER => STILL_GAP,
                () => Duration::ZERO,
            };
            if timeout(rest, self.wake.notified()).await.is_ok() {
                changed = Instant::now();
            }
            sleep_until(began + SHORTEST_GAP).await;
        }
    }

    /// What the engine shows a guest, it shows its owner too. So it is asked as a guest, unless it refuses those.
    fn asker(&self) -> Option<Context> {
        let watching = Vec::from_iter(self.seats.lock().iter().filter(|seat| seat.is_watching()).cloned());
        let first = watching.first()?;
        let Ok(project) = first.cx.project() else { return Some(first.cx.clone()) };
        let standing = |seat: &&Arc<Seat>| Standing::of(seat.cx.identity(), &project);
        let fitting = match project.status.consent {
            Consent::Off => watching.iter().max_by_key(standing),
            Consent::Look | Consent::Act => watching.iter().min_by_key(standing),
        };
        fitting.map(|seat| seat.cx.clone())
    }

    /// Says whether it differs from the last.
    fn publish(&self, shown: Shown) -> bool {
        self.newest.send_if_modified(|newest| {
            let is_same = |last: &Arc<Shown>| last.asked_as == shown.asked_as && last.screen == shown.screen;
            let is_new = !newest.as_ref().is_some_and(is_same);
            if is_new {
                *newest = Some(Arc::new(shown));
            }
            is_new
        })
    }
}

/// Asks for pictures where the target has them, and otherwise for each change of its tree.
#[derive(Default)]
struct Camera {
    /// Of the last tree that was watched for.
    version: Option<String>,
    /// Unknown before the first look.
    is_capturable: Option<bool>,
    /// With the time of the next try.
    picture_failure: Option<(Failure, Instant)>,
    elements: Arc<Vec<LiveElement>>,
    next_tree: Option<Instant>,
}

impl Camera {
    fn takes_pictures(&self) -> bool {
        let is_due = self.picture_failure.as_ref().is_none_or(|(_, retry)| *retry <= Instant::now());
        self.is_capturable == Some(true) && is_due
    }

    fn waits_for_change(&self) -> bool {
        self.version.is_some() && !self.takes_pictures()
    }

    /// None if there is nothing new to show.
    async fn look(
        &mut self,
        cx: &Context,
        project: &Project,
        target: &Target,
    ) -> Result<Option<LiveScreen>, Failure> {
        if self.takes_pictures() {
            match self.picture(cx, project, target).await {
                Ok(screen) => {
                    self.picture_failure = None;
                    return Ok(Some(screen));
                }
                Err(failure) if failure.code == ErrorCode::CONSENT_DENIED => return Err(failure),
                Err(failure) => {
                    (self.picture_failure, self.version) =
                        (Some((failure, Instant::now() + RETRY_PICTURES_AFTER)), None);
                }
            }
        }
        let (target, seen) = (target.clone(), self.version.clone());
        let within_ms = WAIT_FOR_CHANGE.as_millis() as u64;
        let watch = Watch { target, seen, within_ms, styles: Vec::new(), logs_after: None };
        let snapshot = cx.call(project, &watch, Effect::Look).await?.value;
        // A page that has unloaded is followed by another. A window that has closed fails the next look.
        self.version = (!snapshot.closed).then_some(snapshot.version);
        let Some(frame) = snapshot.frame else { return Ok(None) };
        self.is_capturable = Some(frame.traits.capturable);
        let picture_failure = self.picture_failure.as_ref().map(|(failure, _)| failure.clone());
        let screen = LiveScreen { picture_failure, ..self.take_in(frame, &[], true).await? };
        Ok(Some(screen).filter(|_| !self.takes_pictures()))
    }

    async fn picture(
        &mut self,
        cx: &Context,
        project: &Project,
        target: &Target,
    ) -> Result<LiveScreen, Failure> {
        let wants_tree = self.next_tree.is_none_or(|next| next <= Instant::now());
        let page = (!wants_tree).then_some(NodePage { start: 0, count: 1 });
        let want = Want { pixels: true, live: true, page, ..Want::default() };
        let request =
            ViewRequest { stage: Stage::of(target.clone()), viewports: Vec::new(), selector: None, want };
        let Answer { value, pictures } = cx.call(project, &request, Effect::Look).await?;
        let frame = value.frames.into_iter().find(|frame| !frame.pieces.is_empty());
        self.take_in(frame.ok_or_else(|| bad_reply("no pixels"))?, &pictures, wants_tree).await
    }

    async fn take_in(
        &mut self,
        frame: Frame,
        pictures: &[Picture],
        has_tree: bool,
    ) -> Result<LiveScreen, Failure> {
        let screen = LiveScreen::of(&frame, pictures)?;
        if has_tree {
            let elements =
                Context::compute(move || Tree::new(frame).map(|tree| elements_in_view(&tree))).await??;
            if elements != *self.elements {
                self.elements = Arc::new(elements);
            }
            self.next_tree = Some(Instant::now() + TREE_GAP);
        }
        Ok(LiveScreen { elements: Some(self.elements.clone()), ..screen })
    }
}
