//! A control that is too small to hit.

use std::collections::BTreeMap;

use uihub_protocol::{Origin, Rect, Role, Theme};

use super::{Fault, Scene};
use crate::{
    cascade,
    flex::Axis,
    geometry::{RectExt, TOLERANCE},
    tree::Element,
};

/// WCAG 2.2's least target size, in points, for screens that a finger may touch.
const TOUCH: f32 = 24.0;
/// Editor controls are 13 to 18 points high, and meant for a mouse.
const MOUSE: f32 = 12.0;

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    let least = if scene.plan.stage.theme == Some(Theme::Runtime) { TOUCH } else { MOUSE };
    // A panel that scales up makes each point several pixels.
    let size = |control: Element| control.bounds.scaled(scene.tree.frame().scale.max(1.0)).rounded();
    let is_small = |control: &Element| {
        let Rect { width, height, .. } = size(*control);
        let (short, long) = (width.min(height), width.max(height));
        // A wide row is easy enough to hit, if it is not a sliver.
        short > 0.0 && short + TOLERANCE < if long < 2.0 * least { least } else { MOUSE }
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
        let message =
            format!("{label} is {width}x{height}px, below the {least}x{least} that is easy to hit.");
        let fix = format!("Give it min-width and min-height of {least}px, or more padding.");
        Fault::new(alike[0], -width.min(height), message, fix).warning().and_others(alike.len() - 1)
    };
    by_cause.into_values().map(fault).collect()
}
