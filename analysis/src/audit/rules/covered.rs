//! A control that cannot be clicked, because something else would take the click.

use std::collections::BTreeMap;

use super::{Fault, Scene};
use crate::{geometry::RectExt, tree::Element};

/// A cover over more controls than this is reported once, and not once for each control.
const LISTED_SINGLY: usize = 3;

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    let mut by_cover: BTreeMap<usize, Vec<Element>> = BTreeMap::new();
    for control in scene.shown().filter(|element| element.is_control() && !element.disabled && !element.part)
    {
        if let Some(cover) = cover_of(scene, control) {
            by_cover.entry(cover.index).or_default().push(control);
        }
    }
    let mut faults = Vec::new();
    for (cover, controls) in by_cover {
        let cover = scene.tree.at(cover).owner();
        let fix = if cover.has_box() || cover.is_control() {
            format!(
                "Move {} or the control, or set picking-mode=\"Ignore\" if the cover is only decoration.",
                cover.label()
            )
        } else {
            format!("Set picking-mode=\"Ignore\" on {}.", cover.label())
        };
        let together = if controls.len() > LISTED_SINGLY { controls.len() } else { 1 };
        for group in controls.chunks(together) {
            let others =
                if together > 1 { format!(" and {} more controls", together - 1) } else { String::new() };
            let message = format!(
                "{} {} takes the clicks meant for {}{others}.",
                cover.label(),
                cover.element,
                group[0].label()
            );
            faults.push(
                Fault::new(group[0], together as f32, message, &fix).explaining(&["overlap"], group.to_vec()),
            );
        }
    }
    faults
}

fn cover_of<'a>(scene: &Scene<'a>, control: Element<'a>) -> Option<Element<'a>> {
    let seen = scene.layers.unclipped(control, control.bounds);
    if seen.is_empty() {
        return None;
    }
    let mut above = scene.layers.at(control, seen.centre());
    above.retain(|other| other.index > control.index && !other.ignores_pointer);
    let top = *above.last()?;
    let (_, layer) = control.fork(top)?;
    let is_unknown =
        top.lineage().take_while(|inner| inner.depth() >= layer.depth()).any(|inner| inner.placeholder);
    (!is_unknown && !is_dialog(layer, &above)).then_some(top)
}

/// A dialog or another page: it hides what is below on purpose, and has controls of its own.
fn is_dialog(layer: Element, above: &[Element]) -> bool {
    let has_backdrop =
        above.iter().any(|&other| other.is_within(layer) && other.is_shown() && other.has_box());
    let has_controls =
        layer.subtree().skip(1).any(|inner| inner.is_shown() && (inner.is_control() || inner.placeholder));
    has_backdrop && has_controls && !layer.is_control()
}
