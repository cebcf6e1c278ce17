//! Turns a tree that has been laid out into pixels.

mod image;
mod marks;

pub use image::{Image, ImageError, MAX_IMAGE_PIXELS, MAX_SVG_BYTES, Sprite};
