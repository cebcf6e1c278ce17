//! A control that is too small to hit.

use uihub_protocol::{Role, Theme};

use super::{Fault, Scene};
use crate::{
    geometry::{RectExt, TOLERANCE, round},
    tree::Element,
};

/// WCAG 2.2's least target size, in points, for screens that a finger may touch.
const TOUCH: f32 = 24.0;
/// Editor controls are 13 to 18 points high, and meant for a mouse.
const MOUSE: f32 = 12.0;

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    let least = if scene.theme == Some(Theme::Runtime) { TOUCH } else { MOUSE };
    let fault = |control: Element<'a>| {
        // A panel that scales up makes each point several pixels.
        let size = control.bounds.scaled(scene.tree.frame().scale.max(1.0));
        let (short, long) =
            (size.width.min(size.height) + TOLERANCE, size.width.max(size.height) + TOLERANCE);
        // A wide row is easy enough to hit, if it is not a sliver.
        let is_small = short < least && (long < 2.0 * least || short < MOUSE);
        (is_small && !size.is_empty()).then(|| {
            let (width, height) = (round(size.width), round(size.height));
            let message = format!(
                "{} is {width}x{height}px, below the {least}x{least} that is easy to hit.",
                control.label()
            );
            let fix = format!("Give it min-width and min-height of {least}px, or more padding.");
            Fault::new(control, -short, message, fix).warning()
        })
    };
    let takes_clicks = |element: &Element| {
        element.is_control() && element.role != Role::Slider && !element.part && !element.disabled
    };
    scene.shown().filter(takes_clicks).filter_map(fault).collect()
}
