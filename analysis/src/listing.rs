//! Lists a tree's elements for a reader: which ones, as JSON nodes or as outline lines.

use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use uihub_protocol::{ElementRef, Node, Rect, Role, Source};

use crate::{
    geometry::RectExt,
    overflow, styles,
    tree::{Element, Tree},
    words::{one_line, quote, shorten},
};

/// The most of an element's text or value that a JSON node holds.
pub const MAX_TEXT_CHARS: usize = 2000;
/// The most of it that an outline shows.
const MAX_OUTLINE_TEXT_CHARS: usize = 80;
/// The most classes that are shown for one element.
const MAX_CLASSES: usize = 64;
/// Deeper lines are indented no further.
const MAX_INDENT: usize = 40;
/// It takes this many like siblings in a row, all scrolled out of view, to be folded into one line.
pub const MIN_FOLDED_RUN: usize = 8;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Filter {
    /// How many levels below the root, or below the selector's matches.
    pub depth: Option<usize>,
    /// Only elements whose text or value holds this, in any letter case.
    pub text: Option<String>,
    /// Leave out controls' inner parts, and what lies inside an element that is not displayed.
    pub fold: bool,
    /// Give a long run of like siblings that are scrolled out of view a single entry.
    pub fold_runs: bool,
}

/// An element that a filter let through.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub element: Element<'a>,
    /// How many listed ancestors it has.
    level: usize,
    /// It has children that the filter left out.
    cut: bool,
    /// It is listed without its ancestors, so its line says where it is.
    found: bool,
    /// How many siblings it stands for, itself included, if it starts a folded run.
    run: Option<usize>,
}

/// In tree order.
pub fn entries<'a>(tree: &'a Tree, filter: &Filter) -> Vec<Entry<'a>> {
    let needle = filter.text.as_ref().map(|text| text.to_lowercase());
    // For each element, the level of its children; none where they are left out or it is out of scope.
    let mut below: Vec<Option<Option<usize>>> = vec![None; tree.frame().nodes.len()];
    let mut entries = Vec::new();
    let mut runs = HashMap::new();
    for element in tree.scope() {
        let inherited = element.parent.and_then(|parent| below[parent]);
        let Some(level) = inherited.unwrap_or(Some(0)) else {
            below[element.index] = Some(None);
            continue;
        };
        let is_top = inherited.is_none();
        if let Some(run) = runs.remove(&element.index) {
            below[element.index] = Some(None);
            entries.extend(
                Some(Entry { element, level, cut: false, found: false, run }).filter(|_| run.is_some()),
            );
            continue;
        }
        if filter.fold_runs && needle.is_none() {
            runs.extend(folded_children(element));
        }
        let folding = filter.fold && needle.is_none() && !is_top;
        if folding && element.part && !is_list_row(element) {
            below[element.index] = Some(Some(level).filter(|_| !element.undisplayed));
            continue;
        }
        let closed = filter.depth.is_some_and(|depth| level >= depth) || folding && element.undisplayed;
        below[element.index] = Some(Some(level + 1).filter(|_| !closed));
        match &needle {
            None => {
                let cut = closed && element.subtree().skip(1).any(|inner| !(filter.fold && inner.part));
                entries.push(Entry { element, level, cut, found: is_top && element.index > 0, run: None });
            }
            Some(needle) if holds(element, needle) => {
                entries.push(Entry { element, level: 0, cut: false, found: true, run: None });
            }
            Some(_) => {}
        }
    }
    entries
}

/// The indices of the children that are in folded runs. The first of each run has its length.
fn folded_children(parent: Element) -> Vec<(usize, Option<usize>)> {
    if parent.children().len() < MIN_FOLDED_RUN {
        return Vec::new();
    }
    // Rows may be numbered, but other names are what a reader is looking for.
    fn likeness(element: Element<'_>) -> (&str, Option<&String>, &str) {
        let Node { type_name, classes, name, .. } = element.node();
        let class = classes.iter().find(|class| !class.starts_with("unity-"));
        (type_name, class, name.trim_end_matches(|c: char| c.is_ascii_digit()))
    }
    let is_foldable = |child: Element| {
        child.is_scrolled_away() && child.subtree().any(|inner| !inner.part || is_list_row(inner))
    };
    let children: Vec<_> =
        parent.children().map(|child| (child.index, is_foldable(child).then(|| likeness(child)))).collect();
    let runs =
        children.chunk_by(|a, b| a.1.is_some() && a.1 == b.1).filter(|run| run.len() >= MIN_FOLDED_RUN);
    runs.flat_map(|run| run.iter().map(|&(index, _)| (index, (index == run[0].0).then_some(run.len()))))
        .collect()
}

/// A list makes its rows, but they are content all the same.
fn is_list_row(element: Element) -> bool {
    let mut makers = element.ancestors().take_while(|above| above.part);
    element.text.is_some() && !element.owner().is_control() && makers.any(Element::scrolls_children)
}

