//! Texts, controls or sibling boxes that are drawn across each other.

use std::collections::HashSet;

use uihub_protocol::Rect;

use super::{Fault, Scene};
use crate::{
    flex::Axis,
    geometry::{RectExt, round},
    tree::Element,
};

/// Boxes that share less than this many points each way only touch, as joined buttons do.
const TOUCHING: f32 = 3.0;

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    let mut reported = HashSet::new();
    let mut faults = Vec::new();
    for upper in scene.shown() {
        let Some(own) = footprint(upper).map(|rect| scene.layers.unclipped(upper, rect)) else { continue };
        let below = scene.layers.near(upper, own).into_iter().rev().filter(|lower| lower.index < upper.index);
        let clash = below.filter(|lower| lower.is_shown()).find_map(|lower| {
            let shared = own.intersection(scene.layers.seen_from(upper, lower, footprint(lower)?));
            let branches = upper.fork(lower).filter(|_| shared.width.min(shared.height) >= TOUCHING)?;
            is_clash(scene, upper, lower, shared).then_some((lower, shared, branches))
        });
        // Two branches that lie across each other are one cause, however many of their elements meet.
        if let Some((lower, shared, (branch, _))) =
            clash.filter(|(_, _, (a, b))| reported.insert((a.index, b.index)))
        {
            let (width, height) = (round(shared.width), round(shared.height));
            let message = format!(
                "{} overlaps {} {} by {width}x{height}px.",
                upper.label(),
                lower.label(),
                lower.element
            );
            let fix = fix([upper, lower], branch.depth());
            faults.push(Fault { other: Some(lower), ..Fault::new(upper, shared.area(), message, fix) });
        }
    }
    faults
}

/// Cites what moved either of the two, looking no higher than the depth at which their branches part.
fn fix(both: [Element; 2], fork_depth: usize) -> String {
    let mut suspects =
        both.into_iter().flat_map(|one| one.lineage().take_while(|above| above.depth() >= fork_depth));
    let cited = suspects.find_map(|suspect| {
        let found = Axis::BOTH.into_iter().find_map(|axis| suspect.displacement(axis))?;
        Some(format!(
            "{} is moved there by {}. Change that, or make room for it.",
            suspect.label(),
            found.cite()
        ))
    });
    cited.unwrap_or("Give them more room, or look for a negative margin or an offset on either.".into())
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

fn is_clash(scene: &Scene, upper: Element, lower: Element, shared: Rect) -> bool {
    let is_nested = footprint(upper).is_some_and(|own| shared.area() >= own.area() * 0.99);
    if upper.owner() == lower.owner() || upper.lineage().any(Element::is_transformed) {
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
    let is_between =
        |other: &Element| (lower.index + 1..upper.index).contains(&other.index) && !other.is_within(lower);
    let mut between = scene.layers.at(upper, shared.centre()).into_iter().filter(is_between);
    let is_on_a_layer =
        between.any(|other| other.is_shown() && (other.background().alpha() >= 0.3 || other.has_image()));
    !is_inset && !is_shadow && !is_on_a_layer
}
