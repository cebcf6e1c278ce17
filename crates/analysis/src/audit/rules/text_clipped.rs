//! Text that does not fit: cut off by its own box or an ancestor's, or spilling out of its box.

use std::collections::BTreeMap;

use uihub_protocol::{Rect, Role};

use super::{AuditedFrame, Fault, UNMEASURED_TEXT};
use crate::{
    audit::room::{Ways, more_room, undo},
    flex::Axis,
    geometry::{Edges, RectExt, in_points, round},
    overflow,
    tree::Element,
    words::quote,
};

/// Less than this many points of a letter's edge can go without anyone noticing.
const UNNOTICED: f32 = 2.0;
/// From the top of a capital to the foot of a "g", as a share of the font size.
const LETTER_HEIGHT: f32 = 0.95;
/// How far a descender reaches below the box of the other letters, as a share of the font size.
const DESCENDER_REACH: f32 = 0.15;
/// The usual height of a line, as a share of the font size.
const LINE_HEIGHT: f32 = 1.25;
/// Advice shrinks a font to no less than this share of its size.
const LEAST_FONT_SHARE: f32 = 0.7;
const TURNED: &str = "whether text that is turned, mirrored or stretched is cut off by what is around it";

pub(super) fn check<'a>(audited: &AuditedFrame<'a>) -> Vec<Fault<'a>> {
    let is_on_screen = |one: Element| !audited.layers.unclipped(one, one.bounds).is_empty();
    let mut faults = Vec::new();
    let mut in_controls: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    for element in audited.shown().filter(|element| element.text.is_some() || element.role == Role::TextInput)
    {
        // The bounds of what is turned are only a box around it, so it is judged by its own fit alone.
        let is_upright = element.magnification().is_some();
        if element.is_unmeasured_text() && element.role != Role::TextInput {
            audited.skip(element, UNMEASURED_TEXT);
        } else if element.role == Role::TextInput {
            faults.extend(
                Some(element).filter(|&field| is_on_screen(field)).and_then(|f| in_field(audited, f)),
            );
        } else if !is_typed(element) && is_on_screen(if element.part { element.owner() } else { element }) {
            match in_own_box(audited, element).or_else(|| by_parent(audited, element).filter(|_| is_upright))
            {
                Some(fault) => faults.push(fault),
                None if !is_upright => {
                    let is_cut =
                        element.cut_of(element.bounds).is_some_and(|(_, by)| by.largest() >= UNNOTICED);
                    let spills = Axis::BOTH.iter().any(|&axis| element.text_shortfall(axis) >= UNNOTICED);
                    if is_cut || spills {
                        audited.skip(element, TURNED);
                    }
                }
                None => {
                    if let Some(cut) = pushed_out_of_control(element) {
                        in_controls.entry(element.owner().index).or_default().push((element, cut));
                    }
                }
            }
        }
    }
    faults.extend(in_controls.into_values().filter_map(|texts| in_control(audited, &texts)));
    faults
}

/// A field's label is its child, and what is typed into it lies deeper.
fn is_typed(element: Element) -> bool {
    let mut around = element.lineage().take_while(|inner| inner.part).filter_map(Element::parent);
    around.position(|above| above.role == Role::TextInput).is_some_and(|level| level > 0)
}

/// What is typed scrolls within its field, but no scrolling shows a line that is higher than the field.
fn in_field<'a>(audited: &AuditedFrame<'a>, field: Element<'a>) -> Option<Fault<'a>> {
    let typed = field.subtree().find(|&inner| inner.text.is_some() && is_typed(inner)).unwrap_or(field);
    let boxes = typed.lineage().take_while(|&above| above != field).skip(1).filter(|above| above.clips);
    let Some(zoom) = field.magnification() else {
        audited.skip(field, TURNED);
        return None;
    };
    let room = |one: &Element| one.inner_length(Axis::Vertical) + one.bounds.height * (zoom.recip() - 1.0);
    // A page's field draws its text over its padding too.
    let lowest = boxes.min_by(|a, b| room(a).total_cmp(&room(b)));
    let available = lowest.map_or(field.bounds.height / zoom, |lowest| room(&lowest).max(0.0));
    let font_size = typed.number("font-size").filter(|_| typed.is_shown())?;
    if font_size * LETTER_HEIGHT - available < UNNOTICED {
        return None;
    }
    let (needed, available) = (round(font_size * LINE_HEIGHT), round(available));
    let message = format!(
        "What is typed into {} is cut off: a line needs a height of {} and has {}.",
        field.owner().short_name(),
        in_points(needed),
        in_points(available)
    );
    let mut ways = more_room(lowest.unwrap_or(field), Axis::Vertical, needed - available);
    ways.push(vec![lowest.unwrap_or(field).set("padding-top: 0; padding-bottom: 0")]);
    let fault = Fault::new(field, needed - available, message, "Make the field higher, or its padding less.");
    Some(fault.mended_by(audited, ways).explaining(&["overflow"], field.children().collect()))
}

