//! What scroll views keep out of sight.

use uihub_protocol::Role;

use crate::{
    geometry::{RectExt, TOLERANCE},
    tree::Element,
};

/// How many scroll views one picture's notes name.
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

/// Names the scroll views whose content a picture of `top` shows only in part.
pub fn notes(top: Element, is_full_height: bool) -> Vec<String> {
    let advice = if is_full_height {
        "A scroll step of ui_interact shows the rest"
    } else {
        "`fullHeight` shows it all"
    };
    let is_seen = |inner: &Element| {
        inner.role == Role::ScrollViewport && inner.is_shown() && !inner.owner().is_control()
    };
    let around = top.scroll_viewports().map(|viewport| (top, viewport, top.bounds.height));
    let inside =
        top.subtree().filter(is_seen).map(|viewport| (viewport.owner(), viewport, content_height(viewport)));
    let cut =
        around.chain(inside).filter(|(_, viewport, height)| *height > viewport.bounds.height + TOLERANCE);
    let note = |(subject, viewport, height): (Element, Element, f32)| {
        let (label, shown) = (subject.label(), viewport.bounds.height);
        format!("Only {shown:.0} of the {height:.0}px in {label} are in view. {advice}.")
    };
    cut.take(MAX_NOTES).map(note).collect()
}

fn content_height(viewport: Element) -> f32 {
    let content = || viewport.children().filter(|child| child.is_displayed()).map(|child| child.bounds);
    let top = content().map(|bounds| bounds.y).fold(f32::INFINITY, f32::min);
    content().map(|bounds| bounds.bottom() - top).fold(0.0, f32::max)
}
