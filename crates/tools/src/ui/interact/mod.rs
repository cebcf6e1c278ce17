pub mod flow;
mod screen;

use std::time::Instant;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uihub_analysis::{
    compare::{self, Change},
    plan::Plan,
    words::{MAX_MESSAGE_CHARS, count, invalid, short_value, shorten},
};
use uihub_flow::{Action, Reached, Report, Runner, Step, Stop, WrittenStep, recording::StepRecorder};
use uihub_protocol::{Effect, ElementRef, ErrorCode, Failure, LogLine};
use uihub_relay::router::Project;

use self::screen::{Gathered, Screen};
use super::{
    about::{About, bounded},
    args::{Asked, WithView},
    budget::Budget,
    gallery::{Exhibit, Gallery, Images},
    recordings::Recordings,
    told,
    view::with_cause,
};
use crate::{Context, JsonObject, Reply, Tool, ToolResult, once, run_task, task_reply::Window};

/// Limit: the steps of one `ui_interact` call. It is an `invalid_argument`.
const MAX_STEPS: usize = 50;
/// Limit: the characters of a task's result in a step's report. It is cut.
const MAX_RESULT_CHARS: usize = 1000;

pub struct Interact;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Args {
    /// Up to 50, in order. The first failure stops them.
    steps: Vec<WrittenStep>,
    /// As in run_task.
    request_id: Option<String>,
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
    /// Of a task, cut short if it is long.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Value>,
}

impl Tool for Interact {
    const NAME: &'static str = "ui_interact";
    const DESCRIPTION: &'static str = "Send hit-tested input to a target, step by step, and get what changed \
        in the tree and what was logged. Each step waits for its element; one that stays covered or disabled is \
        an error. A live target keeps the changes; a UXML target starts afresh in each call, so put a whole \
        flow, with its expect and screenshot steps, in one.";
    const EFFECT: Effect = Effect::Act;
    const KEEPS_OWN_TIME: bool = true;
    type Args = WithView<Args>;

    async fn run(cx: &Context, WithView { mut asked, own, mut sent }: Self::Args) -> ToolResult {
        let Args { steps: mut written, request_id } = own;
        if !(1..=MAX_STEPS).contains(&written.len()) {
            return Err(invalid(format!(
                "`steps` takes 1 to {MAX_STEPS} steps, such as {{\"action\":\"click\",\"selector\":\"#ok\"}}."
            )));
        }
        if asked.spec.is_several() {
            return Err(invalid(
                "steps run in one view. Make a call for each of `widths`, `devices` and `locales`.",
            ));
        }
        let for_all = asked.spec.selector.take();
        for step in written.iter_mut().filter(|step| step.action.takes_selector() && step.selector.is_none())
        {
            step.selector.clone_from(&for_all);
        }
        // A ref among the steps can name the target.
        let mut selectors = written.iter().filter_map(|step| step.selector.clone());
        asked.spec.selector = selectors.find(|selector| selector.trim_start().starts_with('@'));
        let actions = Vec::from_iter(written.iter().map(|step| step.action));
        let check =
            |(index, step): (usize, WrittenStep)| step.check().map_err(|failure| at_step(index, failure));
        let steps = written.into_iter().enumerate().map(check).collect::<Result<Vec<_>, _>>()?;

        sent.shift_remove("requestId");
        let request = request_id.map(|id| once::Request::new(id, Self::NAME, &sent));
        once::run(cx, request, &Window::new(0, Some(usize::MAX)), |project| {
            for (index, task) in
                steps.iter().enumerate().filter_map(|(index, step)| Some((index, step.task()?)))
            {
                run_task::check(cx, &project, &task.name, &mut task.args.clone())
                    .map_err(|failure| at_step(index, failure))?;
            }
            Ok(drive(cx.clone(), project, asked, steps, actions, sent))
        })
        .await
    }
}

