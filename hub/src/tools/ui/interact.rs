use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_analysis::{
    compare::{self, Change},
    picture::Shot,
    plan::Plan,
    selector,
    tree::Tree,
    words::{MAX_MESSAGE_CHARS, bad_reply, count, invalid, shorten},
};
use uihub_protocol::{
    Answer, Effect, ElementRef, ErrorCode, Failure, InteractReply as Delivered, InteractRequest, LogLine,
    Modifier, Step,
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
        steps.iter_mut().for_each(|step| {
            step.selector = given(step.selector.take()).or(given(asked.spec.selector.clone()))
        });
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
        let (reply, shots) = report.await??;
        let (images, pictures) = Gallery { about: reply.about.clone(), shots, max_tile_size: None }
            .first_page(cx, &project)
            .await?;
        Ok(Reply::json(&InteractReply { images, ..reply }).with_pictures(pictures))
    }
}

fn at_step(index: usize, failure: Failure) -> Failure {
    Failure { message: format!("steps[{index}]: {}", failure.message), ..failure }
}

impl StepArgs {
    fn parse(&self) -> Result<Step, Failure> {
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
    for (index, (step, outcome)) in asked.iter().zip(outcomes).enumerate() {
        if let Some(mut failure) = outcome.error {
            if let Some(text) = step.selector.as_ref().filter(|_| failure.code == ErrorCode::NO_MATCH) {
                failure = selector::no_match(text, after);
            }
            let mut message = shorten(&failure.message, 2 * MAX_MESSAGE_CHARS);
            if index > 0 {
                let so_far = serde_json::json!({ "changes": changes, "logs": logs });
                message = format!("{message}\n{} before it ran: {so_far}", count(index, "step"));
            }
            return Err(at_step(index, Failure::new(failure.code, message)));
        }
        if let Some(frame) = outcome.frame {
            shots.extend(Shot::new(&frame.pieces, &answer.pictures)?.map(|shot| (frame.width, shot)));
        }
        let reached = trees
            .iter()
            .flat_map(Tree::elements)
            .find(|element| Some(&element.element) == outcome.element.as_ref());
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
    Ok((
        InteractReply { about, steps, changes, change_count, logs, log_count, images: Images::default() },
        shots,
    ))
}
