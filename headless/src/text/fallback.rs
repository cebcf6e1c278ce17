//! Finds a font on this machine for a character that the style's font lacks.

use std::sync::LazyLock;

use bytes::Bytes;
use fontdb::{Database, FaceInfo, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

use super::font::Font;

const EMOJI_FAMILIES: &[&str] = &["Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji"];
const TEXT_FAMILIES: &[&str] = &[
    "Noto Sans CJK SC",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans",
    "Yu Gothic",
    "Malgun Gothic",
    "Apple SD Gothic Neo",
    "Segoe UI",
    "Segoe UI Symbol",
    "Noto Sans",
    "DejaVu Sans",
];

/// Listing the fonts takes a while, and most projects never need it.
static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    database
});

#[derive(Default)]
pub struct Fallbacks {
    loaded: Vec<Font>,
}

impl Fallbacks {
    pub fn find(&mut self, character: char) -> Option<Font> {
        let has_it = |font: &FontRef| font.charmap().map(character).is_some();
        if has_it(&Font::runtime().face().tables()) {
            return Some(Font::runtime().clone());
        }
        let mut faces: Vec<&FaceInfo> = SYSTEM.faces().collect();
        faces.sort_by_cached_key(|face| rank(face, character));
        faces.into_iter().find_map(|face| {
            if let Some(font) = self.loaded.iter().find(|font| font.face().name == face.post_script_name) {
                return has_it(&font.face().tables()).then(|| font.clone());
            }
            let font = SYSTEM.with_face_data(face.id, |bytes, index| {
                FontRef::from_index(bytes, index).ok().filter(has_it)?;
                Font::from_collection(&face.post_script_name, Bytes::copy_from_slice(bytes), index).ok()
            })??;
            self.loaded.push(font.clone());
            Some(font)
        })
    }
}

/// Lower is better. The name settles ties, so that the choice does not depend on the order of files.
fn rank(face: &FaceInfo, character: char) -> impl Ord {
    let position =
        |names: &[&str]| names.iter().position(|name| face.families.iter().any(|family| family.0 == *name));
    let is_pictorial =
        matches!(character, '\u{2600}'..='\u{27BF}' | '\u{2B00}'..='\u{2BFF}' | '\u{1F000}'..='\u{1FAFF}');
    (
        !(is_pictorial && position(EMOJI_FAMILIES).is_some()),
        (face.style != Style::Normal, face.weight.0.abs_diff(Weight::NORMAL.0)),
        position(TEXT_FAMILIES).unwrap_or(usize::MAX),
        face.post_script_name.as_str(),
    )
}
