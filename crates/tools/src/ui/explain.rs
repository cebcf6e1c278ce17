use std::{collections::BTreeMap, fmt::Write};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_analysis::{
    explain::{self, Explained, Layout, MAX_PROPERTIES},
    selector, styles,
    tree::Element,
    words::{did_you_mean, invalid, place_of, quote, shorten},
};
use uihub_protocol::{ElementRef, Failure, Source, Want};

use super::{
    about::About,
    args::{Format, WithView},
    budget::Budget,
    short_paths, told,
    view::View,
};
use crate::{Context, Reply, Tool, ToolResult};

pub struct Explain;

#[derive(Deserialize, JsonSchema)]
pub struct Args {
    /// USS or CSS names; shorthands and --variables too. Default: those that the project's rules set.
    #[serde(default)]
    properties: Vec<String>,
    format: Option<Format>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExplainReply {
    #[serde(flatten)]
    about: About,
    #[serde(rename = "ref")]
    element: ElementRef,
    name: String,
    label: String,
    /// Where the element is declared.
    source: Option<Source>,
    /// By longhand name, at the first width.
    properties: BTreeMap<String, Explained>,
    layout: Layout,
    /// The layout at each further width.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_widths: Vec<Layout>,
}

impl Tool for Explain {
    const NAME: &'static str = "ui_explain";
    const DESCRIPTION: &'static str = "Explain why the one element that `selector` names looks as it does. \
        For each property: the value, the winning rule with file and line, variables, inheritance and the \
        rules that lost. For layout: what set or shrank its size, what its text needs, what clips or hides \
        it. Try a fix with `state` and `style` before editing.";
    type Args = WithView<Args>;

    async fn run(cx: &Context, WithView { asked, own, .. }: Self::Args) -> ToolResult {
        if own.properties.len() > MAX_PROPERTIES {
            return Err(invalid(format!("`properties` takes at most {MAX_PROPERTIES} names.")));
        }
        let names = explain::longhands(own.properties.iter().map(String::as_str));
        let want = Want {
            styles: explain::needed_styles(&names),
            rules: true,
            selected_only: true,
            ..Want::default()
        };
        let view = View::of(cx, &cx.project()?, &asked, want).await?;
        let cx = cx.clone();
        Context::compute(move || reply(&cx, &view, names, own.format.unwrap_or_default())).await?
    }
}

fn reply(cx: &Context, view: &View, names: Vec<String>, format: Format) -> ToolResult {
    let Some((text, _)) = &view.plan.selector else {
        return Err(invalid("`selector` is missing: name the element to explain. ui_inspect lists them."));
    };
    let found = view.trees.iter().map(|tree| selector::only_match(text, tree));
    let elements = found.collect::<Result<Vec<Element>, Failure>>()?;
    let element = elements[0];
    let names = if names.is_empty() { explain::default_properties(element) } else { names };

    let (mut about, mut budget) = (view.about.clone(), Budget::new(false));
    let mut layouts = budget.take(2, elements.iter().copied().map(Layout::of));
    let properties = budget.take(
        1,
        names.iter().map(|name| (shorten(name, 100), Explained::of(element, name, &view.diagnostics))),
    );
    for (name, _) in
        properties.iter().filter(|(name, found)| found.value.is_none() && !name.starts_with("--")).take(5)
    {
        let hint = did_you_mean(name, styles::inspected().filter(|known| element.style(known).is_some()));
        about.warnings.push(format!("The engine has no value for {}.{hint}", quote(name, 80)));
    }
    if let Some(next) = names.get(properties.len()) {
        let (left, next) = (names.len() - properties.len(), quote(next, 80));
        about
            .warnings
            .push(format!("{left} properties, from {next} on, are left out. Ask for them by name."));
    }
    if layouts.len() < elements.len() {
        about.warnings.push(format!(
            "Only the first {} widths are explained. Ask for the others apart.",
            layouts.len()
        ));
    }

    if format == Format::Outline {
        told::spare(cx, &mut about);
        let declared = element
            .source
            .as_ref()
            .map(|source| format!(", declared at {}", place_of(source)))
            .unwrap_or_default();
        let mut text = format!("{about}{}{declared}\n", element.ref_and_label());
        for (layout, size) in layouts.iter().zip(&about.viewports) {
            if size.setup.names().next().is_some() && layouts.len() > 1 {
                let _ = writeln!(text, "At {}:", size.name());
            }
            let _ = write!(text, "{layout}");
        }
        return Ok(short_paths::outline(cx, text + &explain::outline(&properties)));
    }
    Ok(Reply::json(&ExplainReply {
        about,
        element: element.element.clone(),
        name: element.reported_name(),
        label: element.label(),
        source: element.source.clone(),
        properties: properties.into_iter().collect(),
        layout: layouts.remove(0),
        other_widths: layouts,
    }))
}
