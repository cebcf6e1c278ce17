//! A control that is too small to hit, or squeezed until it cannot be used.

use std::collections::BTreeMap;

use uihub_protocol::{Origin, Rect, Role};

use super::{AuditedFrame, Fault};
use crate::{
    audit::{advisor::is_built_in, room::more_room},
    cascade,
    flex::Axis,
    geometry::{RectExt, TOLERANCE, in_points, round},
    tree::Element,
};

/// WCAG 2.2's least target size, for screens that a finger may touch.
const TOUCH: f32 = 24.0;
/// Editor controls are 13 to 18 points high, and meant for a mouse.
const MOUSE: f32 = 12.0;

pub(super) fn check<'a>(audited: &AuditedFrame<'a>) -> Vec<Fault<'a>> {
    let (least, zoom) = (least_size(audited), audited.zoom());
    let size = |control: Element| control.bounds.scaled(zoom).rounded();
    let is_small = |&control: &Element| {
        let Rect { width, height, .. } = size(control);
        let (short, long) = (width.min(height), width.max(height));
        // A wide row is easy enough to hit, if it is not a sliver. Platforms that ask for more make no exception.
        let is_excused = least <= TOUCH && long >= 2.0 * least || is_sized_by_browser(control);
        let is_small = short > 0.0 && short + TOLERANCE < if is_excused { MOUSE.min(least) } else { least };
        if is_small && may_be_cropped(control, least / zoom) {
            audited.skip(
                control,
                "the size of a control at the edge of a scroll view, which may show only part of it",
            );
            return false;
        }
        is_small
    };
    let takes_clicks = |e: &Element| e.is_control() && e.role != Role::Slider && !e.part && !e.disabled;

    // Controls that the same classes make small are one cause.
    let mut by_cause: BTreeMap<String, Vec<Element>> = BTreeMap::new();
    for control in audited.shown().filter(takes_clicks).filter(|e| !is_switch_of_row(*e)).filter(is_small) {
        let is_styled = control.own_classes().next().is_some();
        let has_own_size = Axis::BOTH.iter().any(|axis| {
            cascade::winner(control, axis.size_name()).is_some_and(|d| d.rule.origin >= Origin::Inline)
        });
        let cause =
            if is_styled && !has_own_size { control.classes.join(".") } else { control.element.to_string() };
        by_cause.entry(cause).or_default().push(control);
    }
    let fault = |alike: Vec<Element<'a>>| {
        let (label, Rect { width, height, .. }) = (alike[0].label(), size(alike[0]));
        let scale = if alike[0].has_uss() { "the panel's scale" } else { "a scale" };
        let scaled = match round(zoom) {
            1.0 => String::new(),
            zoom => format!(", which look like {width}x{height} at {scale} of {zoom}"),
        };
        let own = alike[0].bounds.rounded();
        let message = format!(
            "{label} is {}x{} points{scaled}, below the {least}x{least} that is easy to hit.",
            own.width, own.height
        );
        let enlarged =
            |control: &Element<'a>| control.set_for_all(enlarging(*control, (least / zoom).ceil()));
        let kept = |control: &Element<'a>| {
            let points = (least / zoom).ceil();
            control.set(format!(
                "min-width: {points}px; min-height: {points}px; max-width: none; max-height: none"
            ))
        };
        let ways = vec![alike.iter().map(enlarged).collect(), alike.iter().map(kept).collect()];
        let fault =
            Fault::new(alike[0], -width.min(height), message, "Make it larger, or give it more padding.");
        fault.mended_by(audited, ways).warning().and_others(alike.len() - 1)
    };
    let mut faults: Vec<_> = by_cause.into_values().map(fault).collect();
    let least = least / zoom;
    for element in audited.shown().filter(|element| !element.disabled) {
        match element.role {
            Role::Slider => faults.extend(short_track(audited, element, least)),
            Role::ScrollViewport => faults.extend(sliver(audited, element, least)),
            _ => {}
        }
        if takes_clicks(&element) && element.subtree().all(|inner| inner.ignores_pointer || !inner.is_shown())
        {
            audited.skip(
                element,
                "whether a control is meant to ignore the pointer, so that no click reaches it",
            );
        }
    }
    faults
}

/// In density-independent pixels.
fn least_size(audited: &AuditedFrame) -> f32 {
    let stated = audited.tree.traits().min_target_size.filter(|size| size.is_finite() && *size > 0.0);
    stated.unwrap_or(if audited.is_tool_window() { MOUSE } else { TOUCH })
}

/// The platform sizes the switch in a settings row, and the row is judged in its place.
fn is_switch_of_row(control: Element) -> bool {
    control.role == Role::Toggle
        && !control.tree().has_sheets()
        && control.ancestors().any(|above| above.is_control())
}

