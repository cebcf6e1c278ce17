//! Captured pixels: checking them, cutting them into tiles, marking and comparing them.

pub mod marks;
mod shot;
pub mod tiles;

use std::io::Cursor;

use bytes::Bytes;
pub use image::RgbaImage;
use image::{ImageReader, Limits};
use schemars::JsonSchema;
use serde::Serialize;
use uihub_protocol::{ErrorCode, Failure, Rect, limits::MAX_CAPTURE_PIXELS};

pub use self::shot::{Cutter, Shot};

/// In pixels from the top left of the viewport.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Region {
    pub x: i64,
    pub y: i64,
    pub width: u32,
    pub height: u32,
}

impl Region {
    pub fn right(self) -> i64 {
        self.x + i64::from(self.width)
    }

    pub fn bottom(self) -> i64 {
        self.y + i64::from(self.height)
    }

    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Empty if the edges cross. Sides saturate.
    fn between(x: i64, y: i64, right: i64, bottom: i64) -> Self {
        let side = |length: i64| length.clamp(0, u32::MAX.into()) as u32;
        Self { x, y, width: side(right - x), height: side(bottom - y) }
    }

    pub fn intersection(self, other: Self) -> Self {
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::between(self.x.max(other.x), self.y.max(other.y), right, bottom)
    }

    pub fn union(self, other: Self) -> Self {
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::between(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }

    pub fn rect(self) -> Rect {
        Rect { x: self.x as f32, y: self.y as f32, width: self.width as f32, height: self.height as f32 }
    }
}

/// The size that a PNG or JPEG file claims, without decoding it.
pub fn size_of(data: &[u8]) -> Result<(u32, u32), String> {
    reader(data)?.into_dimensions().map_err(|error| error.to_string())
}

/// Reads a PNG or JPEG file of at most [`MAX_CAPTURE_PIXELS`].
pub fn decode(data: &[u8]) -> Result<RgbaImage, String> {
    let (width, height) = size_of(data)?;
    if u64::from(width) * u64::from(height) > MAX_CAPTURE_PIXELS {
        return Err(format!("{width}x{height} is more than {MAX_CAPTURE_PIXELS} pixels"));
    }
    reader(data)?.decode().map(|image| image.into_rgba8()).map_err(|error| error.to_string())
}

fn reader(data: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, String> {
    let mut reader = ImageReader::new(Cursor::new(data)).with_guessed_format().map_err(|e| e.to_string())?;
    reader.limits(Limits::default());
    Ok(reader)
}

pub fn encode(image: &RgbaImage) -> Result<Bytes, Failure> {
    use image::codecs::png::{CompressionType, FilterType, PngEncoder};
    let mut png = Vec::new();
    // The fastest setting leaves flat UI several times larger, and replies are bounded by size.
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Level(2), FilterType::Up);
    match image.write_with_encoder(encoder) {
        Ok(()) => Ok(png.into()),
        Err(error) => {
            Err(Failure::new(ErrorCode::INTERNAL, format!("a picture could not be encoded: {error}")))
        }
    }
}
