//! What scroll views and clipping boxes keep out of sight.

use uihub_protocol::Role;

use crate::{
    flex::Axis,
    geometry::{RectExt, TOLERANCE},
    tree::Element,
};

/// Limit: a picture's notes under `outOfView`. The rest are left out.
const MAX_NOTES: usize = 3;

impl Element<'_> {
    fn scroll_viewports(self) -> impl Iterator<Item = Self> {
        self.ancestors().filter(|above| above.role == Role::ScrollViewport)
    }

    /// It lies wholly outside a scroll view that holds it.
    pub fn is_scrolled_away(self) -> bool {
        let is_outside = |viewport: Self| self.bounds.intersection(viewport.bounds).is_empty();
        self.is_displayed() && !self.bounds.is_empty() && self.scroll_viewports().any(is_outside)
    }

    /// Some of it lies above or below a scroll view that holds it.
    pub fn needs_scrolling(self) -> bool {
        self.scroll_viewports().any(|viewport| self.bounds.outside(viewport.bounds).vertical() > 0.0)
    }
}

/// Says what a picture of `top` shows only in part: `top` itself, or the content of a scroll view in it.
pub fn notes(top: Element, is_full_height: bool) -> Vec<String> {
    let clipped = top.cut_of(top.bounds).filter(|(clipper, _)| clipper.index > 0).map(|(clipper, by)| {
        format!("Only part of {} is in view: {} cuts off {by}.", top.label(), clipper.label())
    });
    let is_seen = |inner: &Element| {
        inner.role == Role::ScrollViewport && inner.is_shown() && !inner.owner().is_control()
    };
    let around = top.scroll_viewports().map(|viewport| (top, viewport, top.bounds));
    let inside = top.subtree().filter(is_seen).filter_map(|viewport| {
        let content = viewport.children().filter(|child| child.is_displayed()).map(|child| child.bounds);
        Some((viewport.owner(), viewport, content.reduce(RectExt::union)?))
    });
    let scrolled = around.chain(inside).flat_map(|(subject, viewport, whole)| {
        Axis::BOTH.into_iter().filter_map(move |axis| {
            let (shown, whole) = (axis.length(viewport.bounds), axis.length(whole));
            let advice = match axis {
                Axis::Vertical if !is_full_height && top.tree().traits().resizable => {
                    "`fullHeight` shows it all"
                }
                _ => "A scroll step of ui_interact shows the rest",
            };
            (whole > shown + TOLERANCE).then(|| {
                let (size, label) = (axis.size_name(), subject.label());
                format!(
                    "Only {shown:.0} of the {whole:.0} points of {size} in {label} are in view. {advice}."
                )
            })
        })
    });
    clipped.into_iter().chain(scrolled).take(MAX_NOTES).collect()
}
