//! One frame's pixels, checked once and decoded only where they must be cut.

use bytes::Bytes;
use image::RgbaImage;
use uihub_protocol::{
    Failure, Picture, Piece,
    limits::{MAX_CALL_BLOBS, MAX_CAPTURE_PIXELS},
};

use super::{Region, decode, encode, size_of};
use crate::words::bad_reply;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The chunk that ends every whole PNG file.
const PNG_END: &[u8] = b"IEND\xAE\x42\x60\x82";

/// The pixels of one frame, still encoded: PNG pieces that are known to cover `region` exactly once.
#[derive(Debug, Clone, PartialEq)]
pub struct Shot {
    pub region: Region,
    pieces: Vec<(Region, Bytes)>,
}

impl Shot {
    /// None if the frame has no pieces.
    pub fn new(pieces: &[Piece], pictures: &[Picture]) -> Result<Option<Self>, Failure> {
        if pieces.len() > MAX_CALL_BLOBS {
            return Err(bad_reply("a picture in too many pieces"));
        }
        let mut checked: Vec<(Region, Bytes)> = Vec::new();
        for &Piece { x, y, width, height, blob } in pieces {
            let region = Region { x: x.into(), y: y.into(), width, height };
            let data = &pictures.get(blob).ok_or_else(|| bad_reply("a piece with no picture"))?.data;
            if !data.starts_with(PNG_SIGNATURE)
                || !data.ends_with(PNG_END)
                || size_of(data) != Ok((width, height))
            {
                return Err(bad_reply(format_args!("a picture that is not a whole {width}x{height} PNG")));
            }
            if checked.iter().any(|(other, _)| other.intersection(region).area() > 0) {
                return Err(bad_reply("pieces that overlap"));
            }
            checked.push((region, data.clone()));
        }
        let Some(region) = checked.iter().map(|piece| piece.0).reduce(Region::union) else { return Ok(None) };
        if region.area() > MAX_CAPTURE_PIXELS {
            return Err(bad_reply(format_args!("a picture of more than {MAX_CAPTURE_PIXELS} pixels")));
        }
        if checked.iter().map(|piece| piece.0.area()).sum::<u64>() != region.area() {
            return Err(bad_reply("pieces that leave gaps"));
        }
        Ok(Some(Self { region, pieces: checked }))
    }

    /// An image of our own, with its top left corner at that of `at`.
    pub fn of_image(image: &RgbaImage, at: Region) -> Result<Self, Failure> {
        let region = Region { width: image.width(), height: image.height(), ..at };
        Ok(Self { region, pieces: vec![(region, encode(image)?)] })
    }

    /// How much memory it holds, in bytes.
    pub fn weight(&self) -> usize {
        self.pieces.iter().map(|(_, data)| data.len()).sum()
    }

    pub fn cutter(&self) -> Cutter<'_> {
        Cutter { shot: self, decoded: vec![None; self.pieces.len()] }
    }

    pub fn image(&self) -> Result<RgbaImage, Failure> {
        self.cutter().image(self.region)
    }

    pub fn png(&self) -> Result<Bytes, Failure> {
        self.cutter().png(self.region)
    }
}

/// Cuts regions out of a shot, decoding each piece at most once, and only if it must.
pub struct Cutter<'a> {
    shot: &'a Shot,
    decoded: Vec<Option<RgbaImage>>,
}

impl Cutter<'_> {
    pub fn png(&mut self, region: Region) -> Result<Bytes, Failure> {
        match self.shot.pieces.iter().find(|piece| piece.0 == region) {
            Some((_, data)) => Ok(data.clone()),
            None => encode(&self.image(region)?),
        }
    }

    pub fn image(&mut self, region: Region) -> Result<RgbaImage, Failure> {
        let mut image = RgbaImage::new(region.width, region.height);
        for ((piece, data), slot) in self.shot.pieces.iter().zip(&mut self.decoded) {
            let shared = piece.intersection(region);
            if shared.area() == 0 {
                continue;
            }
            let source = match slot {
                Some(source) => source,
                None => slot
                    .insert(decode(data).map_err(|cause| bad_reply(format_args!("a broken PNG ({cause})")))?),
            };
            let row = |within: Region, y: i64| {
                let start = ((y - within.y) * i64::from(within.width) + shared.x - within.x) as usize * 4;
                start..start + shared.width as usize * 4
            };
            for y in shared.y..shared.bottom() {
                (*image)[row(region, y)].copy_from_slice(&source.as_raw()[row(*piece, y)]);
            }
        }
        Ok(image)
    }
}
