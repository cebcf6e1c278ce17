//! Handles to pictures. Only their size is read up front; pixels are decoded when first painted.

use std::{
    fmt,
    io::Cursor,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use bytes::Bytes;
use image::ImageFormat;
use resvg::usvg;
use tiny_skia::{ColorU8, IntSize, Pixmap};
use uihub_protocol::Rect;
use uihub_uitk::paths;

use crate::geometry::{Edges, Size};

/// Limit: the pixels of an image file, which is 8,192 by 8,192. It is not drawn.
pub const MAX_IMAGE_PIXELS: u64 = 1 << 26;
/// Limit: an SVG file. It is not drawn.
pub const MAX_SVG_BYTES: usize = 4 << 20;
/// A sprite with this many pixels per unit is shown pixel for point.
const REFERENCE_PIXELS_PER_UNIT: f32 = 100.0;

#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    #[error("it is not a PNG, JPEG, TGA, PSD or SVG file that can be read ({0})")]
    Unreadable(String),
    #[error("it is {width} by {height} pixels, and the limit is {MAX_IMAGE_PIXELS} in all")]
    TooManyPixels { width: u32, height: u32 },
    #[error("it is a PNG file whose end is missing")]
    CutShort,
    #[error("it is an SVG file of more than {MAX_SVG_BYTES} bytes")]
    SvgTooLarge,
}

#[derive(Clone, Copy)]
pub enum Encoding {
    Common(ImageFormat),
    Photoshop,
}

impl Encoding {
    /// By the content, except that a TGA file has no mark to know it by.
    pub fn of(name: &str, bytes: &[u8]) -> Option<Self> {
        match image::guess_format(bytes) {
            _ if bytes.starts_with(b"8BPS") => Some(Self::Photoshop),
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => Some(Self::Common(format)),
            _ if paths::extension(name) == "tga" => Some(Self::Common(ImageFormat::Tga)),
            other => other.ok().map(Self::Common),
        }
    }

    pub fn size(self, bytes: &[u8]) -> Result<Size, ImageError> {
        match self {
            Self::Common(ImageFormat::Png) if !bytes.windows(4).rev().any(|chunk| chunk == b"IEND") => {
                Err(ImageError::CutShort)
            }
            Self::Common(format) => raster_size(bytes, format),
            Self::Photoshop => {
                let file = read_photoshop(bytes, false).map_err(ImageError::Unreadable)?;
                within_limit(file.width as u32, file.height as u32)
            }
        }
    }

    pub fn decode(self, bytes: &[u8]) -> Result<Pixmap, String> {
        let (width, height, mut pixels) = match self {
            Self::Common(ImageFormat::Png) => {
                return Pixmap::decode_png(bytes).map_err(|error| error.to_string());
            }
            Self::Common(format) => {
                let pixels =
                    image::load_from_memory_with_format(bytes, format).map_err(|error| error.to_string())?;
                (pixels.width(), pixels.height(), pixels.into_rgba8().into_raw())
            }
            Self::Photoshop => {
                let merged = read_photoshop(bytes, true)?.image_data.ok_or("it has no merged picture")?;
                (merged.width, merged.height, merged.data)
            }
        };
        for pixel in pixels.as_chunks_mut().0.iter_mut().filter(|[.., alpha]: &&mut [u8; 4]| *alpha < u8::MAX)
        {
            let color = ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
            *pixel = [color.red(), color.green(), color.blue(), color.alpha()];
        }
        IntSize::from_wh(width, height)
            .and_then(|size| Pixmap::from_vec(pixels, size))
            .ok_or_else(|| "it has no pixels".into())
    }
}

/// Like Unity, takes the merged picture that is saved beside the layers.
fn read_photoshop(bytes: &[u8], with_pixels: bool) -> Result<ag_psd::psd::Psd, String> {
    let options = ag_psd::psd::ReadOptions {
        skip_composite_image_data: Some(!with_pixels),
        skip_layer_image_data: Some(true),
        skip_linked_files_data: Some(true),
        skip_thumbnail: Some(true),
        use_image_data: Some(true),
        ..Default::default()
    };
    ag_psd::read_psd(bytes, &options).map_err(|error| error.to_string())
}

pub(crate) enum Content {
    Encoded(Bytes, Encoding),
    Vector(Box<usvg::Tree>),
}

/// The contents of one file at one time.
pub(crate) struct Picture {
    /// Never reused, so that it can key a cache.
    pub id: u64,
    pub size: Size,
    pub content: Content,
}

