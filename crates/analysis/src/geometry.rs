//! Arithmetic on rectangles.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use uihub_protocol::{Insets, Rect};

/// Differences up to this many points come from rounding to the pixel grid, and mean nothing.
pub const TOLERANCE: f32 = 0.51;

/// An amount for each side of a box.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, JsonSchema)]
pub struct Edges {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Edges {
    pub fn horizontal(self) -> f32 {
        self.left.max(self.right)
    }

    pub fn vertical(self) -> f32 {
        self.top.max(self.bottom)
    }

    pub fn largest(self) -> f32 {
        self.horizontal().max(self.vertical())
    }
}

/// Names only the sides that have an amount: `12 points right, 3 points bottom`.
impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = [(self.left, "left"), (self.top, "top"), (self.right, "right"), (self.bottom, "bottom")];
        let named =
            sides.iter().filter(|side| side.0 > 0.0).map(|(by, side)| format!("{} {side}", in_points(*by)));
        f.write_str(&named.collect::<Vec<_>>().join(", "))
    }
}

/// To two decimals, which is all that a reader needs.
pub fn round(value: f32) -> f32 {
    // Adding zero turns -0 into 0.
    ((f64::from(value) * 100.0).round() / 100.0) as f32 + 0.0
}

/// A measured length, as every message words it. `px` is left to the text of style sheets.
pub fn in_points(length: f32) -> String {
    let length = round(length);
    format!("{length} point{}", if length == 1.0 { "" } else { "s" })
}

pub trait RectExt: Copy {
    fn right(self) -> f32;
    fn bottom(self) -> f32;
    fn area(self) -> f32;
    fn is_empty(self) -> bool;
    fn centre(self) -> (f32, f32);
    fn contains(self, point: (f32, f32)) -> bool;
    /// Empty where they do not meet.
    fn intersection(self, other: Rect) -> Rect;
    /// The smallest rectangle that holds both.
    fn union(self, other: Rect) -> Rect;
    /// How far this sticks out of `container` on each side, ignoring what is within [`TOLERANCE`].
    fn outside(self, container: Rect) -> Edges;
    /// The largest difference in position or size.
    fn distance(self, other: Rect) -> f32;
    fn inset(self, by: Insets) -> Rect;
    fn scaled(self, factor: f32) -> Rect;
    fn rounded(self) -> Rect;
    /// `x,y widthxheight`.
    fn brief(self) -> String;
}

impl RectExt for Rect {
    fn right(self) -> f32 {
        self.x + self.width
    }

    fn bottom(self) -> f32 {
        self.y + self.height
    }

    fn area(self) -> f32 {
        self.width * self.height
    }

    fn is_empty(self) -> bool {
        self.width <= 0.0 || self.height <= 0.0
    }

    fn centre(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    fn contains(self, (x, y): (f32, f32)) -> bool {
        x >= self.x && x < self.right() && y >= self.y && y < self.bottom()
    }

    fn intersection(self, other: Rect) -> Rect {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = (self.right().min(other.right()) - x).max(0.0);
        let height = (self.bottom().min(other.bottom()) - y).max(0.0);
        Rect { x, y, width, height }
    }

    fn union(self, other: Rect) -> Rect {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Rect { x, y, width: right - x, height: bottom - y }
    }

    fn outside(self, container: Rect) -> Edges {
        let past = |by: f32| if by > TOLERANCE { round(by) } else { 0.0 };
        Edges {
            left: past(container.x - self.x),
            top: past(container.y - self.y),
            right: past(self.right() - container.right()),
            bottom: past(self.bottom() - container.bottom()),
        }
    }

    fn distance(self, other: Rect) -> f32 {
        [self.x - other.x, self.y - other.y, self.width - other.width, self.height - other.height]
            .into_iter()
            .fold(0.0, |most, difference| most.max(difference.abs()))
    }

    fn inset(self, Insets { left, top, right, bottom }: Insets) -> Rect {
        Rect {
            x: self.x + left,
            y: self.y + top,
            width: self.width - left - right,
            height: self.height - top - bottom,
        }
    }

    fn scaled(self, factor: f32) -> Rect {
        let Rect { x, y, width, height } = self;
        Rect { x: x * factor, y: y * factor, width: width * factor, height: height * factor }
    }

    fn rounded(self) -> Rect {
        Rect { x: round(self.x), y: round(self.y), width: round(self.width), height: round(self.height) }
    }

    fn brief(self) -> String {
        let Rect { x, y, width, height } = self.rounded();
        format!("{x},{y} {width}x{height}")
    }
}
