//! Where elements put paint on the screen.

use uihub_protocol::{Rect, Role};

use crate::{
    color::Color,
    flex::Axis,
    geometry::{Edges, RectExt},
    tree::Element,
};

/// A line box is taller than its letters. This share of the font size, above and below, is blank.
const LINE_SLACK: f32 = 0.2;

impl<'a> Element<'a> {
    pub fn background(self) -> Color {
        self.color("background-color").unwrap_or_default()
    }

    pub fn has_image(self) -> bool {
        self.role == Role::Image || self.style("background-image").is_some_and(|image| image != "none")
    }

    /// It paints a fill, an image or a border.
    pub fn has_box(self) -> bool {
        let bordered = |side: &&str| {
            self.number(&format!("border-{side}-width")).is_some_and(|width| width > 0.0)
                && self.color(&format!("border-{side}-color")).is_some_and(|color| color.alpha() > 0.0)
        };
        self.background().alpha() > 0.0
            || self.has_image()
            || ["left", "top", "right", "bottom"].iter().any(bordered)
    }

    /// It draws light text with no box of its own or its ancestors' behind it.
    pub fn has_bare_light_text(self) -> bool {
        const LEGIBLE: f32 = 2.0;
        let is_light = self.color("color").is_some_and(|ink| ink.contrast(Color([255; 4])) < LEGIBLE);
        let is_backed = |above: Self| above.background().alpha() > 0.0 || above.has_image();
        is_light && self.is_shown() && self.drawn_text().is_some() && !self.lineage().any(is_backed)
    }

    /// The box that its letters take, which may stick out of its bounds.
    pub fn text_bounds(self) -> Option<Rect> {
        let fit = self.text_fit.filter(|_| self.drawn_text().is_some())?;
        let align = self.style("-unity-text-align").unwrap_or_default();
        let share = |middle, end| f32::from(align.contains(middle)) / 2.0 + f32::from(align.contains(end));
        let inset = |side: &str| {
            [format!("padding-{side}"), format!("border-{side}-width")]
                .iter()
                .filter_map(|n| self.number(n))
                .sum::<f32>()
        };
        let slack = (self.number("font-size").unwrap_or_default() * LINE_SLACK).min(fit.needed_height / 4.0);
        let (spare_width, spare_height) =
            (fit.available_width - fit.needed_width, fit.available_height - fit.needed_height);
        let local = Rect {
            x: inset("left") + spare_width * share("center", "right"),
            y: inset("top") + spare_height * share("middle", "lower") + slack,
            width: fit.needed_width,
            height: fit.needed_height - 2.0 * slack,
        };
        // The fit is measured before transforms, and the bounds after them.
        let laid_out = fit.available_width + inset("left") + inset("right");
        let is_scaled = laid_out > 0.0 && self.lineage().any(Element::is_transformed);
        let Rect { x, y, width, height } =
            local.scaled(if is_scaled { self.bounds.width / laid_out } else { 1.0 });
        Some(Rect { x: self.bounds.x + x, y: self.bounds.y + y, width, height })
    }

    /// It is scaled or rotated.
    pub fn is_transformed(self) -> bool {
        let differs = |name, identity: f32| {
            let numbers = self.style(name).unwrap_or_default().split_whitespace();
            numbers
                .filter_map(|word| word.trim_end_matches(char::is_alphabetic).parse().ok())
                .any(|n: f32| n != identity)
        };
        differs("scale", 1.0) || differs("rotate", 0.0)
    }

    /// The ancestors that cut off what is outside them, nearest first, ending with the viewport.
    pub fn clippers(self) -> impl Iterator<Item = Self> {
        self.ancestors().filter(|above| above.clips || above.index == 0 || above.role == Role::ScrollViewport)
    }

    /// The nearest ancestor that cuts `rect` off for good, and by how much. Scrolling can undo a cut.
    pub fn cut_of(self, rect: Rect) -> Option<(Self, Edges)> {
        let fixed = self.clippers().take_while(|clipper| clipper.role != Role::ScrollViewport);
        let windows = fixed.map(|clipper| (clipper, clipper.bounds)).chain(self.scroll_window());
        windows.map(|(clipper, window)| (clipper, rect.outside(window))).find(|(_, by)| by.largest() > 0.0)
    }

    /// The nearest scroll viewport around it, with all that it can show, if that has an end.
    pub fn scroll_window(self) -> Option<(Self, Rect)> {
        let viewport = self.ancestors().find(|above| above.role == Role::ScrollViewport)?;
        Some((viewport, viewport.scroll_range()?))
    }

    /// The ancestors of two elements, or the elements themselves, at which their branches part.
    pub fn fork(self, other: Self) -> Option<(Self, Self)> {
        let depth = self.depth().min(other.depth());
        let level = |element: Self| element.lineage().skip(element.depth() - depth);
        level(self).zip(level(other)).take_while(|(a, b)| a != b).last()
    }

    /// The room that its text lacks on this axis.
    pub fn text_shortfall(self, axis: Axis) -> f32 {
        self.text_fit.map_or(0.0, |fit| match axis {
            Axis::Horizontal => fit.needed_width - fit.available_width,
            Axis::Vertical => fit.needed_height - fit.available_height,
        })
    }
}
