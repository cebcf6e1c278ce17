mod step;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_analysis::{
    compare::{self, Change},
    out_of_view,
    picture::Shot,
    plan::Plan,
    selector,
    tree::{Element, Tree},
    words::{MAX_MESSAGE_CHARS, bad_reply, count, invalid, one_line, shorten},
};
use uihub_protocol::{
    Answer, Effect, ElementRef, ErrorCode, Failure, InteractReply as Delivered, InteractRequest, LogLine,
    Role,
};

use self::step::{Action, StepArgs};
use super::{
    about::About,
    args::{WithView, given},
    budget::Budget,
    gallery::{Gallery, Images},
    view,
};
use crate::{
    router::Project,
    tools::{Context, Reply, Tool, ToolResult},
};

const MAX_STEPS: usize = 50;

pub struct Interact;

#[derive(Deserialize, JsonSchema)]
pub struct Args {
    /// Up to 50, in order. The first failure stops them.
    steps: Vec<StepArgs>,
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
        if asked.spec.widths.as_ref().is_some_and(|widths| widths.as_slice().len() > 1) {
            return Err(invalid("steps run at one width. Make a call for each of `widths`."));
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
        let (reply, gallery) = report.await??;
        let (images, pictures) = gallery.first_page(cx, &project).await?;
        Ok(Reply::json(&InteractReply { images, ..reply }).with_pictures(pictures))
    }
}

fn at_step(index: usize, failure: Failure) -> Failure {
    Failure { message: format!("steps[{index}]: {}", failure.message), ..failure }
}

/// A step's failure becomes the call's, with what had been done by then.
fn report(
    project: &Project,
    plan: &Plan,
    asked: &[StepArgs],
    answer: Answer<Delivered>,
) -> Result<(InteractReply, Gallery), Failure> {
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
        if let Some(failure) = outcome.error {
            let mut message = cause(step, &failure, after, opened_dropdown);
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
                out_of_view =
                    out_of_view::notes(in_tree(after).unwrap_or(after.root()), plan.is_full_height());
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
    let (gallery, images) = (Gallery { out_of_view, ..Gallery::new(&about, shots) }, Images::default());
    Ok((InteractReply { about, steps, changes, change_count, logs, log_count, images }, gallery))
}

/// Restates a failure to find one element, so that every engine names the candidates alike.
fn cause(step: &StepArgs, failure: &Failure, tree: &Tree, opened_dropdown: Option<Element>) -> String {
    let as_sent = one_line(&failure.message, 2 * MAX_MESSAGE_CHARS);
    if ![ErrorCode::NO_MATCH, ErrorCode::AMBIGUOUS_SELECTOR].contains(&failure.code) {
        return as_sent;
    }
    let restated = [&step.selector, &step.to].into_iter().flatten().find_map(|text| {
        let read = selector::parse(text).ok()?;
        let mut found: Vec<_> =
            tree.elements().filter(|&element| selector::matches(&read, element)).collect();
        if failure.code == ErrorCode::NO_MATCH {
            return found.is_empty().then(|| selector::no_match(text, tree));
        }
        found.retain(|element| element.is_displayed());
        (found.len() > 1).then(|| selector::ambiguous(text, &found))
    });
    let message = restated.map_or(as_sent, |failure| failure.message);
    match opened_dropdown.map(Element::label) {
        Some(dropdown) => format!("{message}\nTo choose an entry, setValue on {dropdown} is the short way."),
        None => message,
    }
}
