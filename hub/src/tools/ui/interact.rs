use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_analysis::{
    compare::{self, Change},
    picture::Shot,
    plan::Plan,
    scroll, selector,
    tree::{Element, Tree},
    words::{MAX_MESSAGE_CHARS, bad_reply, count, invalid, list, shorten},
};
use uihub_protocol::{
    Answer, Effect, ElementRef, ErrorCode, Failure, InteractReply as Delivered, InteractRequest, LogLine,
    Modifier, Role, Step,
};

use super::{
    about::About,
    args::{WithView, given, within},
    budget::Budget,
    gallery::{Gallery, Images},
    view,
};
use crate::{
    router::Project,
    tools::{Context, Reply, Tool, ToolResult},
};

const MAX_STEPS: usize = 50;
const MAX_TYPED_CHARS: usize = 10_000;
const DEFAULT_WAIT_MS: u64 = 5000;
const MAX_WAIT_MS: u64 = 30_000;

pub struct Interact;

#[derive(Deserialize, JsonSchema)]
pub struct Args {
    /// Up to 50, in order. The first failure stops them.
    steps: Vec<StepArgs>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct StepArgs {
    action: Action,
    /// The one element to act on. Optional for key and screenshot.
    #[serde(alias = "ref")]
    selector: Option<String>,
    /// To type, or for waitFor to find.
    text: Option<String>,
    /// Empty the field before typing.
    #[serde(default)]
    clear: bool,
    /// As in the DOM: Enter, Tab, ArrowDown, a.
    key: Option<String>,
    #[serde(default)]
    modifiers: Vec<Modifier>,
    /// For setValue: text, a number, true or false.
    #[schemars(with = "Option<String>")]
    value: Option<serde_json::Value>,
    /// Selector to drag to.
    to: Option<String>,
    /// Points to scroll or drag.
    dx: Option<f32>,
    dy: Option<f32>,
    /// Wait until nothing matches.
    #[serde(default)]
    gone: bool,
    /// Default 5000, up to 30000.
    timeout_ms: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "StepAction")]
pub enum Action {
    Click,
    Hover,
    Type,
    #[serde(alias = "press")]
    Key,
    #[serde(alias = "set_value", alias = "set-value")]
    SetValue,
    Scroll,
    Drag,
    #[serde(alias = "wait_for", alias = "wait-for", alias = "wait")]
    WaitFor,
    Screenshot,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct InteractReply {
    #[serde(flatten)]
    about: About,
    steps: Vec<StepReport>,
    /// From before the first step to after the last.
    changes: Vec<Change>,
    change_count: usize,
    logs: Vec<LogLine>,
    log_count: usize,
    /// Of the screenshot steps, in order.
    #[serde(flatten)]
    images: Images,
}

#[derive(Serialize, JsonSchema)]
pub struct StepReport {
    action: Action,
    /// The element that it reached.
    #[serde(rename = "ref", skip_serializing_if = "Option::is_none")]
    element: Option<ElementRef>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
}

impl Tool for Interact {
    const NAME: &'static str = "ui_interact";
    const DESCRIPTION: &'static str = "Send hit-tested input to a target, step by step, and get what changed \
        in the tree and what was logged. A covered or disabled control is an error. A live target keeps the \
        changes; a UXML target starts afresh in each call, so put a whole flow, with its screenshot steps, in one.";
    const EFFECT: Effect = Effect::Act;
    type Args = WithView<Args>;

    async fn run(cx: &Context, WithView { mut asked, own: Args { mut steps } }: Self::Args) -> ToolResult {
        if !(1..=MAX_STEPS).contains(&steps.len()) {
            return Err(invalid(format!(
                "`steps` takes 1 to {MAX_STEPS} steps, such as {{\"action\":\"click\",\"selector\":\"#ok\"}}."
            )));
        }
        for step in &mut steps {
            step.selector = given(step.selector.take()).or(given(asked.spec.selector.clone()));
        }
        let numbered =
            |(index, step): (usize, &StepArgs)| step.parse().map_err(|failure| at_step(index, failure));
        let parsed = steps.iter().enumerate().map(numbered).collect::<Result<Vec<_>, _>>()?;
        // A ref among the steps can name the target.
        asked.spec.selector = steps.iter().find_map(|step| step.selector.clone());
        let project = cx.project()?;
        let request = |plan: &Plan| {
            let viewport = plan.request(uihub_protocol::Want::default())?.viewports.first().copied();
            Ok((InteractRequest { stage: plan.stage.clone(), viewport, steps: parsed.clone() }, Effect::Act))
        };
        let (plan, answer) = view::ask(cx, &project, &asked, request).await?;
        let report = Context::compute({
            let project = project.clone();
            move || report(&project, &plan, &steps, answer)
        });
        let (mut reply, shots) = report.await??;
        let (images, pictures) = Gallery { about: reply.about.clone(), shots, max_tile_size: None }
            .first_page(cx, &project)
            .await?;
        reply.images = Images { out_of_view: reply.images.out_of_view, ..images };
        Ok(Reply::json(&reply).with_pictures(pictures))
    }
}

fn at_step(index: usize, failure: Failure) -> Failure {
    Failure { message: format!("steps[{index}]: {}", failure.message), ..failure }
}

impl Action {
    /// What it reads besides `selector`.
    fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Click | Self::Hover | Self::Screenshot => &[],
            Self::Type => &["text", "clear"],
            Self::Key => &["key", "modifiers"],
            Self::SetValue => &["value"],
            Self::Scroll => &["dx", "dy"],
            Self::Drag => &["to", "dx", "dy"],
            Self::WaitFor => &["text", "gone", "timeoutMs"],
        }
    }
}

