use std::{fmt::Write, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_analysis::{
    geometry::RectExt,
    listing::{self, Entry, Filter, ListedNode},
    overflow::{self, Overflow},
    plan::Setup,
    styles,
    words::{count, did_you_mean, quote},
};
use uihub_protocol::{Traits, Want};

use super::{
    about::About,
    args::{Format, WithView, given, within},
    budget::Budget,
    captures, short_paths, told,
    view::View,
};
use crate::{Context, Reply, Tool, ToolResult};

/// Limit: the value of `maxNodes`. It is an error.
pub const MAX_NODES: usize = 3000;

pub struct Inspect;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Args {
    /// List only elements whose text or value contains this.
    text: Option<String>,
    /// Levels to list below the root or selector.
    depth: Option<usize>,
    #[serde(default)]
    #[schemars(with = "bool")]
    include_resolved_styles: Styles,
    /// Up to 3000. Lifts the size limit.
    max_nodes: Option<usize>,
    /// From an earlier reply, for its next nodes.
    cursor: Option<String>,
    /// json adds hidden elements and controls' inner parts.
    format: Option<Format>,
}

/// The dashboard names the few that it needs, since all of them would make a large tree slow.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected true or false")]
enum Styles {
    All(bool),
    Only(Vec<String>),
}

impl Default for Styles {
    fn default() -> Self {
        Self::All(false)
    }
}

impl Styles {
    fn names(&self) -> Vec<String> {
        match self {
            Self::All(all) => styles::inspected().filter(|_| *all).map(str::to_owned).collect(),
            Self::Only(names) => names.iter().take(styles::inspected().count()).cloned().collect(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct InspectReply {
    #[serde(flatten)]
    about: About,
    /// What the target can do.
    traits: Traits,
    /// At the first width, flat and in tree order.
    nodes: Vec<ListedNode>,
    /// The same for each further width.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_widths: Vec<NodesAtWidth>,
    /// At every width. They come with the first page.
    overflows: Vec<Overflow>,
    overflow_count: usize,
    /// How many nodes the first width has, over all pages.
    node_count: usize,
    /// More nodes follow, at `cursor`.
    truncated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodesAtWidth {
    viewport_width: u32,
    #[serde(flatten)]
    setup: Setup,
    nodes: Vec<ListedNode>,
}

impl Tool for Inspect {
    const NAME: &'static str = "ui_inspect";
    const DESCRIPTION: &'static str = "Show a target's element tree, a line each: @ref, type#name.classes, \
        text, value, then x,y and size in points from the top left. Also lists what overflows its parent. \
        Any ui_* tool takes a @ref as `selector`. `text` searches.";
    type Args = WithView<Args>;

    async fn run(cx: &Context, WithView { asked, own, .. }: Self::Args) -> ToolResult {
        let max_nodes = within("maxNodes", own.max_nodes, 1..=MAX_NODES)?;
        if let Some(cursor) = given(own.cursor) {
            let (id, listing, [start]) = captures::follow::<Listing, _>(cx, &cursor)?;
            let cx = cx.clone();
            let page = move || listing.page(&cx, start, max_nodes.or(listing.max_nodes), || id);
            return Context::compute(page).await?.ok_or_else(|| captures::unknown(&cursor));
        }
        let project = cx.project()?;
        let styles = own.include_resolved_styles.names();
        let with_styles = !styles.is_empty();
        let want = Want { styles, selected_only: true, ..Want::default() };
        let view = View::of(cx, &project, &asked, want).await?.shared(cx);
        let format = own.format.unwrap_or_default();
        let fold = format == Format::Outline;
        let filter =
            Filter { depth: own.depth, text: given(own.text), fold, fold_runs: fold && max_nodes.is_none() };
        let listing = Arc::new(Listing { view, filter, format, with_styles, max_nodes });
        let cx = cx.clone();
        Context::compute(move || {
            let keep =
                || captures::keep(&cx, vec![project.info.clone()], listing.clone(), listing.view.weight());
            listing.page(&cx, 0, max_nodes, keep).expect("a listing has a first page")
        })
        .await
    }
}

/// An inspection, which may take several replies.
pub(super) struct Listing {
    view: View,
    filter: Filter,
    format: Format,
    with_styles: bool,
    max_nodes: Option<usize>,
}

impl Listing {
    /// The entries of all widths count as one list. None if `start` is past its end.
    fn page(
        &self,
        cx: &Context,
        start: usize,
        max_nodes: Option<usize>,
        id: impl FnOnce() -> String,
    ) -> Option<Reply> {
        let by_width: Vec<_> =
            self.view.trees.iter().map(|tree| listing::entries(tree, &self.filter)).collect();
        let total = by_width.iter().map(Vec::len).sum::<usize>();
        if start > 0 && start >= total {
            return None;
        }
        let numbered = by_width
            .iter()
            .enumerate()
            .flat_map(|(frame, entries)| entries.iter().map(move |entry| (frame, entry)));
        let wanted = numbered.skip(start).take(max_nodes.unwrap_or(MAX_NODES));
        let cursor = |taken: usize| (start + taken < total).then(|| format!("{}:{}", id(), start + taken));
        let sizes = self.view.trees.iter().zip(&self.view.about.viewports);
        let overflows: Vec<_> = sizes.flat_map(|(tree, size)| overflow::find(tree, &size.setup)).collect();
        let mut about = self.view.about.clone();
        about
            .warnings
            .extend(self.filter.text.as_ref().filter(|_| total == 0).map(|text| self.nothing_found(text)));
        if self.format == Format::Outline {
            told::spare(cx, &mut about);
        }
        let budget = Budget::new(max_nodes.is_some());
        let page = Page {
            about,
            budget,
            overflows: if start == 0 { &overflows } else { &[] },
            overflow_count: overflows.len(),
        };
        Some(match self.format {
            Format::Json => Reply::json(&self.json(page, wanted, by_width[0].len(), cursor)),
            Format::Outline => short_paths::outline(cx, self.outline(page, wanted, total - start, cursor)),
        })
    }

    fn nothing_found(&self, text: &str) -> String {
        let known = self.view.trees[0].scope().into_iter().filter_map(|element| element.drawn_text());
        let hint = did_you_mean(text, known);
        format!(
            "No element's text or value contains {}.{hint} `selector` finds names and classes.",
            quote(text, 80)
        )
    }

    fn json<'a>(
        &self,
        mut page: Page,
        entries: impl Iterator<Item = (usize, &'a Entry<'a>)>,
        node_count: usize,
        cursor: impl FnOnce(usize) -> Option<String>,
    ) -> InspectReply {
        let overflows = page.budget.take(3, page.overflows.iter().cloned());
        let taken = page.budget.take(1, entries.map(|(frame, entry)| (frame, entry.node(self.with_styles))));
        let cursor = cursor(taken.len());
        let empty = |size: &super::about::Size| NodesAtWidth {
            viewport_width: size.width,
            setup: size.setup.clone(),
            nodes: Vec::new(),
        };
        let mut other_widths: Vec<_> = page.about.viewports.iter().map(empty).collect();
        taken.into_iter().for_each(|(frame, node)| other_widths[frame].nodes.push(node));
        let nodes = other_widths.remove(0).nodes;
        let Page { about, overflow_count, .. } = page;
        InspectReply {
            traits: about.traits.clone(),
            about,
            nodes,
            other_widths,
            overflows,
            overflow_count,
            node_count,
            truncated: cursor.is_some(),
            cursor,
        }
    }

    fn outline<'a>(
        &self,
        mut page: Page,
        entries: impl Iterator<Item = (usize, &'a Entry<'a>)>,
        remaining: usize,
        cursor: impl FnOnce(usize) -> Option<String>,
    ) -> String {
        let overflow_line = |Overflow {
                                 element,
                                 label,
                                 parent,
                                 outside,
                                 viewport_width,
                                 setup,
                                 parent_bounds,
                                 ..
                             }: &Overflow| {
            let setup = String::from_iter(setup.names().map(|name| format!(", {name}")));
            format!(
                " {element} {label} is past {parent} ({}) by {outside} at width {viewport_width}{setup}\n",
                parent_bounds.brief()
            )
        };
        let overflows = page.budget.take(4, page.overflows.iter().map(overflow_line));
        let lines = page.budget.take(1, entries.map(|(frame, entry)| (frame, entry.line(self.with_styles))));
        let mut text = page.about.to_string();
        for of_one_width in lines.chunk_by(|a, b| a.0 == b.0) {
            if page.about.viewports.len() > 1 {
                let _ = writeln!(text, "At {}:", page.about.viewports[of_one_width[0].0].name());
            }
            of_one_width.iter().for_each(|(_, line)| text.extend([line, "\n"]));
        }
        if !overflows.is_empty() {
            let listed = if overflows.len() < page.overflow_count {
                format!(", the first {}", overflows.len())
            } else {
                String::new()
            };
            let _ =
                write!(text, "{}{listed}:\n{}", count(page.overflow_count, "overflow"), overflows.concat());
        }
        if let Some(cursor) = cursor(lines.len()) {
            let more = count(remaining - lines.len(), "more element");
            let _ = writeln!(
                text,
                "Truncated: {more}. Pass cursor \"{cursor}\", or narrow with selector, text or depth."
            );
        }
        text
    }
}

/// What both forms of a page are made from.
struct Page<'a> {
    about: About,
    budget: Budget,
    overflows: &'a [Overflow],
    overflow_count: usize,
}
