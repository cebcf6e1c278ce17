//! Numbered boxes on a picture.

use image::{Rgba, RgbaImage};
use uihub_protocol::Rect;

use super::Region;
use crate::geometry::RectExt;

const INK: Rgba<u8> = Rgba([200, 0, 200, 255]);
const PAPER: Rgba<u8> = Rgba([255; 4]);
const STROKE: i64 = 2;
/// The side of one dot of a digit, in pixels.
const DOT: i64 = 2;
/// Seven rows of five dots for each digit.
const DIGITS: [[u8; 7]; 10] = [
    [0x0E, 0x11, 0x11, 0x11, 0x11, 0x11, 0x0E],
    [0x04, 0x0C, 0x04, 0x04, 0x04, 0x04, 0x0E],
    [0x0E, 0x11, 0x01, 0x02, 0x04, 0x08, 0x1F],
    [0x1E, 0x01, 0x01, 0x0E, 0x01, 0x01, 0x1E],
    [0x02, 0x06, 0x0A, 0x12, 0x1F, 0x02, 0x02],
    [0x1F, 0x10, 0x1E, 0x01, 0x01, 0x11, 0x0E],
    [0x06, 0x08, 0x10, 0x1E, 0x11, 0x11, 0x0E],
    [0x1F, 0x01, 0x02, 0x04, 0x08, 0x08, 0x08],
    [0x0E, 0x11, 0x11, 0x0E, 0x11, 0x11, 0x0E],
    [0x0E, 0x11, 0x11, 0x0F, 0x01, 0x02, 0x0C],
];

/// Outlines `rect`, which is in the picture's pixels, and puts the number at its top left, outside
/// if there is room. Nothing is drawn for a box that is wholly off the picture.
pub fn draw(image: &mut RgbaImage, rect: Rect, number: usize) {
    let (width, height) = (i64::from(image.width()), i64::from(image.height()));
    let edge = |at: f32| i64::from(at.round() as i32);
    let (left, top) = (edge(rect.x) - STROKE, edge(rect.y) - STROKE);
    let (right, bottom) = (edge(rect.right()) + STROKE, edge(rect.bottom()) + STROKE);
    if right <= 0 || bottom <= 0 || left >= width || top >= height {
        return;
    }
    fill(image, [left, top, right, top + STROKE], INK);
    fill(image, [left, bottom - STROKE, right, bottom], INK);
    fill(image, [left, top, left + STROKE, bottom], INK);
    fill(image, [right - STROKE, top, right, bottom], INK);

    let digits = number.to_string();
    let (tag_width, tag_height) = ((digits.len() as i64 * 6 + 1) * DOT, 9 * DOT);
    let (x, y) = (left.min(width - tag_width).max(0), (top - tag_height).max(0));
    fill(image, [x, y, x + tag_width, y + tag_height], INK);
    for (digit, place) in digits.bytes().zip(0..) {
        for (dots, row) in DIGITS[usize::from(digit - b'0')].into_iter().zip(1..) {
            for column in (0..5).filter(|column| dots & (0x10 >> column) != 0) {
                let (x, y) = (x + (place * 6 + column + 1) * DOT, y + row * DOT);
                fill(image, [x, y, x + DOT, y + DOT], PAPER);
            }
        }
    }
}

fn fill(image: &mut RgbaImage, [left, top, right, bottom]: [i64; 4], color: Rgba<u8>) {
    let whole = Region { x: 0, y: 0, width: image.width(), height: image.height() };
    let area = Region::between(left.max(0), top.max(0), right, bottom).intersection(whole);
    for y in area.y..area.bottom() {
        for x in area.x..area.right() {
            image.put_pixel(x as u32, y as u32, color);
        }
    }
}