impl StepArgs {
    /// Some clients fill every field, so an empty, zero or false one counts as left out.
    fn refuse_unused(&self) -> Result<(), Failure> {
        let Self { action, selector: _, text, clear, key, modifiers, value, to, dx, dy, gone, timeout_ms } =
            self;
        let has_text = |field: &Option<String>| field.as_ref().is_some_and(|text| !text.is_empty());
        let fields = [
            ("text", has_text(text)),
            ("clear", *clear),
            ("key", has_text(key)),
            ("modifiers", !modifiers.is_empty()),
            ("value", value.as_ref().is_some_and(|value| value != "")),
            ("to", has_text(to)),
            ("dx", dx.is_some_and(|by| by != 0.0)),
            ("dy", dy.is_some_and(|by| by != 0.0)),
            ("gone", *gone),
            ("timeoutMs", timeout_ms.is_some_and(|time| time != 0)),
        ];
        let is_unused = |&(name, is_given): &(&str, bool)| is_given && !action.fields().contains(&name);
        let unused: Vec<_> = fields.into_iter().filter(is_unused).map(|(name, _)| name).collect();
        if unused.is_empty() {
            return Ok(());
        }
        let named = |names: &[&str]| list(names.iter().map(|name| format!("`{name}`")));
        let taken = named(&[&["selector"], action.fields()].concat());
        let mut message = format!("this action does not use {}. It takes {taken}.", named(&unused));
        if *action == Action::Click && unused.iter().any(|name| ["text", "value"].contains(name)) {
            message += " ui_inspect's `text` finds an element's ref by its text. To choose from a dropdown, \
                setValue is the short way.";
        }
        Err(invalid(message))
    }

    /// Restates an engine's failure to find one element, so that every engine names the candidates alike.
    fn with_candidates(&self, failure: Failure, tree: &Tree) -> Failure {
        let restated = [&self.selector, &self.to].into_iter().flatten().find_map(|text| {
            let read = selector::parse(text).ok()?;
            let mut found: Vec<_> =
                tree.elements().filter(|&element| selector::matches(&read, element)).collect();
            if failure.code == ErrorCode::NO_MATCH {
                return found.is_empty().then(|| selector::no_match(text, tree));
            }
            found.retain(|element| element.is_displayed());
            (found.len() > 1).then(|| selector::ambiguous(text, &found))
        });
        restated.unwrap_or(failure)
    }

