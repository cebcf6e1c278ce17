//! Text that is too small to read on a screen whose physical size is known.

use std::collections::BTreeMap;

use super::{AuditedFrame, Fault};
use crate::{
    cascade,
    geometry::{TOLERANCE, in_points, round},
    tree::Element,
};

/// The least font size of Apple's and of Material's guidelines, in density-independent pixels.
const LEAST: f32 = 11.0;
const MILLIMETRES_PER_INCH: f32 = 25.4;

pub(super) fn check<'a>(audited: &AuditedFrame<'a>) -> Vec<Fault<'a>> {
    if audited.device.is_none() && (audited.tree.traits().pixel_ratio.is_none() || audited.is_tool_window()) {
        return Vec::new();
    }
    // In points, after any transform.
    let size = |element: Element| Some(element.number("font-size")? * element.magnification().unwrap_or(1.0));
    // The texts that one declaration makes small are one cause.
    let mut by_cause: BTreeMap<String, Vec<(Element, f32)>> = BTreeMap::new();
    for element in audited.shown() {
        let is_read = || element.drawn_text().is_some_and(|text| text.contains(char::is_alphanumeric));
        if let Some(size) =
            size(element).filter(|size| *size > 0.0 && size * audited.zoom() + TOLERANCE < LEAST)
            && is_read()
        {
            let cause = cascade::inherited(element, "font-size").map(|(_, declared)| declared.cite());
            by_cause.entry(cause.unwrap_or_else(|| size.to_string())).or_default().push((element, size));
        }
    }
    let fault = |alike: Vec<(Element<'a>, f32)>| {
        let ((element, size), scale) = (alike[0], audited.tree.frame().scale);
        let least = LEAST / audited.zoom();
        let physical = |points: f32| match audited.device.and_then(|device| device.dpi) {
            Some(dpi) => format!("{:.1} mm", points * scale / dpi * MILLIMETRES_PER_INCH),
            None => format!("{} pixels", round(points * scale)),
        };
        let message = format!(
            "{} has a font size of {}, which comes to {} on the screen, below the {} that is easy to read there.",
            element.label(),
            in_points(size),
            physical(size),
            physical(least)
        );
        let larger = format!("font-size: {}px", (least / element.magnification().unwrap_or(1.0)).ceil());
        let ways = vec![alike.iter().map(|(element, _)| element.set_for_all(&larger)).collect()];
        let fix =
            format!("Raise its font size to {}, or scale the whole screen up.", in_points(least.ceil()));
        let fault = Fault::new(element, LEAST - size * audited.zoom(), message, fix);
        fault.mended_by(audited, ways).warning().and_others(alike.len() - 1)
    };
    by_cause.into_values().map(fault).collect()
}
