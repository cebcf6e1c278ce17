//! Content that extends past its parent or the viewport, outside a scroll view.

use std::collections::BTreeMap;

use super::{Fault, Scene};
use crate::{
    cascade,
    flex::Axis,
    geometry::{Edges, RectExt},
    overflow,
    tree::Element,
};

/// An overflow of fewer points than this is not worth a finding.
const UNNOTICED: f32 = 3.0;
/// Where it crosses no edge and runs into nothing, it takes this much to look wrong.
const UNNOTICED_IN_THE_OPEN: f32 = 24.0;

struct Case<'a> {
    element: Element<'a>,
    parent: Element<'a>,
    outside: Edges,
}

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    // When a box is too small for its content, every shrinkable box inside overflows. That is one cause.
    let mut by_cause: BTreeMap<(usize, Axis), Vec<Case>> = BTreeMap::new();
    for element in scene.shown() {
        let Some((outside, parent)) = overflow::past_parent(element).zip(element.parent()) else { continue };
        let worst = Axis::of_largest(outside);
        let Some(axis) = [worst].into_iter().chain(Axis::BOTH).find(|&axis| is_noticed(scene, element, axis))
        else {
            continue;
        };
        let is_squeezed = |above: &Element| above.flows_along(axis) && above.yields_to_parent(axis);
        let shares_cause = element.flows_along(axis) || is_squeezed(&parent) && !element.is_absolute();
        let cause =
            parent.lineage().find(|above| !is_squeezed(above)).filter(|_| shares_cause).unwrap_or(element);
        by_cause.entry((cause.index, axis)).or_default().push(Case { element, parent, outside });
    }
    by_cause
        .into_iter()
        .filter_map(|((cause, axis), cases)| describe(scene.tree.at(cause), axis, &cases))
        .collect()
}

/// Whether something that can be seen lies outside the parent, and not by design.
fn is_noticed(scene: &Scene, element: Element, axis: Axis) -> bool {
    let Some(parent) =
        element.parent().filter(|&parent| !scene.layers.unclipped(parent, parent.bounds).is_empty())
    else {
        return element
            .parent()
            .is_some_and(|parent| parent.bounds.is_empty() && loses_content(element, axis));
    };
    // A custom control may lay out its children in code.
    if parent.placeholder {
        return false;
    }
    let is_anchor =
        axis.length(parent.bounds) < UNNOTICED && parent.size_limit(axis).is_some() && !parent.has_box();
    if is_anchor || is_placed_by_hand(element, axis) {
        return loses_content(element, axis);
    }
    // Of a container that draws nothing, only the content counts.
    let mut seen = Vec::new();
    let mut pending = vec![element];
    while let Some(inner) = pending.pop() {
        let is_leaf = inner.children().len() == 0 && inner.text.is_none() && !inner.placeholder;
        if inner.is_shown() && (inner.has_box() || is_leaf && !inner.bounds.is_empty()) {
            seen.push(inner.bounds);
        } else if inner.is_displayed() {
            seen.extend(inner.text_bounds().filter(|_| inner.is_shown()));
            pending.extend(inner.children());
        }
    }
    // An absolute box that draws nothing is often just an anchor for its content.
    let is_glaring = |reach| reach >= UNNOTICED_IN_THE_OPEN && !parent.is_absolute();
    seen.into_iter().map(|rect| rect.intersection(element.bounds)).filter(|ink| !ink.is_empty()).any(|ink| {
        let reach = axis.amount(ink.outside(parent.bounds));
        is_glaring(reach) || reach >= UNNOTICED && scene.is_seen_to_stray(element, ink, parent, axis)
    })
}

/// Badges, pop-ups, slid-away drawers and bleeding art leave their parent on purpose.
fn is_placed_by_hand(element: Element, axis: Axis) -> bool {
    element.is_absolute() || element.is_transformed() || element.displacement(axis).is_some()
}

/// Some of its text or controls are partly cut off. What is wholly out of sight is taken to be put away.
fn loses_content(element: Element, axis: Axis) -> bool {
    let is_cut = |inner: Element| {
        let rect = if inner.is_control() { Some(inner.bounds) } else { inner.text_bounds() };
        let cut = rect.and_then(|rect| element.cut_of(rect));
        cut.is_some_and(|(clipper, by)| {
            axis.amount(by) >= UNNOTICED && !element.bounds.intersection(clipper.bounds).is_empty()
        })
    };
    let scrolls = |inner: &Element| {
        inner.ancestors().take_while(|&above| above != element).any(Element::scrolls_children)
    };
    element.subtree().filter(|inner| inner.is_shown() && (*inner == element || !scrolls(inner))).any(is_cut)
}

fn describe<'a>(cause: Element<'a>, axis: Axis, cases: &[Case<'a>]) -> Option<Fault<'a>> {
    let worst =
        cases.iter().rev().max_by(|a, b| axis.amount(a.outside).total_cmp(&axis.amount(b.outside)))?;
    let &Case { element, parent, outside } = worst;
    let mut message = format!("{} extends past {} by {outside}", element.label(), parent.label());
    match element.cut_of(element.bounds).map(|(clipper, _)| clipper) {
        Some(clipper) if clipper != parent => message += &format!(" and is cut off by {}", clipper.label()),
        Some(clipper) if clipper.index > 0 => message += " and is cut off",
        _ => {}
    }

    let size = axis.size_name();
    let own =
        cascade::constraint(element, &format!("min-{size}")).or_else(|| cascade::constraint(element, size));
    let is_squeezed = parent.flows_along(axis) && parent.yields_to_parent(axis) && cases.len() > 1;
    let too_large = own.filter(|_| axis.length(element.bounds) > axis.length(parent.bounds) && !is_squeezed);
    let cause = cause.size_setter(axis);
    let loosen = cause
        .size_limit(axis)
        .map(|limit| format!(", or loosen {limit} on {}", cause.label()))
        .unwrap_or_default();
    let fix = match (too_large, axis) {
        (Some(own), _) => {
            format!("{} is more than the parent has. Use max-{size}: 100%, or a smaller size.", own.cite())
        }
        _ if element.part && parent.is_control() => {
            format!("Give {} more room, or shorten its text.", parent.label())
        }
        _ if is_placed_by_hand(element, axis) => "Move it inside, or anchor it to the opposite edge.".into(),
        _ if !element.flows_along(axis) && !is_squeezed => {
            format!("Give it max-{size}: 100%, or give {} more room.", parent.label())
        }
        (_, Axis::Horizontal) => {
            format!("Set flex-wrap: wrap on {}, or let its children shrink{loosen}.", parent.label())
        }
        (_, Axis::Vertical) => format!("Put the content of {} in a ScrollView{loosen}.", cause.label()),
    };
    let elements = cases.iter().map(|case| case.element).collect();
    Some(
        Fault::new(element, axis.amount(outside), message + ".", fix)
            .and_others(cases.len() - 1)
            .explaining(&["overlap", "covered"], elements),
    )
}
