//! Where elements put paint on the screen, and what lies over or under what.

use std::collections::HashMap;

use uihub_protocol::{Rect, Role};

use crate::{
    color::Color,
    flex::Axis,
    geometry::{Edges, RectExt},
    tree::{Element, Tree},
};

/// A line box is taller than its letters. This share of the font size, above and below, is blank.
const LINE_SLACK: f32 = 0.2;
/// The side of a cell of the index, in points.
const CELL: f32 = 128.0;
/// An element that spans more cells than this is kept in one list that every search reads.
const MAX_CELLS: i64 = 256;
/// The most elements that one search looks at, nearest in paint order first. It keeps a pile of
/// thousands of elements in one spot from taking quadratic time.
const MAX_NEIGHBOURS: usize = 512;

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
        fixed.map(|clipper| (clipper, rect.outside(clipper.bounds))).find(|(_, by)| by.largest() > 0.0)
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

/// Finds the elements at a place. Each scroll view is taken as if scrolled to show all of its content,
/// so elements meet only where they would on the screen.
pub struct Layers<'a> {
    tree: &'a Tree,
    /// For each element: what its ancestors leave of the plane, inside its nearest scroll viewport.
    windows: Vec<Rect>,
    /// For each element: its nearest scroll viewport, or the root.
    scrollers: Vec<usize>,
    cells: HashMap<(i64, i64), Vec<usize>>,
    large: Vec<usize>,
}

const EVERYWHERE: Rect = Rect { x: -1e6, y: -1e6, width: 2e6, height: 2e6 };

impl<'a> Layers<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let mut layers = Self {
            tree,
            windows: Vec::new(),
            scrollers: Vec::new(),
            cells: HashMap::new(),
            large: Vec::new(),
        };
        for element in tree.elements() {
            let (window, scroller) = match element.parent() {
                None => (element.bounds, 0),
                Some(parent) => {
                    let (window, scroller) = (layers.windows[parent.index], layers.scrollers[parent.index]);
                    match parent.role {
                        Role::ScrollViewport if window.intersection(parent.bounds).is_empty() => {
                            (Rect::default(), scroller)
                        }
                        Role::ScrollViewport => (EVERYWHERE, parent.index),
                        _ if parent.clips => (window.intersection(parent.bounds), scroller),
                        _ => (window, scroller),
                    }
                }
            };
            layers.windows.push(window);
            layers.scrollers.push(scroller);
            if element.is_displayed() && !element.invisible {
                layers.insert(element);
            }
        }
        layers
    }

    fn insert(&mut self, element: Element) {
        for rect in [Some(element.bounds), element.text_bounds()].into_iter().flatten() {
            let rect = self.unclipped(element, rect);
            let add =
                |list: &mut Vec<usize>| list.extend(Some(element.index).filter(|i| list.last() != Some(i)));
            match cells_of(rect) {
                _ if rect.is_empty() => {}
                Some(cells) => cells.for_each(|cell| add(self.cells.entry(cell).or_default())),
                None => add(&mut self.large),
            }
        }
    }

    /// What the element's ancestors leave of a rectangle of it.
    pub fn unclipped(&self, element: Element, rect: Rect) -> Rect {
        rect.intersection(self.windows[element.index])
    }

    /// What of `rect`, which belongs to `other`, can meet `element` on the screen.
    pub fn seen_from(&self, element: Element, other: Element, rect: Rect) -> Rect {
        let scrollers = |from: usize| {
            std::iter::successors(Some(self.scrollers[from]), |&s| (s > 0).then(|| self.scrollers[s]))
        };
        // A scroll view that holds only one of the two shows that one through its viewport.
        let only_one = |a: Element, b: Element| {
            let (a, b) = (a.index, b.index);
            scrollers(a).take_while(move |&own| !scrollers(b).any(|shared| shared == own))
        };
        let between =
            only_one(element, other).chain(only_one(other, element)).map(|index| self.tree.at(index));
        between.fold(self.unclipped(other, rect), |rect, viewport| {
            rect.intersection(self.unclipped(viewport, viewport.bounds))
        })
    }

    /// The displayed, visible elements other than this one that may touch `rect`, in paint order.
    pub fn near(&self, element: Element, rect: Rect) -> Vec<Element<'a>> {
        let lists = cells_of(rect).into_iter().flatten().filter_map(|cell| self.cells.get(&cell));
        let mut found = Vec::new();
        for list in lists.chain([&self.large]) {
            let own = list.partition_point(|&index| index < element.index);
            found.extend(
                &list[own.saturating_sub(MAX_NEIGHBOURS / 2)..list.len().min(own + MAX_NEIGHBOURS / 2)],
            );
        }
        found.sort_unstable();
        found.dedup();
        found.into_iter().filter(|&index| index != element.index).map(|index| self.tree.at(index)).collect()
    }

    /// The other elements whose boxes hold a point of this one, in paint order.
    pub fn at(&self, element: Element, point: (f32, f32)) -> Vec<Element<'a>> {
        let mut found = self.near(element, Rect { x: point.0, y: point.1, width: 0.0, height: 0.0 });
        found.retain(|&other| {
            other.bounds.contains(point) && self.seen_from(element, other, other.bounds).contains(point)
        });
        found
    }
}

fn cells_of(rect: Rect) -> Option<impl Iterator<Item = (i64, i64)>> {
    let cell = |at: f32| i64::from((at / CELL).floor() as i32);
    let (left, top, right, bottom) = (cell(rect.x), cell(rect.y), cell(rect.right()), cell(rect.bottom()));
    let cells = (left..=right).flat_map(move |x| (top..=bottom).map(move |y| (x, y)));
    ((right - left + 1).saturating_mul(bottom - top + 1) <= MAX_CELLS).then_some(cells)
}
