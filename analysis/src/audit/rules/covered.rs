//! A control that cannot be clicked, because something else would take the click.

use std::collections::BTreeMap;

use super::{Fault, Scene};
use crate::{
    audit::{
        layers::is_above,
        room::{Ways, undo},
    },
    flex::Axis,
    geometry::RectExt,
    tree::Element,
};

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
        let fix = format!("Move {} or the control, or hide one of them.", cover.label());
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
            let fault = Fault::new(group[0], together as f32, message, &fix);
            let fault = fault.mended_by(scene, ways(scene, group, cover));
            faults.push(fault.explaining(&["overlap"], group.to_vec()));
        }
    }
    faults
}

/// What is seen should move. What draws nothing, or is only decoration, should let the pointer through.
fn ways<'a>(scene: &Scene<'a>, controls: &[Element<'a>], cover: Element<'a>) -> Ways<'a> {
    let mut covers: Vec<_> = controls.iter().flat_map(|&control| takers(scene, control)).collect();
    covers.sort_by_key(|cover| cover.index);
    covers.dedup();
    let takes_input = covers.iter().any(|cover| cover.owner().is_control());
    let is_seen = |cover: &Element| cover.is_shown() && (cover.has_box() || cover.drawn_text().is_some());
    let mut ways = Ways::new();
    if let Some((later, _)) = cover.fork(controls[0]).filter(|_| takes_input || covers.iter().any(is_seen)) {
        let up_to_fork =
            |one: Element<'a>| one.lineage().take_while(move |above| above.depth() >= later.depth());
        for suspect in up_to_fork(cover).chain(up_to_fork(controls[0])) {
            let undone = |axis| Some(vec![undo(suspect, suspect.displacement(axis)?, axis)]);
            ways.extend(Axis::BOTH.into_iter().filter_map(undone));
        }
        ways.push(up_to_fork(controls[0]).map(|squeezed| squeezed.set("flex-shrink: 0")).collect());
    }
    if !takes_input {
        let through = covers.iter().map(|cover| cover.owner().ignore_pointer()).collect();
        let is_opaque = covers.iter().any(|cover| cover.background().faded(cover.opacity()).alpha() > 0.9);
        ways.insert(if is_opaque { ways.len() } else { 0 }, through);
    }
    ways
}

/// All that would take a click on the middle of the control before it, other than its own content.
fn takers<'a>(scene: &Scene<'a>, control: Element<'a>) -> Vec<Element<'a>> {
    let seen = scene.layers.unclipped(control, control.bounds);
    let mut above = if seen.is_empty() { Vec::new() } else { scene.layers.at(control, seen.centre()) };
    above
        .retain(|&other| !other.ignores_pointer && control.fork(other).is_some() && is_above(other, control));
    above
}

fn cover_of<'a>(scene: &Scene<'a>, control: Element<'a>) -> Option<Element<'a>> {
    let above = takers(scene, control);
    let top = above.iter().copied().reduce(|top, next| if is_above(next, top) { next } else { top })?;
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
