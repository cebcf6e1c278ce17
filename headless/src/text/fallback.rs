//! Finds a font on this machine for a character that the style's font lacks.

use std::sync::{LazyLock, OnceLock};

use bytes::Bytes;
use fontdb::{Database, FaceInfo, Style, Weight};
use skrifa::raw::tables::cmap::Cmap;
use skrifa::raw::{FontData, FontRead};
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};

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

/// Reading the fonts takes a while, and most projects never need it.
static SYSTEM: LazyLock<SystemFonts> = LazyLock::new(SystemFonts::read);

struct SystemFonts {
    database: Database,
    /// In order of preference.
    faces: Vec<SystemFace>,
}

struct SystemFace {
    info: FaceInfo,
    is_emoji: bool,
    /// Its table of characters, kept so that no search opens it again.
    characters: OnceLock<Vec<u8>>,
    font: OnceLock<Option<Font>>,
}

pub fn find(character: char) -> Option<Font> {
    if Font::runtime().face().tables().charmap().map(character).is_some() {
        return Some(Font::runtime().clone());
    }
    let is_pictorial =
        matches!(character, '\u{2600}'..='\u{27BF}' | '\u{2B00}'..='\u{2BFF}' | '\u{1F000}'..='\u{1FAFF}');
    let emoji = SYSTEM.faces.iter().filter(|face| is_pictorial && face.is_emoji);
    emoji.chain(&SYSTEM.faces).filter(|face| face.has(character)).find_map(SystemFace::font)
}

impl SystemFonts {
    fn read() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let describe = |info: &FaceInfo| SystemFace {
            info: info.clone(),
            is_emoji: position(info, EMOJI_FAMILIES).is_some(),
            characters: OnceLock::new(),
            font: OnceLock::new(),
        };
        let mut infos: Vec<_> = database.faces().collect();
        infos.sort_by_cached_key(|info| rank(info));
        let faces = infos.into_iter().map(describe).collect();
        Self { database, faces }
    }
}

impl SystemFace {
    fn has(&self, character: char) -> bool {
        let table = self.characters.get_or_init(|| {
            let read = |bytes: &[u8], index| {
                Some(
                    FontRef::from_index(bytes, index)
                        .ok()?
                        .table_data(Tag::new(b"cmap"))?
                        .as_bytes()
                        .to_vec(),
                )
            };
            SYSTEM.database.with_face_data(self.info.id, read).flatten().unwrap_or_default()
        });
        Cmap::read(FontData::new(table))
            .ok()
            .and_then(|map| map.map_codepoint(character))
            .is_some_and(|id| id != GlyphId::NOTDEF)
    }

    fn font(&self) -> Option<Font> {
        let load = |bytes: &[u8], index| {
            Font::from_collection(&self.info.post_script_name, Bytes::copy_from_slice(bytes), index).ok()
        };
        self.font.get_or_init(|| SYSTEM.database.with_face_data(self.info.id, load).flatten()).clone()
    }
}

/// Lower is better. The name settles ties, so that the choice does not depend on the order of files.
fn rank(face: &FaceInfo) -> impl Ord {
    let from_regular = (face.style != Style::Normal, face.weight.0.abs_diff(Weight::NORMAL.0));
    (from_regular, position(face, TEXT_FAMILIES).unwrap_or(usize::MAX), face.post_script_name.as_str())
}

fn position(face: &FaceInfo, families: &[&str]) -> Option<usize> {
    families.iter().position(|name| face.families.iter().any(|family| family.0 == *name))
}
