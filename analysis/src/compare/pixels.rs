//! Where two pictures differ.

use std::{cmp::Reverse, collections::BTreeMap};

use image::{RgbaImage, imageops};
use schemars::JsonSchema;
use serde::Serialize;
use uihub_protocol::{ElementRef, ErrorCode, Failure, Rect, limits::MAX_CAPTURE_PIXELS};

use crate::{
    color::Color,
    geometry::RectExt,
    picture::{Region, marks},
    tree::{Element, Tree},
};

/// How far a channel may differ, out of 255, before its pixel counts as changed.
pub const DEFAULT_TOLERANCE: u8 = 8;
/// Changes in the same or neighbouring squares of this many pixels form one region.
const CELL: u32 = 12;
/// The most elements that are named for one region.
const MAX_ELEMENTS: usize = 5;
const PAPER: Color = Color([255; 4]);
/// Half see-through, so that text in a changed area can still be read.
const TINT: Color = Color([255, 0, 40, 128]);

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChangedRegion {
    /// Its mark in the picture, from 1.
    pub number: usize,
    /// In points.
    pub bounds: Rect,
    pub changed_pixels: u64,
    /// The elements that it is most likely about, likeliest first.
    pub elements: Vec<Named>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "NamedElement")]
pub struct Named {
    #[serde(rename = "ref")]
    pub element: ElementRef,
    pub name: String,
    pub label: String,
}

pub struct Difference {
    pub changed_pixels: u64,
    pub total_pixels: u64,
    /// In pixels of the picture, each with how many of them changed. Largest first.
    patches: Vec<(Region, u64)>,
    /// The later picture, faded, with the changed pixels tinted red.
    picture: RgbaImage,
}

/// Scales a mock-up that has the capture's shape but another size, such as one exported at 2x.
pub fn fit_to(image: &RgbaImage, width: u32, height: u32) -> Option<RgbaImage> {
    (has_shape(image, (width, height)) && image.width() != width)
        .then(|| imageops::thumbnail(image, width, height))
}

pub fn has_shape(image: &RgbaImage, (width, height): (u32, u32)) -> bool {
    let scaled_height = f64::from(image.height()) * f64::from(width) / f64::from(image.width());
    (scaled_height - f64::from(height)).abs() <= 1.0
}

/// Clear where the region leaves the image.
pub fn crop(image: &RgbaImage, region: Region) -> RgbaImage {
    let mut part = RgbaImage::new(region.width, region.height);
    imageops::replace(&mut part, image, -region.x, -region.y);
    part
}

impl Difference {
    /// Lays the pictures on each other by their top left corners. What only one of them covers has changed.
    pub fn new(before: &RgbaImage, after: &RgbaImage, tolerance: u8) -> Result<Self, Failure> {
        let (width, height) = (before.width().max(after.width()), before.height().max(after.height()));
        let total_pixels = u64::from(width) * u64::from(height);
        if total_pixels > MAX_CAPTURE_PIXELS {
            let message =
                format!("together the two pictures span {width}x{height}. Compare pictures of like shape.");
            return Err(Failure::new(ErrorCode::TOO_LARGE, message));
        }
        let mut cells: BTreeMap<(u32, u32), (Region, u64)> = BTreeMap::new();
        let mut picture = RgbaImage::new(width, height);
        for (y, target) in (0..height).zip(picture.chunks_exact_mut(width.max(1) as usize * 4)) {
            let (old, new) = (row(before, y), row(after, y));
            let is_same = old == new && new.len() == width as usize;
            let mut last = None;
            for (x, target) in target.as_chunks_mut().0.iter_mut().enumerate() {
                let changed =
                    !(is_same || x < old.len().min(new.len()) && looks_same(old[x], new[x], tolerance));
                let pixel = (new.get(x).copied().unwrap_or_default(), changed);
                // UI is mostly runs of one colour.
                let known = last.filter(|(of, _)| *of == pixel);
                *target = last.insert(known.unwrap_or_else(|| (pixel, shade(Color(pixel.0), changed)))).1;
                if !changed {
                    continue;
                }
                let dot = Region { x: x as i64, y: y.into(), width: 1, height: 1 };
                let cell = cells.entry((y / CELL, x as u32 / CELL)).or_insert((dot, 0));
                *cell = (cell.0.union(dot), cell.1 + 1);
            }
        }
        let changed_pixels = cells.values().map(|(_, count)| count).sum();
        Ok(Self { changed_pixels, total_pixels, patches: join(cells), picture })
    }

