//! A control that is too small to hit.

use std::collections::BTreeMap;

use uihub_protocol::{Origin, Rect, Role};

use super::{Fault, Scene};
use crate::{
    audit::advisor::is_built_in,
    cascade,
    flex::Axis,
    geometry::{RectExt, TOLERANCE, round},
    tree::Element,
};

/// WCAG 2.2's least target size, for screens that a finger may touch.
const TOUCH: f32 = 24.0;
/// Editor controls are 13 to 18 points high, and meant for a mouse.
const MOUSE: f32 = 12.0;

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    let (least, zoom) = (if scene.is_tool_window() { MOUSE } else { TOUCH }, scene.zoom());
    let size = |control: Element| control.bounds.scaled(zoom).rounded();
    let is_small = |&control: &Element| {
        let Rect { width, height, .. } = size(control);
        let (short, long) = (width.min(height), width.max(height));
        // A wide row is easy enough to hit, if it is not a sliver.
        let is_excused = long >= 2.0 * least || is_sized_by_browser(control);
        short > 0.0 && short + TOLERANCE < if is_excused { MOUSE } else { least }
    };
    let takes_clicks = |e: &Element| e.is_control() && e.role != Role::Slider && !e.part && !e.disabled;

    // Controls that the same classes make small are one cause.
    let mut by_cause: BTreeMap<String, Vec<Element>> = BTreeMap::new();
    for control in scene.shown().filter(takes_clicks).filter(is_small) {
        let is_styled = control.classes.iter().any(|class| !class.starts_with("unity-"));
        let has_own_size = Axis::BOTH.iter().any(|axis| {
            cascade::winner(control, axis.size_name()).is_some_and(|d| d.rule.origin >= Origin::Inline)
        });
        let cause =
            if is_styled && !has_own_size { control.classes.join(".") } else { control.element.to_string() };
        by_cause.entry(cause).or_default().push(control);
    }
    let fault = |alike: Vec<Element<'a>>| {
        let (label, Rect { width, height, .. }) = (alike[0].label(), size(alike[0]));
        let scaled =
            if zoom < 1.0 { format!(" at the panel's scale of {}", round(zoom)) } else { String::new() };
        let message =
            format!("{label} is {width}x{height}px{scaled}, below the {least}x{least} that is easy to hit.");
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
        fault.mended_by(scene, ways).warning().and_others(alike.len() - 1)
    };
    by_cause.into_values().map(fault).collect()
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