fn holds(element: Element, needle: &str) -> bool {
    let value = element.value.as_ref().and_then(Value::as_str).map(str::to_owned);
    element.drawn_text().into_iter().chain(value).any(|text| text.to_lowercase().contains(needle))
}

/// One element of a JSON reply.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ListedNode {
    #[serde(rename = "ref")]
    pub element: ElementRef,
    /// The ref of its parent. Null for the root.
    pub parent: Option<ElementRef>,
    #[serde(rename = "type")]
    pub type_name: String,
    pub name: String,
    pub classes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    pub bounds: Rect,
    /// Any of `hidden`, `invisible`, `disabled`, `focused`, `clips`, `scrolls`, `part` and `placeholder`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub styles: BTreeMap<String, String>,
}

fn flags(element: Element) -> Vec<&'static str> {
    let all = [
        (!element.is_displayed(), "hidden"),
        (element.invisible, "invisible"),
        (element.disabled, "disabled"),
        (element.focused, "focused"),
        (element.clips, "clips"),
        (element.role == Role::ScrollViewport, "scrolls"),
        (element.part, "part"),
        (element.placeholder, "placeholder"),
    ];
    all.into_iter().filter_map(|(set, flag)| set.then_some(flag)).collect()
}

/// A value whose JSON is not much longer than `limit` characters.
pub fn short_value(value: &Value, limit: usize) -> Value {
    match value {
        Value::String(text) => shorten(text, limit).into(),
        other if other.to_string().len() > limit => shorten(&other.to_string(), limit).into(),
        other => other.clone(),
    }
}

impl Entry<'_> {
    pub fn node(&self, with_styles: bool) -> ListedNode {
        let element = self.element;
        let short = |text: &String| shorten(text, MAX_TEXT_CHARS);
        let styles = element.styles.iter().filter(|_| with_styles);
        ListedNode {
            element: element.element.clone(),
            parent: element.parent().map(|parent| parent.element.clone()),
            type_name: short(&element.type_name),
            name: short(&element.name),
            classes: element.classes.iter().take(MAX_CLASSES).map(short).collect(),
            text: element.text.as_ref().map(short),
            value: element.value.as_ref().map(|value| short_value(value, MAX_TEXT_CHARS)),
            bounds: element.bounds.rounded(),
            flags: flags(element),
            source: element.source.clone(),
            styles: styles.map(|(name, value)| (name.clone(), short(value))).collect(),
        }
    }

    /// `@k3f9x.4 Button#save.primary "Save" 10,20 80x24 [disabled]`, indented by its level.
    pub fn line(&self, with_styles: bool) -> String {
        let element = self.element;
        let indent = " ".repeat(self.level.min(MAX_INDENT));
        if let Some(run) = self.run {
            let (first, label, more) = (&element.element, element.label(), run - 1);
            return format!(
                "{indent}{first} {label} and {more} more like it [scrolled out of view; `maxNodes` lists them, `text` searches them]"
            );
        }
        let mut selector = element.type_name.clone();
        if !element.name.is_empty() {
            selector.extend(["#", &element.name]);
        }
        for class in element.classes.iter().filter(|class| element.part || !class.starts_with("unity-")) {
            selector.extend([".", class]);
        }
        let mut line = format!("{indent}{} {}", element.element, one_line(&selector, 200));
        let mut add = |word: String| line.extend([" ", &word]);

        if let Some(text) = caption(element) {
            add(quote(&text, MAX_OUTLINE_TEXT_CHARS));
        }
        if let Some(value) = &element.value {
            add(format!("value={}", short_value(value, MAX_OUTLINE_TEXT_CHARS)));
        }
        if element.is_displayed() {
            add(element.bounds.brief());
        }
        let mut notes = flags(element);
        notes.retain(|&flag| flag != "clips" || !element.is_control());
        notes.extend(overflow::past_parent(element).map(|_| "overflows"));
        notes.extend(self.cut.then_some("more inside"));
        if !notes.is_empty() {
            add(format!("[{}]", notes.join(", ")));
        }
        if let Some(around) = element.ancestors().find(|above| !above.part).filter(|_| self.found) {
            add(format!("in {} {}", around.element, around.label()));
        }
        if with_styles {
            let notable =
                element.styles.iter().filter(|(name, value)| styles::is_notable(element, name, value));
            let declarations: Vec<_> = notable.map(|(name, value)| format!("{name}: {value}")).collect();
            add(format!("{{{}}}", one_line(&declarations.join("; "), MAX_TEXT_CHARS)));
        }
        line
    }
}

/// Its own text, or that of its first part with any, such as a field's label.
fn caption(element: Element) -> Option<String> {
    if let Some(text) = element.text.as_ref().filter(|text| !text.is_empty()) {
        return Some(text.clone());
    }
    let parts = element.children().filter(|child| child.part && !child.undisplayed && !is_list_row(*child));
    let text = parts.filter(|part| !part.scrolls_children()).find_map(caption)?;
    Some(text).filter(|text| element.value.as_ref().and_then(Value::as_str) != Some(text))
}
