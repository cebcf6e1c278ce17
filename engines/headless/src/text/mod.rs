//! Text as Unity's standard generator sets it: one glyph for each character, kerned in pairs, with no
//! ligatures and no collapsing of white space.

mod fallback;
mod glyphs;
mod lines;
pub(crate) mod rich;
mod shape;
mod typeset;

pub(crate) use rich::Look;
pub(crate) use shape::Paragraphs;
pub use shape::{MAX_FONT_PIXELS, MAX_TEXT_CHARACTERS, TextEngine};
pub(crate) use typeset::PlacedGlyph;