fn in_own_box<'a>(audited: &AuditedFrame<'a>, element: Element<'a>) -> Option<Fault<'a>> {
    let fit = element.text_fit?;
    let is_upright = element.magnification().is_some();
    // A page measures its letters after turning them.
    let (laid_out, own) = element.laid_out_text().filter(|_| is_upright || !element.has_css())?;
    let own = if element.lineage().any(Element::is_transformed) {
        own
    } else {
        Rect { x: 0.0, y: 0.0, ..element.bounds }
    };
    let outside = with_descenders(element, laid_out).outside(own);
    let letters = element.text_bounds().filter(|_| is_upright);
    let has_ellipsis = element.clips && element.style("text-overflow") == Some("ellipsis");
    let axis = Axis::BOTH.into_iter().find(|&axis| {
        let is_elided = has_ellipsis && axis == Axis::Horizontal && element.text_shortfall(axis) >= 1.0;
        // Spilling into empty space harms nobody, unless the box was sized for a far shorter text.
        // A caption that is stood on end often has such a box on purpose.
        let is_far_too_small = is_upright
            && !element.is_control()
            && element.size_limit(axis).is_some()
            && axis.length(laid_out) > 2.0 * axis.length(own);
        let strays = |letters| audited.is_seen_to_stray(element, letters, element, axis);
        let has_edge = (element.clips || element.has_box()) && element.role != Role::ScrollViewport;
        let matters = || {
            is_far_too_small || has_edge || letters.map_or_else(|| outruns_parent(element, laid_out), strays)
        };
        is_elided || axis.amount(outside) >= UNNOTICED && matters()
    })?;
    let (needed, available) = match axis {
        Axis::Horizontal => (fit.needed_width, fit.available_width),
        Axis::Vertical => (fit.needed_height, fit.available_height),
    };
    let is_elided = has_ellipsis && axis == Axis::Horizontal;
    let is_cut = |letters| element.cut_of(letters).is_some();
    let effect = match element.clips || letters.map_or_else(|| outruns_parent(element, laid_out), is_cut) {
        _ if is_elided => "ends in an ellipsis",
        true => "is cut off",
        false => "spills out of its box",
    };
    let (size, needed, available) = (axis.size_name(), round(needed), round(available));
    let message = format!(
        "{} {effect}: it needs a {size} of {} and has {}.",
        subject(element),
        in_points(needed),
        in_points(available)
    );
    let mut ways = more_room(element, axis, needed - available);
    if axis == Axis::Horizontal && element.can_wrap(available) {
        // A size that was given on purpose is the likelier fault, and wrapping the likelier need otherwise.
        let place = usize::from(element.size_limit(axis).is_some());
        ways.splice(place..place, wrapped(element));
    }
    if Axis::BOTH.iter().all(|&axis| element.text_shortfall(axis) >= 1.0) {
        let [width, height] = Axis::BOTH.map(|axis| (axis.length(own) + element.text_shortfall(axis)).ceil());
        let least =
            format!("min-width: {width}px; min-height: {height}px; max-width: none; max-height: none");
        ways.push(vec![element.set(least)]);
    }
    ways.extend(smaller_font(element, available / needed));
    let fault = Fault::new(element, needed - available, message, shorten_or_widen(element));
    let fault = fault.mended_by(audited, ways);
    // A control's text that is too long also pushes its other parts out.
    let fault = if element.part && element.owner().is_control() {
        let parts = element.owner().children().filter(|child| child.part);
        fault.explaining(&["overlap", "overflow"], parts.collect())
    } else {
        fault.explaining(&["overlap"], vec![element])
    };
    Some(if is_elided { fault.warning() } else { fault })
}

/// Its parent clips, and could not hold letters of this size however the two are turned.
fn outruns_parent(element: Element, letters: Rect) -> bool {
    let diagonal = |rect: Rect| rect.width.hypot(rect.height);
    let own = element.laid_out_text().map_or(0.0, |(_, own)| diagonal(own));
    // Turning lengthens the diagonal of the bounds by this factor at most. The rest is scale.
    let least_zoom = (diagonal(element.bounds) / own / std::f32::consts::SQRT_2).min(1.0);
    let is_too_short = |parent: Element| letters.width * least_zoom > diagonal(parent.bounds);
    element.parent().filter(|parent| parent.clips).is_some_and(is_too_short)
}

