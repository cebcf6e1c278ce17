//! Something that is meant to be seen, but has no width or no height.

use super::{Fault, Scene};
use crate::{cascade, flex::Axis, geometry::TOLERANCE, tree::Element};

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    let fault = |element: Element<'a>| {
        let axis = Axis::BOTH.into_iter().find(|&axis| is_flat(element, axis))?;
        // All is flat inside a flat element that hides its content, or that is itself reported.
        let follows = |above: Element| is_flat(above, axis) && (above.clips || what_is_lost(above).is_some());
        if element.part || element.ancestors().any(follows) {
            return None;
        }
        let (lost, size) = (what_is_lost(element)?, axis.size_name());
        let fix = match cascade::constraint(element, size) {
            _ if lost == "text" && element.number("font-size") == Some(0.0) => {
                "Give it a font-size above 0.".into()
            }
            _ if element.is_declared_flat(axis) => {
                format!(
                    "Change {}, or hide it with display: none.",
                    element.size_limit(axis).unwrap_or_default()
                )
            }
            Some(found) if found.value().ends_with('%') => {
                format!("{} is a share of a parent with no {size}. Give the parent one.", found.cite())
            }
            Some(found) => format!("It is shrunk from {}. Set flex-shrink: 0 on it.", found.cite()),
            None => format!("Give it a {size}, a min-{size} or flex-grow: 1."),
        };
        let message = format!("{} has no {size}, so its {lost} has no room.", element.label());
        let effects = &["text-clipped", "overflow", "overlap", "covered", "small-target"];
        Some(Fault::new(element, 0.0, message, fix).explaining(effects, vec![element]))
    };
    scene.shown().filter_map(fault).collect()
}

fn is_flat(element: Element, axis: Axis) -> bool {
    // A text element's padding is no room for its text.
    let has_text = element.text_fit.is_some() && element.drawn_text().is_some() && !element.is_control();
    let room = if has_text { element.inner_length(axis) } else { axis.length(element.bounds) };
    (room < TOLERANCE || element.is_control() && element.is_declared_flat(axis))
        && !element.lineage().any(Element::is_transformed)
}

fn what_is_lost(element: Element) -> Option<&'static str> {
    let has_content =
        || element.subtree().skip(1).any(|inner| inner.is_shown() && inner.drawn_text().is_some());
    // An empty progress bar's fill is flat on purpose.
    let is_empty_bar = || cascade::constraint(element, "width").is_some_and(|found| found.value() == "0%");
    match () {
        () if element.subtree().any(|inner| inner.placeholder) => None,
        () if element.drawn_text().is_some() => Some("text"),
        () if element.is_control() => Some("input"),
        () if element.style("background-image").is_some_and(|image| image != "none") => Some("image"),
        () if element.clips && has_content() && !element.is_shut() => Some("content"),
        () if element.background().alpha() > 0.0 && element.children().len() == 0 && !is_empty_bar() => {
            Some("background")
        }
        () => None,
    }
}