impl Picture {
    fn whole(&self) -> Rect {
        Rect { x: 0.0, y: 0.0, width: self.size.width, height: self.size.height }
    }

    /// Unless it is told to preserve the viewport, Unity trims an SVG to its shapes.
    fn drawn_area(&self) -> Rect {
        let Content::Vector(tree) = &self.content else { return self.whole() };
        let Some(shapes) = tree.root().abs_stroke_bounding_box() else { return self.whole() };
        let area = Rect { x: shapes.x(), y: shapes.y(), width: shapes.width(), height: shapes.height() };
        if area.width > 0.0 && area.height > 0.0 { area } else { self.whole() }
    }
}

/// A picture, or a sprite cut from one. Cheap to clone. It prints as its name.
#[derive(Clone)]
pub struct Image {
    name: Arc<str>,
    pub(crate) picture: Arc<Picture>,
    /// In the picture's pixels, from its top left.
    pub(crate) region: Rect,
    pub(crate) sprite: Option<Sprite>,
}

/// What a texture's import settings say of one of its sprites.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sprite {
    /// In pixels from the *bottom* left, as Unity stores it. None for the whole texture.
    pub rect: Option<Rect>,
    /// The slices that apply unless a style gives its own.
    pub border: Edges,
    pub pixels_per_unit: f32,
}

impl Image {
    /// Keep the handle for as long as the file is unchanged: decoded pixels are cached under it.
    pub fn load(name: &str, bytes: Bytes) -> Result<Self, ImageError> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let (size, content) = match Encoding::of(name, &bytes) {
            Some(encoding) => (encoding.size(&bytes)?, Content::Encoded(bytes, encoding)),
            None => {
                let tree = parse_svg(&bytes)?;
                (
                    Size { width: tree.size().width(), height: tree.size().height() },
                    Content::Vector(Box::new(tree)),
                )
            }
        };
        let picture = Arc::new(Picture { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), size, content });
        let region = picture.drawn_area();
        Ok(Self { name: name.into(), picture, region, sprite: None })
    }

    /// An SVG with the empty margins that its viewport has around its shapes.
    pub fn untrimmed(self) -> Self {
        Self { region: self.picture.whole(), ..self }
    }

    pub fn sprite(&self, name: &str, sprite: Sprite) -> Self {
        let from_top = |rect: Rect| Rect { y: self.picture.size.height - rect.y - rect.height, ..rect };
        let region = sprite.rect.map_or(self.region, from_top);
        Self { name: name.into(), picture: self.picture.clone(), region, sprite: Some(sprite) }
    }

    /// The points that each of its pixels covers at its natural size.
    pub(crate) fn points_per_pixel(&self) -> f32 {
        self.sprite
            .filter(|sprite| sprite.pixels_per_unit > 0.0)
            .map_or(1.0, |sprite| REFERENCE_PIXELS_PER_UNIT / sprite.pixels_per_unit)
    }

    /// Its natural size, in points.
    pub fn display_size(&self) -> Size {
        Size {
            width: self.region.width * self.points_per_pixel(),
            height: self.region.height * self.points_per_pixel(),
        }
    }
}

pub(crate) fn raster_size(bytes: &[u8], format: ImageFormat) -> Result<Size, ImageError> {
    let (width, height) = image::ImageReader::with_format(Cursor::new(bytes), format)
        .into_dimensions()
        .map_err(|error| ImageError::Unreadable(error.to_string()))?;
    within_limit(width, height)
}

fn within_limit(width: u32, height: u32) -> Result<Size, ImageError> {
    if u64::from(width) * u64::from(height) > MAX_IMAGE_PIXELS {
        return Err(ImageError::TooManyPixels { width, height });
    }
    Ok(Size { width: width as f32, height: height as f32 })
}

fn parse_svg(bytes: &[u8]) -> Result<usvg::Tree, ImageError> {
    if bytes.len() > MAX_SVG_BYTES {
        return Err(ImageError::SvgTooLarge);
    }
    let mut resolvers = usvg::Resolvers::default();
    // By default an SVG may name any file on this machine.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    usvg::Tree::from_str(&String::from_utf8_lossy(bytes), &usvg::Options::default(), &resolvers)
        .map_err(|error| ImageError::Unreadable(error.to_string()))
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.picture.id == other.picture.id && self.region == other.region && self.sprite == other.sprite
    }
}

impl fmt::Display for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({self})")
    }
}
