//! The engine's private readers, for `fuzz/`.

pub use crate::{
    assets::{
        decode::{Damage, decode},
        literals::literals,
        scripts::scan as scan_script,
        serialized::{AssetHead, Meta, PanelSettings, SceneFacts, fallback_font_guids, unity_version},
    },
    text::rich::{Look, Piece, first_unmodelled, parse as parse_rich_text},
};
