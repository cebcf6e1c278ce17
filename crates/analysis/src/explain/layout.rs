//! Why an element has its size, and what hides or cuts it.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use uihub_protocol::{ElementRef, Rect, Role, TextFit};

use crate::{
    cascade::{self, Declared},
    flex::Axis,
    geometry::{Edges, RectExt, TOLERANCE, in_points, round},
    overflow,
    tree::Element,
};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    pub viewport_width: u32,
    pub bounds: Rect,
    /// Why it has its width.
    pub width: String,
    /// Why it has its height.
    pub height: String,
    /// The room that its text needs and has.
    pub text: Option<TextFit>,
    /// The nearest ancestor that cuts it or its text off.
    pub clipped_by: Option<Clip>,
    /// What else bears on how it looks: text that does not fit, overflow, what hides or fades it.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Clip {
    #[serde(rename = "ref")]
    pub element: ElementRef,
    pub label: String,
    pub outside: Edges,
    /// Scrolling brings the rest into view.
    pub scrolls: bool,
    /// The declaration that makes it clip.
    pub cause: Option<String>,
}

impl Layout {
    pub fn of(element: Element) -> Self {
        let hider = element.lineage().find(|above| above.undisplayed);
        let size = |axis| match hider {
            Some(hider) => {
                format!("none: {} is not displayed{}", named(hider, element), because(hider, "display"))
            }
            None => {
                format!("{}: {}", in_points(Axis::length(axis, element.bounds)), why_this_size(element, axis))
            }
        };
        // A field's text is drawn by one of its parts.
        let mut writers =
            element.subtree().filter(|inner| inner.owner() == element.owner() && inner.text_fit.is_some());
        let writer = writers.clone().find(|&writer| !fits(writer)).or_else(|| writers.next());
        Self {
            viewport_width: element.tree().frame().width,
            bounds: element.bounds.rounded(),
            width: size(Axis::Horizontal),
            height: size(Axis::Vertical),
            text: writer.and_then(|writer| writer.text_fit),
            clipped_by: clip(element).filter(|_| hider.is_none()),
            notes: if hider.is_some() { Vec::new() } else { notes(element, writer) },
        }
    }
}

fn named(element: Element, subject: Element) -> String {
    if element == subject { "it".into() } else { element.ref_and_label() }
}

fn because(element: Element, property: &str) -> String {
    cascade::winner(element, property).map(|found| format!(", by {}", found.cite())).unwrap_or_default()
}

fn fits(element: Element) -> bool {
    Axis::BOTH.iter().all(|&axis| element.text_shortfall(axis) <= TOLERANCE)
}

/// The points that a length stands for, given the parent's room.
fn points(element: Element, property: &str, axis: Axis) -> Option<f32> {
    let declared = cascade::constraint(element, property)?.value();
    let read = |value: &str| match value.strip_suffix('%') {
        Some(share) => Some(share.parse::<f32>().ok()? / 100.0 * element.parent()?.inner_length(axis)),
        None => value.trim_end_matches("px").parse().ok(),
    };
    read(declared).or_else(|| read(element.style(property)?))
}

