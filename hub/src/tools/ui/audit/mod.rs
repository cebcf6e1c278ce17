mod pictures;

use std::{collections::HashMap, fmt::Write};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_analysis::{
    audit::{self, Finding, Findings},
    preview::{AuditSpec, BySelector, State},
    tree::Element,
    words::{count, describe, invalid, list, quote},
};
use uihub_protocol::{Theme, Want};

use self::pictures::Canvas;
use super::{
    about::About,
    args::{Asked, Format, WithView, within},
    budget::Budget,
    gallery::{Gallery, Images},
    view::{self, View},
};
use crate::tools::{Context, JsonObject, Reply, Tool, ToolResult};

pub const MAX_FINDINGS: usize = 5000;

pub struct Audit;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Args {
    /// Audit in each. Default: the view's theme.
    #[serde(default)]
    themes: Vec<Theme>,
    /// Further `state` objects, each audited too.
    #[serde(default)]
    #[schemars(with = "Option<Vec<JsonObject>>", !default)]
    states: Vec<State>,
    /// Default: all.
    #[serde(default)]
    rules: Vec<String>,
    /// Rules to silence, by selector: {"#badge":["overlap"]}.
    #[serde(default)]
    #[schemars(with = "Option<JsonObject>", !default)]
    ignore: BySelector<Vec<String>>,
    /// Default 3.
    min_contrast: Option<f32>,
    /// Add pictures with the findings' numbers.
    #[serde(default)]
    picture: bool,
    /// Up to 5000. Lifts the size limit.
    max_findings: Option<usize>,
    format: Option<Format>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditReply {
    #[serde(flatten)]
    about: About,
    passed: bool,
    findings: Vec<Finding>,
    /// How many there are, listed or not.
    finding_count: usize,
    /// How many combinations of width, theme, state and text length were audited.
    views_checked: usize,
    #[serde(flatten)]
    images: Images,
}

impl Tool for Audit {
    const NAME: &'static str = "ui_audit";
    const DESCRIPTION: &'static str = "Check a target for faults over widths, themes and states, and with \
        longer text if `textScale` is given. Returns pass or fail, and each root cause once with its element, \
        file:line and a likely fix. Rules: overflow, text-clipped, overlap, covered, zero-size, contrast, \
        small-target, missing-asset, unknown-type, unknown-property, undefined-variable, syntax.";
    type Args = WithView<Args>;

    async fn run(cx: &Context, WithView { mut asked, own }: Self::Args) -> ToolResult {
        let most = within("maxFindings", own.max_findings, 1..=MAX_FINDINGS)?;
        let rules = audit::select(&own.rules)?;
        let project = cx.project()?;
        let plan = view::fresh_plan(cx, &project, &asked).await?;
        let Args { themes, states, ignore, min_contrast, .. } = own;
        let spec =
            AuditSpec { themes, states, text_scale: asked.spec.text_scale.take(), min_contrast, ignore };
        let (spec, passes) = audit::passes(&asked.spec, &plan, spec)?;

        let mut findings = Findings::new(rules, &spec)?;
        let (mut about, mut diagnostics) = (None::<About>, HashMap::new());
        let (mut canvases, mut saw_any) = (Vec::new(), false);
        for pass in passes {
            let asked = Asked { target: asked.target.clone().or(Some(plan.target.clone())), spec: pass.spec };
            let view = View::of(cx, &project, &asked, Want { pixels: own.picture, ..audit::want() }).await?;
            about.get_or_insert_with(|| view.about.clone()).absorb(&view.about);
            diagnostics.extend(view.diagnostics.iter().map(|found| (describe(found), found.clone())));
            saw_any |= view.trees.iter().any(|tree| tree.scope().into_iter().any(Element::is_shown));
            canvases.push(Canvas::all_of(&view, &asked));
            let add = move || {
                findings.add(&view.trees, &view.diagnostics, &view.plan, pass.variant.as_deref());
                findings
            };
            findings = Context::compute(add).await?;
        }
        if let Some((selector, _)) = plan.selector.as_ref().filter(|_| !saw_any) {
            return Err(invalid(format!(
                "what {} matches is hidden, so there is nothing to audit. ui_explain says why; `state` can show it.",
                quote(selector, 80)
            )));
        }
        let mut about = about.expect("an audit has a plain pass");
        let all = findings.finish();
        // What became a finding need not be a warning too.
        let is_reported = |found| all.iter().any(|finding| finding.repeats(found));
        about.warnings.retain(|warning| !diagnostics.get(warning).is_some_and(is_reported));

        let (finding_count, views_checked) = (all.len(), canvases.iter().map(Vec::len).sum());
        let findings =
            Budget::new(most.is_some()).take(1, all.into_iter().take(most.unwrap_or(MAX_FINDINGS)));
        if findings.len() < finding_count {
            let left = count(finding_count - findings.len(), "more finding");
            about.warnings.push(format!(
                "{left} left out. Mend these, narrow with `selector` or `rules`, or set `maxFindings`."
            ));
        }
        let shots = pictures::marked(cx, &project, &canvases, &findings).await?;
        let (images, pictures) = Gallery::new(&about, shots).first_page(cx, &project).await?;
        let reply =
            AuditReply { about, passed: finding_count == 0, findings, finding_count, views_checked, images };
        let reply = match own.format.unwrap_or_default() {
            Format::Json => Reply::json(&reply),
            Format::Outline => Reply::text(reply.outline(spec.themes.len() > 1)),
        };
        Ok(reply.with_pictures(pictures))
    }
}

impl AuditReply {
    fn outline(&self, name_themes: bool) -> String {
        let verdict = if self.passed { "PASSED" } else { "FAILED" };
        let (findings, views) = (count(self.finding_count, "finding"), count(self.views_checked, "view"));
        let mut text = format!("{}{verdict}: {findings} in {views}.\n", self.about);
        for finding in &self.findings {
            let _ = if name_themes { writeln!(text, "{finding:#}") } else { writeln!(text, "{finding}") };
        }
        if !self.images.images.is_empty() {
            let tile = |image: &super::gallery::Image| {
                format!("width {} from {},{}", image.viewport_width, image.region.x, image.region.y)
            };
            let _ = writeln!(text, "Pictures: {}.", list(self.images.images.iter().map(tile)));
        }
        if let Some((omitted, cursor)) = self.images.omitted.as_ref().zip(self.images.cursor.as_ref()) {
            let _ = writeln!(text, "{omitted}: {cursor}");
        }
        text
    }
}