/// The foot of a "g" hangs into the blank below a line, which matters where the box cuts it off.
fn with_descenders(element: Element, letters: Rect) -> Rect {
    let hangs =
        |text: String| text.lines().last().is_some_and(|line| line.contains(['g', 'j', 'p', 'q', 'y']));
    let font_size =
        element.number("font-size").filter(|_| element.clips && element.drawn_text().is_some_and(hangs));
    Rect { height: letters.height + font_size.unwrap_or_default() * DESCENDER_REACH, ..letters }
}

/// Text whose own element sticks out of a clipping parent. Further out, `overflow` names the cause.
fn by_parent<'a>(audited: &AuditedFrame<'a>, element: Element<'a>) -> Option<Fault<'a>> {
    let box_outside = overflow::past_parent(element)?;
    let letters =
        element.text_bounds().filter(|_| !audited.layers.unclipped(element, element.bounds).is_empty())?;
    let (clipper, outside) = element.cut_of(letters)?;
    if clipper.index == 0 || outside.largest() < UNNOTICED || Some(clipper) != element.parent() {
        return None;
    }
    let axis = Axis::of_largest(outside);
    let message = format!("{} is cut off by {}: {outside}.", subject(element), clipper.label());
    let mut ways = more_room(clipper, axis, axis.amount(box_outside));
    let shown = axis.length(letters) - axis.amount(outside);
    if axis == Axis::Horizontal && element.can_wrap(shown) {
        ways.push(vec![element.set("white-space: normal; flex-shrink: 1; max-width: 100%")]);
    }
    if let Some(found) = element.negative_margin(axis).or_else(|| element.shift(axis)) {
        ways.insert(0, vec![undo(element, found, axis)]);
    }
    ways.extend(smaller_font(element, shown / axis.length(letters)));
    let fault = Fault::new(element, outside.largest(), message, shorten_or_widen(clipper));
    Some(fault.mended_by(audited, ways).explaining(&["overflow"], vec![element]))
}

/// A caption that lies deep in a control, such as a tab's, and is cut off since the control is too small.
fn pushed_out_of_control(element: Element<'_>) -> Option<(Element<'_>, Edges)> {
    let (clipper, outside) = element.cut_of(element.text_bounds().filter(|_| element.part)?)?;
    let mut way_out = element.lineage().take_while(|&above| above != clipper);
    let is_overflow = way_out.any(|above| overflow::past_parent(above).is_some() || above.is_absolute());
    (outside.largest() >= UNNOTICED && !is_overflow).then_some((clipper, outside))
}

fn in_control<'a>(
    audited: &AuditedFrame<'a>,
    texts: &[(Element<'a>, (Element<'a>, Edges))],
) -> Option<Fault<'a>> {
    let &(element, (clipper, outside)) =
        texts.iter().max_by(|a, b| a.1.1.largest().total_cmp(&b.1.1.largest()))?;
    let (control, axis) = (element.owner(), Axis::of_largest(outside));
    let message = format!("{} is cut off by {}: {outside}.", subject(element), clipper.label());
    let mut ways = more_room(control, axis, axis.amount(outside));
    let is_row =
        |above: &Element| above.main_axis() == Axis::Horizontal && above.bounds.width > control.bounds.width;
    if let Some(row) = element.ancestors().take_while(|above| above.part).filter(is_row).last() {
        ways.insert(0, vec![row.set("flex-wrap: wrap; flex-shrink: 1")]);
    }
    let fault = Fault::new(element, outside.largest(), message, shorten_or_widen(control));
    Some(fault.mended_by(audited, ways).and_others(texts.len() - 1))
}

fn wrapped(element: Element<'_>) -> Ways<'_> {
    let shrinks = if element.flows_along(Axis::Horizontal) { "; flex-shrink: 1" } else { "" };
    let wraps = format!("white-space: normal{shrinks}");
    vec![vec![element.set(&wraps)], vec![element.set(format!("{wraps}; height: auto; max-height: none"))]]
}

fn smaller_font(element: Element<'_>, share: f32) -> Ways<'_> {
    let size = element.number("font-size").filter(|_| (LEAST_FONT_SHARE..1.0).contains(&share));
    size.map(|size| vec![element.set(format!("font-size: {}px", (size * share).floor()))])
        .into_iter()
        .collect()
}

fn shorten_or_widen(element: Element) -> String {
    if element.is_column_title() {
        return "Raise the `width` of its Column, or shorten the title.".to_owned();
    }
    format!("Give {} more room, or shorten the text.", element.owner().label())
}

fn subject(element: Element) -> String {
    format!(
        "The text {} of {}",
        quote(&element.drawn_text().unwrap_or_default(), 40),
        element.owner().short_name()
    )
}