/// An accessibility tree gives only the part of a row that is in view. `least` is in points.
fn may_be_cropped(control: Element, least: f32) -> bool {
    let Some(viewport) = control.ancestors().find(|above| above.role == Role::ScrollViewport) else {
        return false;
    };
    let (own, view) = (control.bounds, viewport.bounds);
    let meets = |a: f32, b: f32| (a - b).abs() <= TOLERANCE;
    let is_width_explained = own.width >= least || meets(own.x, view.x) || meets(own.right(), view.right());
    let is_height_explained =
        own.height >= least || meets(own.y, view.y) || meets(own.bottom(), view.bottom());
    control.styles.is_empty() && !control.tree().has_sheets() && is_width_explained && is_height_explained
}

/// A slider whose label or field leaves its knob nowhere to go. `least` is in points.
fn short_track<'a>(audited: &AuditedFrame<'a>, slider: Element<'a>, least: f32) -> Option<Fault<'a>> {
    /// Advice makes a track this many times as long as the least.
    const AMPLE: f32 = 3.0;
    let (track, axis) = slider.track().filter(|_| !slider.placeholder && is_in_view(audited, slider))?;
    let length = axis.length(track.bounds);
    if length + TOLERANCE >= least || !track.is_shown() {
        return None;
    }
    let message =
        format!("The track of {} is {} long, too short to drag along.", slider.label(), in_points(length));
    let size = axis.size_name();
    let wanted = (axis.length(slider.bounds) + AMPLE * least - length).ceil();
    let mut ways = more_room(slider, axis, AMPLE * least - length);
    let grows = slider.flows_along(axis) && slider.size_limit(axis).is_none();
    ways.insert(0, Vec::from_iter(grows.then(|| slider.set("flex-grow: 1"))));
    ways.push(vec![slider.set(format!("min-{size}: {wanted}px"))]);
    let fault = Fault::new(slider, -length, message, "Make it longer, or its label narrower.");
    Some(fault.mended_by(audited, ways))
}

/// A scroll view that is too thin to show any one of its texts or controls. `least` is in points.
fn sliver<'a>(audited: &AuditedFrame<'a>, viewport: Element<'a>, least: f32) -> Option<Fault<'a>> {
    let view = viewport.owner();
    let axis = Axis::BOTH.into_iter().find(|axis| axis.length(viewport.bounds) + TOLERANCE < least)?;
    let is_shut = viewport.lineage().any(|above| above.is_declared_flat(axis));
    let content = viewport.subtree().skip(1).filter(|inner| inner.is_shown() && !inner.is_stand_in());
    let boxes = content.filter_map(|one| if one.is_control() { Some(one.bounds) } else { one.text_bounds() });
    let smallest = boxes.map(|rect| axis.length(rect)).reduce(f32::min)?;
    let (length, size) = (axis.length(viewport.bounds), axis.size_name());
    if is_shut || !is_in_view(audited, view) || length >= MOUSE.max(smallest / 2.0).min(smallest) {
        return None;
    }
    let message = format!(
        "{} shows its content through a {size} of {}, too little for any text or control in it.",
        view.label(),
        in_points(length)
    );
    let kept = view.set(format!("min-{size}: {}px; max-{size}: none", (2.0 * least).max(smallest).ceil()));
    let beside =
        view.parent().filter(|_| view.flows_along(axis)).into_iter().flat_map(Element::children_in_flow);
    let largest = beside.max_by(|a, b| axis.length(a.bounds).total_cmp(&axis.length(b.bounds)));
    let ways = vec![
        Vec::from_iter(view.size_limit(axis).map(|_| view.set(format!("{size}: auto; max-{size}: none")))),
        vec![kept.clone()],
        largest.map(|one| one.set("flex-shrink: 1")).into_iter().chain([kept]).collect(),
    ];
    let fault = Fault::new(view, -length, message, "Give it more room, or make what is beside it smaller.");
    Some(fault.mended_by(audited, ways))
}

/// Its parent is on the screen, and no transform hides how large it is.
fn is_in_view(audited: &AuditedFrame, element: Element) -> bool {
    element.parent().is_some_and(|parent| !audited.layers.unclipped(parent, parent.bounds).is_empty())
        && !element.lineage().any(Element::is_distorted)
}

/// Raises each size that is too small, or sets a least size where none is given.
fn enlarging(control: Element, points: f32) -> String {
    let short = Axis::BOTH.into_iter().filter(|axis| axis.length(control.bounds) < points);
    let raised = short.map(|axis| {
        let size = axis.size_name();
        let least = if cascade::constraint(control, size).is_some() { "" } else { "min-" };
        format!("{least}{size}: {points}px; max-{size}: none")
    });
    raised.collect::<Vec<_>>().join("; ")
}

/// WCAG 2.5.8 excepts a link in a line of text, and a link or a browser's own control whose size the page left alone.
fn is_sized_by_browser(control: Element) -> bool {
    let sizes = |name: &str| ["width", "height", "padding", "scale"].iter().any(|word| name.contains(word));
    let mut own_rules = control.matched_rules().filter(|rule| !is_built_in(rule));
    let is_resized = own_rules.any(|rule| rule.declarations.iter().any(|declared| sizes(&declared.name)));
    let is_link = control.has_css() && control.role == Role::Control && control.text.is_some();
    is_link && control.style("display") == Some("inline")
        || (is_link || control.style("appearance") == Some("auto")) && !is_resized
}
