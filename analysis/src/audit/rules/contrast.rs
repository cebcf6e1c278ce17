//! Text that is hard to read against what is behind it.

use std::collections::HashMap;

use super::{Fault, Scene};
use crate::{cascade, color::Color, geometry::RectExt, tree::Element, words::quote};

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    let mut faults: Vec<(Fault, usize)> = Vec::new();
    let mut by_cause = HashMap::new();
    // Disabled controls are dim on purpose.
    for element in scene.shown().filter(|element| !element.disabled) {
        let Some((ink, paper)) = colors(scene, element) else { continue };
        let ratio = ink.contrast(paper);
        if ratio >= scene.min_contrast {
            continue;
        }
        // One declaration that makes many texts hard to read is one cause.
        let cited = cascade::inherited(element, "color").map(|(_, found)| found.cite());
        let cause =
            cited.clone().filter(|cited| !cited.contains("(inline")).unwrap_or(element.element.to_string());
        let index = *by_cause.entry((cause, ink.0, paper.0)).or_insert(faults.len());
        if let Some((_, others)) = faults.get_mut(index) {
            *others += 1;
            continue;
        }
        let (text, least) = (quote(&element.drawn_text().unwrap_or_default(), 40), scene.min_contrast);
        let shown = (ratio * 10.0).floor() / 10.0;
        let message = format!(
            "The text {text} of {} is {ink} on {paper}: a contrast of {shown}:1, below {least}:1.",
            element.owner().short_name()
        );
        let fix = match cited {
            _ if element.opacity() < 1.0 => "Raise its opacity, or change its color.".into(),
            Some(cited) => format!("Override or change {cited}, or change the background."),
            None => "Give it a color.".to_owned(),
        };
        faults.push((Fault::new(element, -ratio, message, fix).warning(), 0));
    }
    faults.into_iter().map(|(fault, others)| fault.and_others(others)).collect()
}

/// The text's colour and the one behind it as they reach the screen. None where that cannot be told:
/// over an image or a see-through canvas, with an outline or shadow, or with colours of its own.
fn colors(scene: &Scene, element: Element) -> Option<(Color, Color)> {
    let letters = scene.layers.unclipped(element, element.text_bounds()?.intersection(element.bounds));
    let has_outline = element.number("-unity-text-outline-width").is_some_and(|width| width > 0.0);
    let has_shadow =
        element.style("text-shadow").is_some_and(|shadow| shadow != "none" && !shadow.ends_with("#00000000"));
    let has_own_colors =
        element.text.as_ref().is_some_and(|text| text.contains("<color") || text.contains("<#"));
    if letters.is_empty() || has_outline || has_shadow || has_own_colors {
        return None;
    }
    let fill = |layer: Element| layer.background().faded(layer.opacity());
    let (mut below, above): (Vec<_>, Vec<_>) =
        scene.layers.at(element, letters.centre()).into_iter().partition(|other| other.index < element.index);
    if above.iter().any(|&other| fill(other).alpha() > 0.0) {
        return None;
    }
    // Content that is scrolled out of view will be seen against the ancestors of its scroll view.
    let scroller = element
        .ancestors()
        .find(|above| above.scrolls_children() && !above.bounds.contains(letters.centre()));
    below.extend(scroller.into_iter().flat_map(Element::lineage));
    below.sort_by_key(|layer| layer.index);
    below.dedup();

    let ink = element.color("color")?.faded(element.opacity());
    let mut paper = Some(Color(scene.plan.stage.background));
    for layer in below.into_iter().chain([element]) {
        let is_unknown = layer.has_image() || layer.placeholder && layer.children().len() == 0;
        paper = match paper {
            _ if is_unknown && layer.is_shown() => None,
            _ if fill(layer).alpha() >= 1.0 => Some(fill(layer)),
            known => known.map(|under| fill(layer).over(under)),
        };
    }
    let [r, g, b, _] = paper.filter(|paper| paper.alpha() >= 0.9 && ink.alpha() > 0.0)?.0;
    let paper = Color([r, g, b, 255]);
    Some((ink.over(paper), paper))
}
