//! Small shapes that layout, text and painting share.

use std::ops::Add;

use uihub_protocol::Rect;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Size {
    pub width: f32,
    pub height: f32,
}

/// One value for each side of a box.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Edges<T = f32> {
    pub left: T,
    pub top: T,
    pub right: T,
    pub bottom: T,
}

impl<T> Edges<T> {
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Edges<U> {
        Edges {
            left: convert(self.left),
            top: convert(self.top),
            right: convert(self.right),
            bottom: convert(self.bottom),
        }
    }
}

impl Edges {
    /// What is left of `rect` inside these edges.
    pub fn inset(self, rect: Rect) -> Rect {
        Rect {
            x: rect.x + self.left,
            y: rect.y + self.top,
            width: (rect.width - self.left - self.right).max(0.0),
            height: (rect.height - self.top - self.bottom).max(0.0),
        }
    }
}

impl Add for Edges {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            left: self.left + other.left,
            top: self.top + other.top,
            right: self.right + other.right,
            bottom: self.bottom + other.bottom,
        }
    }
}