    pub fn picture(&self) -> &RgbaImage {
        &self.picture
    }

    pub fn region_count(&self) -> usize {
        self.patches.len()
    }

    /// The `most` largest regions with their elements, and the picture with their numbers on it.
    /// `origin` is where the later picture lies in the viewport of `tree`.
    pub fn describe(mut self, tree: &Tree, origin: Region, most: usize) -> (Vec<ChangedRegion>, RgbaImage) {
        let mut regions = Vec::new();
        for (&(patch, changed_pixels), number) in self.patches.iter().take(most).zip(1..) {
            let in_viewport = Region { x: patch.x + origin.x, y: patch.y + origin.y, ..patch };
            let bounds = in_viewport.rect().scaled(1.0 / tree.frame().scale);
            regions.push(ChangedRegion {
                number,
                bounds: bounds.rounded(),
                changed_pixels,
                elements: elements_at(tree, bounds),
            });
        }
        marks::draw(&mut self.picture, (1..=most).zip(self.patches.iter().map(|(patch, _)| patch.rect())));
        (regions, self.picture)
    }
}

fn row(image: &RgbaImage, y: u32) -> &[[u8; 4]] {
    let width = image.width() as usize;
    image.as_raw().as_chunks().0.get(y as usize * width..(y as usize + 1) * width).unwrap_or_default()
}

/// The colour of a clear pixel does not matter.
fn looks_same(a: [u8; 4], b: [u8; 4], tolerance: u8) -> bool {
    let seen = |pixel: [u8; 4], channel: usize| (u16::from(pixel[channel]) * u16::from(pixel[3]) / 255) as u8;
    a == b
        || a[3].abs_diff(b[3]) <= tolerance
            && (0..3).all(|channel| seen(a, channel).abs_diff(seen(b, channel)) <= tolerance)
}

fn shade(color: Color, changed: bool) -> [u8; 4] {
    if changed { TINT.over(color.over(PAPER)).0 } else { color.faded(0.3).over(PAPER).0 }
}

/// Joins cells that touch, corners included.
fn join(mut cells: BTreeMap<(u32, u32), (Region, u64)>) -> Vec<(Region, u64)> {
    let mut patches = Vec::new();
    while let Some((start, mut patch)) = cells.pop_first() {
        let mut pending = vec![start];
        while let Some((y, x)) = pending.pop() {
            let around = |at: u32| at.saturating_sub(1)..=at + 1;
            for neighbour in around(y).flat_map(|y| around(x).map(move |x| (y, x))) {
                if let Some((region, count)) = cells.remove(&neighbour) {
                    patch = (patch.0.union(region), patch.1 + count);
                    pending.push(neighbour);
                }
            }
        }
        patches.push(patch);
    }
    patches.sort_by_key(|&(_, count)| Reverse(count));
    patches
}

/// Ranks elements by how well they coincide with the region, and ends with the smallest that holds it all.
fn elements_at(tree: &Tree, region: Rect) -> Vec<Named> {
    let likeness = |element: &Element| {
        let shared = element.bounds.intersection(region).area();
        shared / (element.bounds.area() + region.area() - shared)
    };
    let mut touching: Vec<_> =
        tree.elements().filter(|e| e.is_displayed() && !e.part && likeness(e) > 0.0).collect();
    touching.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)).then(b.index.cmp(&a.index)));
    let holder = touching.iter().position(|element| region.outside(element.bounds).largest() <= 1.0);
    let is_inside =
        |element: &Element| element.bounds.intersection(region).area() >= element.bounds.area() / 2.0;
    let likely = touching
        .iter()
        .enumerate()
        .filter(|&(rank, e)| holder.is_none_or(|holder| rank <= holder) || is_inside(e));
    let named = |(_, e): (usize, &Element)| Named {
        element: e.element.clone(),
        name: e.reported_name(),
        label: e.label(),
    };
    likely.take(MAX_ELEMENTS).map(named).collect()
}
