mod fixes;
mod pictures;
mod sweep;

use std::{collections::BTreeSet, fmt::Write, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_analysis::{
    audit,
    audit::{Finding, Findings, Gap, Pass, Verdict},
    plan::{AuditSpec, BySelector, Plan, State},
    words::{count, list},
};
use uihub_previews::library::{Library, Subject};
use uihub_protocol::{Answer, Diagnostic, Failure, Severity, Theme};
use uihub_relay::router::Project;

pub use self::sweep::SeenView;
use self::sweep::{Keep, Sweep};
use super::{
    about::About,
    args::{Asked, Format, WithView, within},
    budget::Budget,
    gallery::{Gallery, Images},
    libraries::Libraries,
    short_paths, told, view,
};
use crate::{Context, JsonObject, Tool, ToolResult, TypedTool};

/// Limit: the findings in one reply. The rest are left out, and the reply says so.
pub const MAX_FINDINGS: usize = 5000;

pub struct Audit;

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Args {
    /// Audit in each. Default: the view's theme.
    #[serde(default)]
    pub themes: Vec<Theme>,
    /// Further `state` objects, each audited too.
    #[serde(default)]
    #[schemars(with = "Option<Vec<JsonObject>>", !default)]
    pub states: Vec<State>,
    /// Default: all but unreachable.
    #[serde(default)]
    pub rules: Vec<String>,
    /// Rules to silence, by selector: {"#badge":["overlap"]}.
    #[serde(default)]
    #[schemars(with = "Option<JsonObject>", !default)]
    pub ignore: BySelector<Vec<String>>,
    /// Default: WCAG AA (4.5; 3 for large text).
    pub min_contrast: Option<f32>,
    /// Add pictures with the findings' numbers.
    #[serde(default)]
    pub picture: bool,
    /// Try fixes on a document first. Default true.
    pub try_fixes: Option<bool>,
    /// Up to 5000. Lifts the size limit.
    pub max_findings: Option<usize>,
    pub format: Option<Format>,
    /// In JSON, list the views and documents seen.
    #[serde(default)]
    pub coverage: bool,
    /// For a comparison with another revision. It fills [`AuditReply::seen`], and reports long translation keys.
    #[serde(skip)]
    pub is_compared: bool,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditReply {
    #[serde(flatten)]
    pub about: About,
    pub passed: bool,
    pub findings: Vec<Finding>,
    /// How many there are, listed or not.
    pub finding_count: usize,
    /// How many combinations of size, locale, theme, state and text length were audited.
    pub views_checked: usize,
    /// What the audit did not see, which does not fail it.
    pub not_checked: Vec<Gap>,
    /// How many such things there are, listed or not.
    pub not_checked_count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Coverage>,
    #[serde(flatten)]
    pub images: Images,
    /// A finding's `seen_in` counts these.
    #[serde(skip)]
    pub seen: Vec<SeenView>,
    #[serde(skip)]
    has_several_themes: bool,
}

/// What an audit went through.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Coverage {
    /// The target's id, with no character changed.
    pub target: String,
    /// The theme of the target by itself, if it has one.
    pub theme: Option<Theme>,
    /// Each theme and state, which was audited at every width and text length.
    pub views: Vec<AuditedView>,
    /// The files that declare an element which some view showed.
    pub documents: BTreeSet<String>,
    /// For each finding, its element in words that outlast edits elsewhere. Empty for a fault in a file's text.
    #[serde(default)]
    pub subjects: Vec<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditedView {
    /// Null for the target's own.
    pub theme: Option<Theme>,
    /// Its place in `states`. Null for the plain view.
    pub state_index: Option<usize>,
    #[schemars(with = "JsonObject")]
    pub state: State,
}

impl AuditedView {
    fn of(Pass { spec, state, is_further_locale, .. }: &Pass) -> Option<Self> {
        (spec.text_scale.is_none() && !is_further_locale).then(|| Self {
            theme: spec.theme,
            state_index: *state,
            state: spec.state.clone(),
        })
    }
}

impl Tool for Audit {
    const NAME: &'static str = "ui_audit";
    const DESCRIPTION: &'static str = "Check a target for faults over sizes, locales, themes and states, and with \
        longer text if `textScale` is given. Returns pass or fail, and each root cause once with its element, \
        file:line and a likely fix, and what it did not check. Rules: overflow, text-clipped, overlap, covered, zero-size, contrast, \
        word-break, unsafe-area, small-text, small-target, missing-label, missing-translation, missing-glyph, \
        unresolved-binding, missing-asset, unknown-type, unknown-property, undefined-variable, syntax, unreachable.";
    type Args = WithView<Args>;

    async fn run(cx: &Context, args: Self::Args) -> ToolResult {
        let format = args.own.format.unwrap_or_default();
        let mut answer = Self::answer(cx, args).await?;
        Ok(match format {
            Format::Json => answer.into(),
            Format::Outline => {
                told::spare(cx, &mut answer.value.about);
                short_paths::outline(cx, answer.value.outline()).with_pictures(answer.pictures)
            }
        })
    }
}

impl TypedTool for Audit {
    type Reply = AuditReply;

    async fn answer(
        cx: &Context,
        WithView { asked, own, .. }: Self::Args,
    ) -> Result<Answer<AuditReply>, Failure> {
        within("maxFindings", own.max_findings, 1..=MAX_FINDINGS)?;
        audit::select(&own.rules)?;
        let (project, libraries) = (cx.project()?, cx.hub().memory::<Libraries>());
        // A catalog costs as much as the project is large, and each view tells whether the kept one still holds.
        if let Some(kept) = libraries.get(&project)
            && let Some(plan) = plan_document(kept.clone(), asked.clone()).await?
            && audit::passes(&asked.spec, &plan, own.spec(&asked)).is_ok()
        {
            let answer = Self::carry_out(cx, &project, plan, asked.clone(), own.clone()).await;
            if libraries.get(&project).is_some_and(|now| now.catalog.hash == kept.catalog.hash) {
                return answer;
            }
        }
        let plan = view::fresh_plan(cx, &project, &asked).await?;
        Self::carry_out(cx, &project, plan, asked, own).await
    }
}

/// None unless the target is a document or a preview by its very id, which can be shown twice without harm.
async fn plan_document(
    library: Arc<Library>,
    Asked { target, spec }: Asked,
) -> Result<Option<Plan>, Failure> {
    Context::compute(move || {
        let subject =
            library.exact_subject(&target?).filter(|subject| !matches!(subject, Subject::Live(_)))?;
        library.plan(subject, spec).ok()
    })
    .await
}

impl Args {
    fn spec(&self, asked: &Asked) -> AuditSpec {
        let Self { themes, states, ignore, min_contrast, .. } = self.clone();
        AuditSpec { themes, states, text_scale: asked.spec.text_scale, min_contrast, ignore }
    }
}

impl Audit {
    async fn carry_out(
        cx: &Context,
        project: &Project,
        plan: Plan,
        mut asked: Asked,
        own: Args,
    ) -> Result<Answer<AuditReply>, Failure> {
        let (most, rules) = (own.max_findings, audit::select(&own.rules)?);
        let spec = own.spec(&asked);
        asked.spec.text_scale = None;
        let (spec, passes) = audit::passes(&asked.spec, &plan, spec)?;

        let findings = Findings::new(rules, &spec)?.reporting_long_keys(own.is_compared);
        let Sweep { findings, mut about, diagnostics, canvases, audited, seen } = Sweep::run(
            cx,
            project,
            &plan,
            &passes,
            findings,
            Keep { pixels: own.picture, trees: own.is_compared },
        )
        .await?;
        let Verdict { findings: mut all, gaps, documents } = Context::compute(|| findings.verdict()).await?;
        if own.try_fixes != Some(false) {
            fixes::try_out(cx, project, &audited, &spec, &mut all).await;
        }
        for finding in &mut all {
            finding.view = canvases[finding.seen_in.0][finding.seen_in.1].arguments();
        }
        // What became a finding need not be a warning too.
        let is_reported = |found: &Diagnostic| {
            all.iter().any(|finding| finding.repeats(found))
                || found.severity == Severity::Info && gaps.iter().any(|gap| gap.repeats(found))
        };
        about.warnings.retain(|warning| !diagnostics.get(warning).is_some_and(is_reported));

        let (finding_count, views_checked) = (all.len(), canvases.iter().map(Vec::len).sum());
        let (mut budget, not_checked_count) = (Budget::new(most.is_some()), gaps.len());
        let not_checked = budget.take(5, gaps);
        let findings = budget.take(1, all.into_iter().take(most.unwrap_or(MAX_FINDINGS)));
        if findings.len() < finding_count {
            let left = count(finding_count - findings.len(), "more finding");
            about.warnings.push(format!(
                "{left} left out. Mend these, narrow with `selector` or `rules`, or set `maxFindings`."
            ));
        }
        let shots = pictures::marked(cx, project, &canvases, &findings, &about.viewports).await;
        let (images, pictures) = Gallery::new(&about, shots).first_page(cx).await?;
        let views = passes.iter().filter_map(AuditedView::of);
        let subjects = findings.iter().map(|finding| finding.subject.clone()).collect();
        let reply = AuditReply {
            about,
            passed: finding_count == 0,
            findings,
            finding_count,
            views_checked,
            not_checked,
            not_checked_count,
            coverage: own.coverage.then(|| Coverage {
                target: plan.target.clone(),
                theme: plan.stage.theme,
                views: views.collect(),
                documents,
                subjects,
            }),
            images,
            seen,
            has_several_themes: spec.themes.len() > 1,
        };
        Ok(Answer { value: reply, pictures })
    }
}

impl AuditReply {
    fn outline(&self) -> String {
        let verdict = if self.passed { "PASSED" } else { "FAILED" };
        let (findings, views) = (count(self.finding_count, "finding"), count(self.views_checked, "view"));
        let gaps = match self.not_checked_count {
            0 => String::new(),
            gaps => format!(" {} not checked.", count(gaps, "thing")),
        };
        let mut text = format!("{}{verdict}: {findings} in {views}.{gaps}\n", self.about);
        for finding in &self.findings {
            let _ = if self.has_several_themes {
                writeln!(text, "{finding:#}")
            } else {
                writeln!(text, "{finding}")
            };
        }
        for gap in &self.not_checked {
            let _ = writeln!(text, "Not checked: {gap}");
        }
        if let more @ 1.. = self.not_checked_count - self.not_checked.len() {
            let _ = writeln!(text, "Not checked: {more} more, which `maxFindings` makes room for.");
        }
        if !self.images.images.is_empty() {
            let tile = |image: &super::gallery::Image| {
                let scale = image.scale.map(|scale| format!(" at a scale of {scale}")).unwrap_or_default();
                format!(
                    "{} from {},{}{scale}",
                    self.about.viewports[image.view].name(),
                    image.region.x,
                    image.region.y
                )
            };
            let _ = writeln!(text, "Pictures: {}.", list(self.images.images.iter().map(tile)));
        }
        if let Some((omitted, cursor)) = self.images.omitted.as_ref().zip(self.images.cursor.as_ref()) {
            let _ = writeln!(text, "{omitted}: {cursor}");
        }
        text
    }
}