    fn parse(&self) -> Result<Step, Failure> {
        self.refuse_unused()?;
        let needs = |name: &str| invalid(format!("this action needs `{name}`."));
        let optional =
            |text: &Option<String>| given(text.clone()).as_deref().map(selector::parse).transpose();
        let selector = || optional(&self.selector)?.ok_or_else(|| needs("selector"));
        let (dx, dy) = (self.dx.unwrap_or_default(), self.dy.unwrap_or_default());
        let moves = (dx, dy) != (0.0, 0.0);
        if !(dx.is_finite() && dy.is_finite()) {
            return Err(invalid("`dx` or `dy` is too large."));
        }
        if self.text.as_ref().is_some_and(|text| text.chars().count() > MAX_TYPED_CHARS) {
            return Err(invalid(format!(
                "`text` takes at most {MAX_TYPED_CHARS} characters. setValue takes more."
            )));
        }
        Ok(match self.action {
            Action::Click => Step::Click { selector: selector()? },
            Action::Hover => Step::Hover { selector: selector()? },
            Action::Type => Step::Type {
                selector: selector()?,
                text: self.text.clone().ok_or_else(|| needs("text"))?,
                clear: self.clear,
            },
            Action::Key => Step::Key {
                selector: optional(&self.selector)?,
                key: self.key.clone().filter(|key| !key.is_empty()).ok_or_else(|| needs("key"))?,
                modifiers: self.modifiers.clone(),
            },
            Action::SetValue => Step::SetValue {
                selector: selector()?,
                value: self.value.clone().ok_or_else(|| needs("value"))?,
            },
            Action::Scroll if !moves => return Err(needs("dx` or `dy")),
            Action::Scroll => Step::Scroll { selector: selector()?, dx, dy },
            Action::Drag if !moves && self.to.is_none() => return Err(needs("to`, `dx` or `dy")),
            Action::Drag => Step::Drag { selector: selector()?, to: optional(&self.to)?, dx, dy },
            Action::WaitFor => Step::WaitFor {
                selector: optional(&self.selector)?.map_or_else(|| self.any_with_text(), Ok)?,
                text: given(self.text.clone()),
                gone: self.gone,
                timeout_ms: within("timeoutMs", self.timeout_ms, 0..=MAX_WAIT_MS)?.unwrap_or(DEFAULT_WAIT_MS),
            },
            Action::Screenshot => Step::Screenshot { selector: optional(&self.selector)? },
        })
    }

    /// A wait for a text alone looks at every element.
    fn any_with_text(&self) -> Result<uihub_protocol::Selector, Failure> {
        given(self.text.clone())
            .ok_or_else(|| invalid("this action needs `selector` or `text`."))
            .and(selector::parse("*"))
    }
}

/// A step's failure becomes the call's, with what had been done by then.
fn report(
    project: &Project,
    plan: &Plan,
    asked: &[StepArgs],
    answer: Answer<Delivered>,
) -> Result<(InteractReply, Vec<(u32, Shot)>), Failure> {
    let Delivered { before, steps: outcomes, after, logs, diagnostics } = answer.value;
    let trees = [Tree::new(before)?, Tree::new(after)?];
    let [before, after] = &trees;
    let changes = compare::changes(before, after);
    let short = |line: LogLine| LogLine {
        level: shorten(&line.level, 20),
        message: shorten(&line.message, MAX_MESSAGE_CHARS),
    };
    let (mut budget, change_count, log_count) = (Budget::new(false), changes.len(), logs.len());
    let logs = budget.take(3, logs.into_iter().map(short));
    let changes = budget.take(2, changes);

    let (mut steps, mut shots) = (Vec::new(), Vec::new());
    let (mut opened_dropdown, mut out_of_view) = (None, Vec::new());
    for (index, (step, outcome)) in asked.iter().zip(outcomes).enumerate() {
        if let Some(mut failure) = outcome.error {
            failure.message = shorten(&failure.message, 2 * MAX_MESSAGE_CHARS);
            if [ErrorCode::NO_MATCH, ErrorCode::AMBIGUOUS_SELECTOR].contains(&failure.code) {
                failure = step.with_candidates(failure, after);
                if let Some(dropdown) = opened_dropdown.map(Element::label) {
                    failure.message +=
                        &format!("\nTo choose an entry, setValue on {dropdown} is the short way.");
                }
            }
            let mut message = failure.message;
            if index > 0 {
                let so_far = serde_json::json!({ "changes": changes, "logs": logs });
                message = format!("{message}\n{} before it ran: {so_far}", count(index, "step"));
            }
            return Err(at_step(index, Failure::new(failure.code, message)));
        }
        let in_tree =
            |tree| Tree::elements(tree).find(|element| Some(&element.element) == outcome.element.as_ref());
        let reached = in_tree(before).or_else(|| in_tree(after));
        if let Some(frame) = &outcome.frame {
            shots.extend(Shot::new(&frame.pieces, &answer.pictures)?.map(|shot| (frame.width, shot)));
            // Only the last picture is known to show the tree that is at hand.
            if index + 1 == asked.len() {
                out_of_view = scroll::notes(in_tree(after).unwrap_or(after.root()), plan.is_full_height());
            }
        }
        if step.action == Action::Click {
            opened_dropdown = reached.map(Element::owner).filter(|element| element.role == Role::Dropdown);
        }
        steps.push(StepReport {
            action: step.action,
            label: reached.map(|element| element.label()),
            element: outcome.element,
        });
    }
    if steps.len() < asked.len() {
        return Err(bad_reply(format_args!("the outcome of only {}", count(steps.len(), "step"))));
    }
    let about = About::new(project, plan, &trees[1..], &diagnostics, &[]);
    let images = Images { out_of_view, ..Images::default() };
    Ok((InteractReply { about, steps, changes, change_count, logs, log_count, images }, shots))
}
