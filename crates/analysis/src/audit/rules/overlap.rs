//! Texts, controls or sibling boxes that are drawn across each other.

use std::collections::HashSet;

use uihub_protocol::Rect;

use super::{AuditedFrame, Fault, UNMEASURED_TEXT};
use crate::{
    audit::{
        layers::is_above,
        room::{Ways, undo},
    },
    cascade::{self, Declared},
    flex::Axis,
    geometry::{RectExt, round},
    tree::Element,
};

/// Boxes that share less than this many points each way only touch, as joined buttons do.
const TOUCHING: f32 = 3.0;
/// Limit: the elements between two overlapping ones that are searched for a cause. The rest are not.
const MAX_SUSPECTS: usize = 512;

pub(super) fn check<'a>(audited: &AuditedFrame<'a>) -> Vec<Fault<'a>> {
    let mut reported = HashSet::new();
    let mut faults = Vec::new();
    for upper in audited.shown() {
        if upper.is_unmeasured_text() {
            audited.skip(upper, UNMEASURED_TEXT);
        }
        let Some(own) = footprint(upper).map(|rect| audited.layers.unclipped(upper, rect)) else { continue };
        let below =
            audited.layers.near(upper, own).into_iter().rev().filter(|lower| lower.index < upper.index);
        let clash = below.filter(|lower| lower.is_shown()).find_map(|lower| {
            let shared = own.intersection(audited.layers.seen_from(upper, lower, footprint(lower)?));
            let branches = upper.fork(lower).filter(|_| shared.width.min(shared.height) >= TOUCHING)?;
            is_clash(audited, upper, lower, shared).then_some((lower, shared, branches))
        });
        // Two branches that lie across each other are one cause, however many of their elements meet.
        if let Some((lower, shared, branches)) =
            clash.filter(|(_, _, (a, b))| reported.insert((a.index, b.index)))
        {
            let (width, height) = (round(shared.width), round(shared.height));
            let message = format!(
                "{} overlaps {} {} by {width}x{height} points.",
                upper.label(),
                lower.label(),
                lower.element
            );
            let fix = match audited.tree.has_sheets() {
                true => "Give them more room. ui_explain says what sizes and places each.",
                false => "Give them more room, or move one of them.",
            };
            let fault = Fault { other: Some(lower), ..Fault::new(upper, shared.area(), message, fix) };
            faults.push(fault.mended_by(audited, ways(upper, lower, branches)));
        }
    }
    faults
}

/// Takes back what most likely brought the two together, looking no higher than where their branches part.
fn ways<'a>(
    upper: Element<'a>,
    lower: Element<'a>,
    (later, earlier): (Element<'a>, Element<'a>),
) -> Ways<'a> {
    let up_to_fork = |one: Element<'a>| one.lineage().take_while(move |above| above.depth() >= later.depth());
    let own: Vec<_> = up_to_fork(upper).chain(up_to_fork(lower)).collect();
    // A negative margin also pulls along all that follows it.
    let between = (earlier.index..upper.index).map(|index| upper.tree().at(index));
    let between =
        between.rev().take(MAX_SUSPECTS).filter(|other| other.is_displayed() && !other.is_absolute());

    let along = later.parent().map_or(Axis::Vertical, Element::main_axis);
    let first =
        |suspects: &[Element<'a>], axes: &[Axis], cause: fn(Element<'a>, Axis) -> Option<Declared<'a>>| {
            let of = |&suspect: &Element<'a>| {
                axes.iter().find_map(|&axis| Some(vec![undo(suspect, cause(suspect, axis)?, axis)]))
            };
            suspects.iter().find_map(of)
        };
    let undone = [
        first(&own, &[along], Element::negative_margin),
        first(&own, &[along], Element::shift),
        first(&own, &Axis::BOTH, Element::displacement),
        first(&Vec::from_iter(between), &[along], Element::negative_margin),
    ];
    let mut ways: Ways = undone.into_iter().flatten().collect();
    let in_flow = own.iter().filter(|one| one.flows_along(along));
    ways.push(in_flow.map(|squeezed| squeezed.set("flex-shrink: 0")).collect());
    let size = along.size_name();
    ways.push(vec![earlier.set(format!("{size}: auto; max-{size}: none"))]);
    let margin = format!("margin-{}", along.sides()[0]);
    let (above, below) = (footprint(lower).unwrap_or(lower.bounds), footprint(upper).unwrap_or(upper.bounds));
    let lack = if along == Axis::Horizontal { above.right() - below.x } else { above.bottom() - below.y };
    let apart = (later.number(&margin).unwrap_or_default() + lack).ceil();
    ways.push(vec![later.set(format!("{margin}: {apart}px"))]);
    ways
}