fn why_this_size(element: Element, axis: Axis) -> String {
    let Some(parent) = element.parent() else { return "the size of the viewport".into() };
    if !element.tree().has_sheets() {
        return without_sheets(element, parent, axis);
    }
    let is_in_line = element.style("display") == Some("inline") && !element.has_image();
    if element.has_css() && is_in_line {
        return "it is inline, so it fits what is in it, on the lines that this takes".into();
    }
    let (name, actual) = (axis.size_name(), axis.length(element.bounds));
    let is_actual = |length: f32| (length - actual).abs() <= 1.0;
    for (bound, verb) in [("max", "capped"), ("min", "held up")] {
        let property = format!("{bound}-{name}");
        let reached = points(element, &property, axis).is_some_and(|limit| limit > 0.0 && is_actual(limit));
        if let Some(found) = cascade::constraint(element, &property).filter(|_| reached) {
            return format!("{verb} by {}", found.cite());
        }
    }
    let is_flex_item = element.has_uss() || container_display(element).ends_with("flex");
    let flows = is_flex_item && element.flows_along(axis);
    let has_basis = flows && points(element, "flex-basis", axis).is_some();
    let property = if has_basis { "flex-basis" } else { name };
    let declared = cascade::constraint(element, property);
    let asked = points(element, property, axis);
    let room =
        format!("{}, which has {} of room", named(parent, element), in_points(parent.inner_length(axis)));
    let lacks_room = element.text_shortfall(axis) > TOLERANCE
        || element.children().filter_map(overflow::past_parent).any(|outside| axis.amount(outside) > 0.0);
    let start = declared.map_or("the size of its content".into(), Declared::cite);
    let factor = |name: &str, initial: f32| {
        Some(element.number(name).unwrap_or(initial)).filter(|&f| flows && f > 0.0)
    };
    let limit = || {
        let setter = parent.size_setter(axis);
        let cited = setter.size_limit(axis).map(|cited| format!(", with {cited}")).unwrap_or_default();
        format!("The room is set by {}{cited}", named(setter, element))
    };

    if declared.is_some() && asked.is_none_or(is_actual) {
        return format!("set by {start}");
    }
    if let Some(shrink) =
        factor("flex-shrink", 1.0).filter(|_| asked.map_or(lacks_room, |asked| actual < asked))
    {
        let siblings = parent.children_in_flow().count() - 1;
        let shared = if siblings > 0 { format!(" for it and {siblings} more") } else { String::new() };
        return format!("shrunk from {start} by flex-shrink: {shrink} to fit {room}{shared}. {}", limit());
    }
    if let Some(grow) = factor("flex-grow", 0.0) {
        return format!("grown from {start} by flex-grow: {grow} into the free space of {room}");
    }
    if declared.is_some() {
        return format!(
            "{start} asks for another size, but padding, border, a transform or an unsized parent changes it"
        );
    }
    if element.is_absolute() && axis.sides().iter().all(|side| cascade::constraint(element, side).is_some()) {
        let [start, end] = axis.sides();
        return format!("spans from its `{start}` to its `{end}` in {}", named(parent, element));
    }
    if !is_flex_item && let Some(reason) = outside_flexbox(element, parent, axis) {
        return reason;
    }
    let alignment = element.style("align-self").filter(|own| *own != "auto").or(parent.style("align-items"));
    if is_flex_item
        && !flows
        && !element.is_absolute()
        && matches!(alignment, None | Some("stretch" | "normal"))
    {
        let top = parent.size_setter(axis).depth();
        let mut below = parent.lineage().take_while(|above| above.depth() >= top);
        let source = match below.find(|above| above.follows_content(axis)) {
            Some(fitted) => format!("The room is set by the content of {}", named(fitted, element)),
            None => limit(),
        };
        return format!("stretched across {room}. {source}");
    }
    match () {
        () if lacks_room && is_flex_item => format!("limited by {room}. {}", limit()),
        () if element.text_fit.is_some() => "fits its text, padding and border".into(),
        () if element.children_in_flow().next().is_some() => "fits its children".into(),
        () if element.has_css() && actual > 0.0 => "the size that its content or the browser gives it".into(),
        () => format!("it has no {name} and no content in the flow to give it one"),
    }
}

/// The `display` of the box that lays a page's element out.
fn container_display(element: Element<'_>) -> &str {
    let mut displays = element.ancestors().filter_map(|above| above.style("display"));
    displays.find(|&display| display != "contents").unwrap_or_default()
}

/// With its margins, it takes all the room inside its parent.
fn fills(element: Element, parent: Element, axis: Axis) -> bool {
    let taken = axis.length(element.bounds) + element.both_sides("margin-*", axis);
    (taken - parent.inner_length(axis)).abs() <= 1.0
}

/// What sizes a page's element that is no flex item, unless its content does.
fn outside_flexbox(element: Element, parent: Element, axis: Axis) -> Option<String> {
    let (own, holder) = (element.style("display").unwrap_or_default(), named(parent, element));
    let is_block = !own.starts_with("inline") && own != "table";
    match () {
        () if element.is_absolute() => None,
        () if container_display(element).ends_with("grid") => {
            Some(format!("follows from its content and its cell in the grid of {holder}"))
        }
        () if own.starts_with("table-") => Some("follows from the rows and columns of its table".into()),
        () if is_block && axis == Axis::Horizontal && fills(element, parent, axis) => Some(format!(
            "as a block, it fills {holder}, which has {} of room",
            in_points(parent.inner_length(axis))
        )),
        () => None,
    }
}

