//! Text that does not fit: cut off by its own box or an ancestor's, or spilling out of its box.

use uihub_protocol::Role;

use super::{Fault, Scene};
use crate::{
    flex::Axis,
    geometry::{RectExt, round},
    overflow,
    tree::Element,
    words::quote,
};

/// Less than this many points of a letter's edge can go without anyone noticing.
const UNNOTICED: f32 = 2.0;

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    // What is typed into a field scrolls within it.
    let is_typed = |element: &Element| {
        element.role == Role::TextInput
            || element.owner().role == Role::TextInput && element.parent().is_some_and(|p| p.part)
    };
    let texts =
        scene.shown().filter(|element| !is_typed(element) && !element.lineage().any(Element::is_transformed));
    let on_screen = texts.filter(|&element| !scene.layers.unclipped(element, element.bounds).is_empty());
    on_screen.filter_map(|element| in_own_box(scene, element).or_else(|| by_parent(element))).collect()
}

fn in_own_box<'a>(scene: &Scene, element: Element<'a>) -> Option<Fault<'a>> {
    let fit = element.text_fit?;
    let letters = element.text_bounds()?;
    let outside = letters.outside(element.bounds);
    let has_ellipsis = element.clips && element.style("text-overflow") == Some("ellipsis");
    let axis = Axis::BOTH.into_iter().find(|&axis| {
        let is_elided = has_ellipsis && axis == Axis::Horizontal && element.text_shortfall(axis) >= 1.0;
        // Spilling into empty space harms nobody, unless the box was sized for a far shorter text.
        let is_far_too_small = !element.is_control()
            && element.size_limit(axis).is_some()
            && axis.length(letters) > 2.0 * axis.length(element.bounds);
        let matters = || is_far_too_small || scene.is_seen_to_stray(element, letters, element, axis);
        is_elided || axis.amount(outside) >= UNNOTICED && matters()
    })?;
    let (needed, available) = match axis {
        Axis::Horizontal => (fit.needed_width, fit.available_width),
        Axis::Vertical => (fit.needed_height, fit.available_height),
    };
    let effect = match (has_ellipsis, element.clips || element.cut_of(letters).is_some()) {
        (true, _) => "ends in an ellipsis",
        (_, true) => "is cut off",
        _ => "spills out of its box",
    };
    let (size, needed, available) = (axis.size_name(), round(needed), round(available));
    let message =
        format!("{} {effect}: it needs a {size} of {needed}px and has {available}px.", subject(element));
    let wrap = if axis == Axis::Horizontal { ", or let it wrap with white-space: normal" } else { "" };
    let setter = element.size_setter(axis);
    let fix = match setter.size_limit(axis) {
        _ if element.part && element.size_limit(axis).is_none() => {
            format!("Give {} more room, or shorten the text.", element.owner().label())
        }
        Some(limit) if setter == element => format!("Loosen {limit}{wrap}."),
        Some(limit) => format!("Loosen {limit} on {}{wrap}.", setter.label()),
        None if element.flows_along(axis) => format!("Set flex-shrink: 0 on it{wrap}."),
        None => format!("Give it more room{wrap}."),
    };
    let fault = Fault::new(element, needed - available, message, fix);
    // A control's text that is too long also pushes its other parts out.
    let fault = if element.part && element.owner().is_control() {
        let parts = element.owner().children().filter(|child| child.part);
        fault.explaining(&["overlap", "overflow"], parts.collect())
    } else {
        fault.explaining(&["overlap"], vec![element])
    };
    Some(if has_ellipsis { fault.warning() } else { fault })
}

/// Text whose own element sticks out of a clipping parent. Further out, `overflow` names the cause.
fn by_parent(element: Element) -> Option<Fault> {
    overflow::past_parent(element)?;
    let (clipper, outside) = element.cut_of(element.text_bounds()?)?;
    if clipper.index == 0 || outside.largest() < UNNOTICED || Some(clipper) != element.parent() {
        return None;
    }
    let axis = Axis::of_largest(outside);
    let message = format!("{} is cut off by {}: {outside}.", subject(element), clipper.label());
    let limit = clipper
        .size_limit(axis)
        .map_or(format!("Give {} more room", clipper.label()), |l| format!("Loosen {l}"));
    let fix =
        format!("{limit}, or let the text shrink and wrap with flex-shrink: 1 and white-space: normal.");
    Some(Fault::new(element, outside.largest(), message, fix).explaining(&["overflow"], vec![element]))
}

fn subject(element: Element) -> String {
    format!(
        "The text {} of {}",
        quote(&element.drawn_text().unwrap_or_default(), 40),
        element.owner().short_name()
    )
}