/// What it takes up for the eye: a control's or an empty painted box's bounds, or a text's letters.
fn footprint(element: Element) -> Option<Rect> {
    if element.is_control() && element.has_box() || is_plain_box(element) {
        return Some(element.bounds);
    }
    element.text_bounds().map(|text| if element.clips { text.intersection(element.bounds) } else { text })
}

fn is_plain_box(element: Element) -> bool {
    let is_empty = element.children().len() == 0 && element.drawn_text().is_none();
    is_empty
        && !element.part
        && !element.is_control()
        && !element.has_image()
        && element.background().alpha() >= 1.0
}

/// Avatars or cards of one size that a negative margin fans out: round ones, or a row of boxes that repeats it.
fn is_stack(upper: Element, lower: Element) -> bool {
    let Some(row) = upper.parent().filter(|_| upper.parent == lower.parent) else { return false };
    let axis = row.main_axis();
    let is_pulled = |one: &Element| one.flows_along(axis) && one.negative_margin(axis).is_some();
    let is_round = |one: Element| {
        let radius = cascade::winner(one, "border-top-left-radius").map(|found| found.words(one));
        radius.as_ref().and_then(|words| words.first()).is_some_and(|word| {
            let half = if word.ends_with('%') { 50.0 } else { one.bounds.width.max(one.bounds.height) / 2.0 };
            word.trim_end_matches(['p', 'x', '%']).parse().is_ok_and(|radius: f32| radius >= half - 1.0)
        })
    };
    let is_alike = |axis: &Axis| (axis.length(upper.bounds) - axis.length(lower.bounds)).abs() <= 1.0;
    let is_pattern = || {
        axis == Axis::Horizontal
            && is_plain_box(upper)
            && row.children_in_flow().take(3).filter(is_pulled).count() >= 2
    };
    [upper, lower].iter().any(is_pulled)
        && Axis::BOTH.iter().all(is_alike)
        && (is_round(upper) && is_round(lower) || is_pattern())
}

fn is_clash(audited: &AuditedFrame, upper: Element, lower: Element, shared: Rect) -> bool {
    let is_nested = footprint(upper).is_some_and(|own| shared.area() >= own.area() * 0.99);
    if upper.owner() == lower.owner() || upper.lineage().any(Element::is_transformed) {
        return false;
    }
    if is_stack(upper, lower) {
        return false;
    }
    if is_plain_box(upper) || is_plain_box(lower) {
        // Boxes are stacked for effect all the time. Only like siblings that half cover each other look wrong.
        let (a, b) = (upper.bounds.area(), lower.bounds.area());
        let are_alike = upper.parent == lower.parent
            && upper.is_absolute() == lower.is_absolute()
            && a.max(b) < 4.0 * a.min(b);
        return is_plain_box(upper) && is_plain_box(lower) && are_alike && shared.area() < 0.99 * a.min(b);
    }
    // A caption on a blank button, a clear button inside a field, and the same text again as its shadow.
    let is_inset = is_nested && lower.is_control() && lower.drawn_text().is_none();
    let is_shadow =
        !upper.is_control() && upper.text == lower.text && upper.bounds.distance(lower.bounds) <= 4.0;
    let (top, bottom) = if is_above(upper, lower) { (upper, lower) } else { (lower, upper) };
    let is_between = |&other: &Element| {
        other != lower && is_above(other, bottom) && is_above(top, other) && !other.is_within(bottom)
    };
    let mut between = audited.layers.at(upper, shared.centre()).into_iter().filter(is_between);
    let is_on_a_layer =
        between.any(|other| other.is_shown() && (other.background().alpha() >= 0.3 || other.has_image()));
    !is_inset && !is_shadow && !is_on_a_layer
}