/// With no rules and no known layout model, all that can be said is what the size is equal to.
fn without_sheets(element: Element, parent: Element, axis: Axis) -> String {
    let fits_text = element.text_fit.is_some() && element.text_shortfall(axis).abs() <= 1.0;
    let likeness = match () {
        () if fills(element, parent, axis) => format!("the same as the room in {}; ", named(parent, element)),
        () if fits_text => "what its text needs; ".into(),
        () => String::new(),
    };
    likeness + "the engine does not report what sets it"
}

fn clip(element: Element) -> Option<Clip> {
    let rects = [Some(element.bounds), element.text_bounds().filter(|_| !element.clips)];
    element.clippers().find_map(|clipper| {
        let cuts = rects.iter().flatten().map(|rect| rect.outside(clipper.bounds));
        let outside =
            cuts.max_by(|a, b| a.largest().total_cmp(&b.largest())).filter(|by| by.largest() > 0.0)?;
        let is_reached =
            |range: Rect| rects.iter().flatten().all(|rect| rect.outside(range).largest() == 0.0);
        Some(Clip {
            element: clipper.element.clone(),
            label: clipper.label(),
            outside,
            scrolls: clipper.role == Role::ScrollViewport && clipper.reach().is_none_or(is_reached),
            cause: cascade::winner(clipper, "overflow").map(Declared::cite),
        })
    })
}

fn notes(element: Element, writer: Option<Element>) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some((writer, fit)) = writer.and_then(|writer| Some((writer, writer.text_fit?))) {
        let [needed_width, needed_height, width, height] =
            [fit.needed_width, fit.needed_height, fit.available_width, fit.available_height].map(round);
        let verdict = match (writer.clips, writer.style("text-overflow")) {
            _ if fits(writer) => "it fits".into(),
            (true, Some("ellipsis")) => format!("it ends in an ellipsis{}", because(writer, "text-overflow")),
            (true, _) => format!("it is cut off{}", because(writer, "overflow")),
            (false, _) => match writer.text_bounds().and_then(|letters| writer.cut_of(letters)) {
                Some((clipper, _)) => format!("it is cut off by {}", named(clipper, element)),
                None => "it spills out of the box".into(),
            },
        };
        notes.push(format!(
            "The text needs {needed_width}x{needed_height} and has {width}x{height}: {verdict}."
        ));
        if writer.text_shortfall(Axis::Horizontal) > TOLERANCE
            && matches!(writer.style("white-space"), Some("nowrap" | "pre"))
        {
            let cause =
                cascade::inherited(writer, "white-space").map(|(_, found)| format!(", by {}", found.cite()));
            let advice = match writer.can_wrap(fit.available_width) {
                true if element.tree().has_sheets() => "`white-space: normal` would let it",
                true => "It would fit if it did",
                false => "Wrapping would break a word, so it needs more room",
            };
            notes.push(format!("It does not wrap{}. {advice}.", cause.unwrap_or_default()));
        }
    }
    if let Some((outside, parent)) = overflow::past_parent(element).zip(element.parent()) {
        notes.push(format!("It extends past {} by {outside}.", named(parent, element)));
    }
    if let Some(hider) = element.lineage().take_while(|above| above.invisible).last() {
        notes.push(format!(
            "It is invisible, as {} is{}.",
            named(hider, element),
            because(hider, "visibility")
        ));
    }
    for above in element.lineage() {
        if let Some(opacity) = above.number("opacity").filter(|&opacity| opacity < 1.0) {
            notes.push(format!(
                "It is faded: {} has opacity {opacity}{}.",
                named(above, element),
                because(above, "opacity")
            ));
        }
        if above.is_transformed() {
            notes.push(format!(
                "Its bounds are after the scale or rotation that {} has.",
                named(above, element)
            ));
        }
    }
    if element.placeholder {
        notes.push(match element.has_uss() {
            true => "C# would build its content, so its real size may differ.".into(),
            false => "The engine cannot see what is inside it.".into(),
        });
    }
    notes
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Layout at width {}: {}", self.viewport_width, self.bounds.brief())?;
        writeln!(f, "  width {}\n  height {}", self.width, self.height)?;
        if let Some(Clip { element, label, outside, scrolls, cause }) = &self.clipped_by {
            let verb = if *scrolls { "Scrolled out of" } else { "Clipped by" };
            let cause = cause.as_ref().map(|cause| format!(", which has {cause}")).unwrap_or_default();
            writeln!(f, "  {verb} {element} {label}{cause}: {outside}.")?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "  {note}"))
    }
}
