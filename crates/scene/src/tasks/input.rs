//! The tasks that deliver input. Each is a step or two for the runner, aimed at a node of the scene.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use uihub_analysis::{tree::Tree, words::invalid};
use uihub_flow::{Order, Outcome, Runner, Sight, Step};
use uihub_protocol::{
    Delivery, Effect, ElementRef, ErrorCode, Failure, Input, InputReply, InputRequest, ListScene, Modifier,
    Point,
};

use super::{Address, Reply, given, in_range, number};
use crate::{
    Engine, Scene,
    listed_paths::Mention,
    listing::{Listing, brief, word},
    path::quoted,
    resolve::Found,
};

/// Limit: a press, a swipe or a held key. It is an `invalid_argument`.
const MAX_HOLD_MS: u64 = 10_000;
/// Limit: the characters that `input_text` types. It is an `invalid_argument`.
const MAX_TYPED_CHARS: u64 = 16_000;
/// The timeout of the step that scrolls lazy lists to a text.
const SCROLL_TIMEOUT: Duration = Duration::from_secs(5);
/// A snapshot holds no more lines than this, so a full one may have lost a warning.
const MAX_SNAPSHOT_LINES: usize = 100;
const NAMED_KEYS: &str = "Enter Escape Tab Space Backspace Delete Insert Home End PageUp PageDown \
    ArrowUp ArrowDown ArrowLeft ArrowRight F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