async fn drive(
    cx: Context,
    project: Project,
    asked: Asked,
    steps: Vec<Step>,
    actions: Vec<Action>,
    mut sent: JsonObject,
) -> ToolResult {
    let (mut screen, tree, is_inert) = Screen::open(&cx, &project, &asked).await?;
    let mut recorder = StepRecorder::new(&actions, &mut sent);
    let mut runner = Runner::new(steps, tree, is_inert);
    loop {
        let order;
        (runner, recorder, order) = Context::compute(move || {
            let order = runner.poll_order(Instant::now());
            recorder.follow(runner.progress(), runner.screen(), order.as_ref());
            (runner, recorder, order)
        })
        .await?;
        let Some(order) = order else { break };
        let outcome = screen.carry_out(order, runner.screen()).await;
        runner.handle_outcome(outcome);
    }
    let (plan, seen) = screen.close().await;
    cx.hub().memory::<Recordings>().add(cx.agent(), &project, &plan, sent, recorder.finish());
    let report = Context::compute({
        let project = project.clone();
        move || describe(&project, &plan, &actions, runner.finish(), seen)
    });
    let (mut reply, gallery) = report.await??;
    let (images, pictures) = gallery.first_page(&cx).await?;
    told::spare(&cx, &mut reply.about);
    Ok(Reply::json(&InteractReply { images, ..reply }).with_pictures(pictures))
}

fn at_step(index: usize, failure: Failure) -> Failure {
    Failure { message: format!("steps[{index}]: {}", failure.message), ..failure }
}

/// A step's failure becomes the call's, with what had been done by then.
fn describe(
    project: &Project,
    plan: &Plan,
    actions: &[Action],
    Report { reached, stop, before, after, is_closed }: Report,
    seen: Gathered,
) -> Result<(InteractReply, Gallery), Failure> {
    let changes = after.as_ref().map(|after| compare::changes(&before, after)).unwrap_or_default();
    let short = |line: LogLine| LogLine {
        level: shorten(&line.level, 20),
        message: shorten(&line.message, MAX_MESSAGE_CHARS),
    };
    let (mut budget, change_count) = (Budget::new(false), changes.len());
    let logs = budget.take(3, seen.logs.into_iter().map(short));
    let changes = budget.take(2, changes);

    if let Some(Stop { failure, is_unknown }) = stop {
        let is_miss = failure.code == ErrorCode::NO_MATCH;
        let failure = if is_miss { with_cause(failure, &seen.diagnostics) } else { failure };
        let (index, mut lines) = (reached.len(), vec![failure.message]);
        if index > 0 {
            let so_far = serde_json::json!({ "changes": changes, "logs": logs });
            lines.push(format!("{} before it ran: {so_far}", count(index, "step")));
        }
        if is_unknown {
            lines.push(format!("Whether steps[{index}] took effect is unknown. It was not sent again."));
        }
        match actions.len() - index - 1 {
            0 => {}
            1 => lines.push(format!("steps[{}] did not run.", index + 1)),
            _ => lines.push(format!("steps[{}] to steps[{}] did not run.", index + 1, actions.len() - 1)),
        }
        return Err(at_step(index, Failure::new(failure.code, lines.join("\n"))));
    }

    let report = |(&action, Reached { element, label, result }): (&Action, Reached)| {
        let result = result.map(|result| short_value(&result, MAX_RESULT_CHARS));
        StepReport { action, element, label, result }
    };
    let steps = actions.iter().zip(reached).map(report).collect();
    let mut about =
        About::new(project, plan, &[after.unwrap_or(before)], &seen.diagnostics, &seen.state_matches);
    let closed = "The target has closed, or the page has navigated, so what changed last is not listed.";
    about.warnings.extend(seen.warnings.into_iter().chain(is_closed.then(|| closed.to_owned())));
    about.warnings = bounded(about.warnings, "");
    let exhibits = seen.shots.into_iter().map(|shot| Exhibit::new(0, shot)).collect();
    let gallery = Gallery { out_of_view: seen.out_of_view, ..Gallery::new(&about, exhibits) };
    let (log_count, images) = (seen.log_count, Images::default());
    Ok((InteractReply { about, steps, changes, change_count, logs, log_count, images }, gallery))
}
