//! Fonts, shaping and the breaking of text into lines.

mod font;

pub use font::{Font, FontError};