#[derive(Deserialize, JsonSchema)]
pub struct ClickArgs {
    #[serde(flatten)]
    address: Address,
    /// Click the object that shows this text, looking under `path` if that is given.
    text: Option<String>,
    /// Which of several objects with that text, from 0.
    index: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
pub struct TextArgs {
    #[serde(flatten)]
    address: Address,
    /// What to type. Without `path` it goes to the focused field.
    text: String,
    /// Empty the field first.
    #[serde(default = "yes")]
    clear: bool,
    /// Press Enter afterwards.
    #[serde(default)]
    submit: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KeyArgs {
    #[serde(flatten)]
    address: Address,
    /// One character, or a name as in the DOM: Enter, Escape, Tab, Space, ArrowDown, F1.
    key: String,
    #[serde(default)]
    modifiers: Vec<Modifier>,
    /// How long to hold the key, up to 10000.
    #[serde(default)]
    hold_ms: u64,
}

#[derive(Deserialize, JsonSchema)]
pub struct PointArgs {
    #[serde(flatten)]
    address: Address,
    /// From the left of the screen, in the units of `screenWidth`. Give `x` and `y`, or `path` for an object's centre.
    x: Option<f32>,
    /// From the top of the screen.
    y: Option<f32>,
    /// Use the mouse, where the engine tells it from a finger.
    #[serde(default)]
    mouse: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LongPressArgs {
    #[serde(flatten)]
    point: PointArgs,
    /// Up to 10000.
    #[serde(default = "number::<800>")]
    duration_ms: u64,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SwipeArgs {
    #[serde(flatten)]
    point: PointArgs,
    /// How far to move right.
    #[serde(default)]
    dx: f32,
    /// How far to move down.
    #[serde(default)]
    dy: f32,
    /// Up to 10000.
    #[serde(default = "number::<300>")]
    duration_ms: u64,
}

fn yes() -> bool {
    true
}

/// The screen that one task's input goes to.
struct Hands {
    /// None while the runner has it.
    tree: Option<Tree>,
    log_mark: u64,
    may_have_problems: bool,
    is_closed: bool,
    /// The object that the caller named.
    subject: Option<Found>,
}

impl Hands {
    fn aim(&self) -> Option<ElementRef> {
        self.subject.as_ref().map(Found::element)
    }
}

/// Where an input went.
#[derive(Default)]
struct Went {
    node: Option<ElementRef>,
    path: Option<String>,
    at: Option<Point>,
    via: Option<String>,
}

impl<E: Engine> Scene<E> {
    pub(super) async fn click(
        &mut self,
        ClickArgs { address, text, index }: ClickArgs,
    ) -> Result<Reply, Failure> {
        let (mut hands, element) = match given(&text) {
            Some(text) => self.hands_on_text(&address, &text, index).await?,
            None => {
                let found = self.resolve_object(address.path.as_deref(), address.id.as_deref()).await?;
                let element = found.element();
                (self.hands(Some(found)).await?, element)
            }
        };
        let went = self.deliver(&mut hands, Input::Click { element }).await?;
        Ok(self.conclude(hands, Reply::default().with("path", went.path.clone()).with_point(&went)).await)
    }

    pub(super) async fn input_text(
        &mut self,
        TextArgs { address, text, clear, submit }: TextArgs,
    ) -> Result<Reply, Failure> {
        in_range("text.length", text.chars().count() as u64, 0, MAX_TYPED_CHARS)?;
        let mut hands = self.hands_on(&address).await?;
        let focused = hands
            .tree
            .as_ref()
            .and_then(|tree| tree.elements().rfind(|element| element.focused && element.index > 0));
        let focused = focused.map(|element| element.owner().element.clone());
        let element = hands.aim().or(focused);
        let element = element.ok_or(invalid("Nothing has the focus, so give `path`."))?;
        let went = self.deliver(&mut hands, Input::Type { element: element.clone(), text, clear }).await?;

        let field = went.node.unwrap_or(element);
        let listing = if hands.is_closed { None } else { self.look_up(vec![field.clone()]).await.ok() };
        let held = listing.and_then(|listing| {
            Some(brief(listing.node(listing.place_of(&field)?).text.as_deref().unwrap_or_default()))
        });
        if submit && !hands.is_closed {
            let enter = Input::Key { element: None, key: "Enter".into(), modifiers: Vec::new(), hold_ms: 0 };
            self.deliver(&mut hands, enter).await.map_err(|failure| Failure {
                message: format!("The text was typed, but submitting it failed: {}", failure.message),
                ..failure
            })?;
        }
        Ok(self.conclude(hands, Reply::default().with("path", went.path).with("text", held)).await)
    }

    pub(super) async fn send_key(
        &mut self,
        KeyArgs { address, key, modifiers, hold_ms }: KeyArgs,
    ) -> Result<Reply, Failure> {
        let (key, hold_ms) = (key_name(&key)?.to_owned(), in_range("holdMs", hold_ms, 0, MAX_HOLD_MS)?);
        let mut hands = self.hands_on(&address).await?;
        let element = hands.aim();
        let went =
            self.deliver(&mut hands, Input::Key { element, key: key.clone(), modifiers, hold_ms }).await?;
        let reply = Reply::default()
            .with("key", key)
            .with("path", went.path)
            .with("via", went.via.as_deref().map(word));
        Ok(self.conclude(hands, reply).await)
    }

    pub(super) async fn long_press(&mut self, args: LongPressArgs) -> Result<Reply, Failure> {
        self.gesture(args.point, (0.0, 0.0), args.duration_ms).await
    }

    pub(super) async fn swipe(
        &mut self,
        SwipeArgs { point, dx, dy, duration_ms }: SwipeArgs,
    ) -> Result<Reply, Failure> {
        if (dx, dy) == (0.0, 0.0) || !(dx.is_finite() && dy.is_finite()) {
            return Err(invalid("Give `dx` or `dy`: how far to swipe, in the units of `screenWidth`."));
        }
        self.gesture(point, (dx, dy), duration_ms).await
    }

    pub(super) async fn gesture(
        &mut self,
        args: PointArgs,
        (dx, dy): (f32, f32),
        duration_ms: u64,
    ) -> Result<Reply, Failure> {
        let duration_ms = in_range("durationMs", duration_ms, 0, MAX_HOLD_MS)?;
        let at = match (args.address.has_path(), args.x, args.y) {
            (false, Some(x), Some(y)) => Some(Point { x, y }),
            (true, None, None) => None,
            _ => return Err(invalid("Give either `path`, or both `x` and `y`.")),
        };
        let mut hands = self.hands_on(&args.address).await?;
        if let Some((Point { x, y }, frame)) = at.zip(hands.tree.as_ref().map(Tree::frame)) {
            let [width, height] = [frame.width, frame.height].map(|pixels| pixels as f32 / frame.scale);
            if !(0.0..width).contains(&x) || !(0.0..height).contains(&y) {
                let screen = format!("which runs from (0, 0) at the top left to ({width}, {height})");
                return Err(invalid(format!("({x}, {y}) is off the screen, {screen}.")));
            }
        }
        let element = hands.aim();
        let mut went = self
            .deliver(&mut hands, Input::Gesture { element, at, dx, dy, duration_ms, mouse: args.mouse })
            .await?;
        went.at = went.at.or(at);
        let reply = Reply::default()
            .with_point(&went)
            .with("via", went.via.as_deref().map(word))
            .with("path", went.path);
        Ok(self.conclude(hands, reply).await)
    }

    async fn hands(&mut self, subject: Option<Found>) -> Result<Hands, Failure> {
        let (tree, log_mark) = match self.listed_look.take() {
            Some(look) => look,
            None => self.look(&[]).await?,
        };
        Ok(Hands { tree: Some(tree), log_mark, may_have_problems: false, is_closed: false, subject })
    }

    async fn hands_on(&mut self, address: &Address) -> Result<Hands, Failure> {
        let mut subject = None;
        if address.has_path() {
            subject = Some(self.resolve_object(address.path.as_deref(), address.id.as_deref()).await?);
        }
        self.hands(subject).await
    }

    /// Searches the lazy lists for a text that nothing shows.
    async fn hands_on_text(
        &mut self,
        under: &Address,
        text: &str,
        index: Option<usize>,
    ) -> Result<(Hands, ElementRef), Failure> {
        let scope = self.resolve(under.path.as_deref()).await?.map(|scope| scope.element());
        let (mut hands, found) = match self.by_text(scope.clone(), text, index).await {
            Err(miss) if miss.code == ErrorCode::NO_MATCH && index.is_none() => {
                let mut hands = self.hands(None).await?;
                let Ok(search) = Step::scroll_to_text(text, SCROLL_TIMEOUT) else { return Err(miss) };
                match self.run_step(&mut hands, search).await {
                    Err(failure) if failure.code == ErrorCode::NO_MATCH => return Err(miss),
                    scrolled => scrolled?,
                };
                (hands, self.by_text(scope, text, index).await?)
            }
            Err(failure) => return Err(failure),
            Ok(found) => (self.hands(None).await?, found),
        };
        let element = hands.subject.insert(found).element();
        Ok((hands, element))
    }

    async fn deliver(&mut self, hands: &mut Hands, input: Input) -> Result<Went, Failure> {
        let aimed_at = input.element().cloned();
        // A screen is listed as it was before the input, which may destroy what it reaches.
        let before = self.screen.take();
        let delivery = self.run_step(hands, Step::input(input)).await;
        let Delivery { element, at, via, scene } = match delivery {
            Ok(delivery) => delivery.unwrap_or(Delivery { element: aimed_at, ..Delivery::default() }),
            Err(failure) => {
                self.screen = self.screen.take().or(before);
                return Err(self.about(failure, hands.subject.as_ref()).await);
            }
        };
        let Some(node) = element else { return Ok(Went { at, via, ..Went::default() }) };
        let request =
            ListScene { under: Some(vec![node.clone()]), depth: Some(0), limit: 1, ..Default::default() };
        let listed = scene.or_else(|| before?.list(&request).ok()).and_then(|scene| Listing::new(scene).ok());
        let path = match (listed, &mut hands.subject) {
            (Some(mut listing), subject) => {
                subject.iter().for_each(|subject| listing.adopt_steps(&subject.listing));
                self.path_in(&mut listing, &node)
            }
            (None, subject) => subject.as_mut().and_then(|subject| self.path_in(&mut subject.listing, &node)),
        };
        Ok(Went { node: Some(node), path, at, via })
    }

    fn path_in(&self, listing: &mut Listing, node: &ElementRef) -> Option<String> {
        listing.place_of(node).map(|place| self.reader.path_of(listing, place, Mention::InPassing))
    }

    /// Gives where the step's last input went.
    async fn run_step(&mut self, hands: &mut Hands, step: Step) -> Result<Option<Delivery>, Failure> {
        let tree =
            hands.tree.take().ok_or(Failure::new(ErrorCode::INTERNAL, "a step began without a screen"))?;
        // A task does not wait for its object, so the runner is told that nothing changes by itself.
        let (mut runner, mut delivery) = (Runner::new(vec![step], tree, true), None);
        while let Some(order) = runner.poll_order(self.engine.now()) {
            let outcome = match order {
                Order::Input { input, centre, last } => {
                    let (target, logs_after) = (self.target().await?, Some(hands.log_mark));
                    let request = InputRequest {
                        target,
                        input,
                        centre,
                        last,
                        styles: Vec::new(),
                        logs_after,
                        want_reached: true,
                    };
                    self.engine.ask(&request, Effect::Act).await.map(|mut reply| {
                        delivery = reply.reached.take();
                        self.outcome_of(reply, hands)
                    })
                }
                _ => Err(Failure::new(ErrorCode::INTERNAL, "a scene task's step asked for more than input")),
            };
            runner.handle_outcome(outcome.unwrap_or_else(Outcome::Failed));
        }
        let report = runner.finish();
        (hands.tree, hands.is_closed) = (Some(report.after.unwrap_or(report.before)), report.is_closed);
        report.stop.map_or(Ok(delivery), |stop| Err(stop.failure))
    }

    fn outcome_of(
        &mut self,
        InputReply { not_ready, error, mut snapshot, .. }: InputReply,
        hands: &mut Hands,
    ) -> Outcome {
        hands.may_have_problems |= snapshot.logs.len() >= MAX_SNAPSHOT_LINES
            || snapshot.logs.iter().any(|line| line.level != "info");
        // The input has been dealt with, so a broken frame must not make it look as if it had not.
        let tree = self.take_in(&mut snapshot).ok().flatten();
        Outcome::of_input(
            not_ready,
            error,
            if snapshot.closed { Sight::Closed } else { tree.map_or(Sight::Same, Sight::Changed) },
        )
    }

    async fn conclude(&mut self, hands: Hands, reply: Reply) -> Reply {
        if hands.is_closed {
            reply.with("navigated", true)
        } else if hands.may_have_problems {
            self.with_problems(reply, hands.log_mark).await
        } else {
            reply
        }
    }
}

impl Reply {
    fn with_point(self, went: &Went) -> Self {
        let rounded = |value: f32| Value::from((f64::from(value) * 100.0).round() / 100.0);
        self.with("x", went.at.map(|at| rounded(at.x))).with("y", went.at.map(|at| rounded(at.y)))
    }
}

/// One character, or a name in any letter case.
fn key_name(key: &str) -> Result<&str, Failure> {
    let key = if key == " " { "Space" } else { key };
    let is_character = key.chars().count() == 1 && !key.starts_with(char::is_control);
    NAMED_KEYS
        .split(' ')
        .find(|name| name.eq_ignore_ascii_case(key))
        .or(is_character.then_some(key))
        .ok_or_else(|| {
            invalid(format!(
                "{} is not a key. Use one character, or one of {}.",
                quoted(key),
                NAMED_KEYS.replace(' ', ", ")
            ))
        })
}
