//! The few fields that matter here in Unity's serialized files: `.meta`, PanelSettings, font assets
//! and scenes. Unity writes them in a fixed form that YAML libraries reject for its tags.

use uihub_protocol::Rect;
use uihub_uitk::UnityVersion;

use crate::{geometry::Edges, images::Sprite};

const GUID_LENGTH: usize = 32;
const SPRITE_TEXTURE_TYPE: &str = "8";
const DOCUMENT_REFERENCE: &str = "{fileID: 9197481963319205126,";
const SHEET_REFERENCE: &str = "{fileID: 7433441132597879392,";
const SINGLE_SPRITE_ID: i64 = 21_300_000;
/// Numbers beyond these count as missing, which keeps their products and quotients finite.
const MAX_NUMBER: f32 = 1e7;
const LEAST_SCALE: f32 = 1e-4;

#[derive(Debug, Default)]
pub struct Meta {
    pub guid: Option<String>,
    /// A script's default references.
    pub ui_guids: Vec<String>,
    /// An SVG keeps its view box, and is not trimmed to what it draws.
    pub keeps_viewport: bool,
    pub is_point_filtered: bool,
    pub max_texture_size: Option<f32>,
    /// A sheet's "Disable Validation".
    pub skips_validation: bool,
    /// A sheet's "Unsupported Selector Action" is Warning or Ignore.
    pub tolerates_selectors: bool,
    sprites: Vec<NamedSprite>,
}

#[derive(Debug)]
struct NamedSprite {
    /// None for the only sprite of a texture.
    name: Option<String>,
    id: Option<i64>,
    sprite: Sprite,
}

impl Meta {
    pub fn parse(text: &str) -> Self {
        let guid = field(text, "guid").map(str::to_ascii_lowercase);
        let is_sprite = field(text, "textureType") == Some(SPRITE_TEXTURE_TYPE);
        let keeps_viewport =
            ["viewportOptions", "preserveViewport"].iter().any(|key| field(text, key) == Some("1"));
        Self {
            guid,
            keeps_viewport,
            is_point_filtered: field(text, "filterMode") == Some("0"),
            max_texture_size: text
                .split_once("platformSettings:")
                .and_then(|(_, rest)| number(rest, "maxTextureSize")),
            skips_validation: field(text, "disableValidation") == Some("1"),
            tolerates_selectors: matches!(field(text, "unsupportedSelectorAction"), Some("1" | "2")),
            ui_guids: ui_guids(text),
            sprites: if is_sprite { sprites(text) } else { Vec::new() },
        }
    }

    /// The sprite that a reference's `fileID` and `#name` pick. None means the plain texture.
    pub fn sprite(&self, id: Option<i64>, name: Option<&str>) -> Option<Sprite> {
        const TEXTURE_ID: i64 = 2_800_000;
        let by_id = self.sprites.iter().find(|sprite| id.is_some() && sprite.id == id);
        let by_name =
            || self.sprites.iter().find(|sprite| sprite.name.is_none() || sprite.name.as_deref() == name);
        by_id.or_else(by_name).filter(|_| id != Some(TEXTURE_ID)).map(|named| named.sprite)
    }
}

fn sprites(text: &str) -> Vec<NamedSprite> {
    let pixels_per_unit =
        number(text, "spritePixelsToUnits").filter(|&pixels| pixels >= LEAST_SCALE).unwrap_or(100.0);
    let border = |text, key| {
        let side = |name| member(text, key, name).unwrap_or(0.0);
        Edges { left: side("x"), bottom: side("y"), right: side("z"), top: side("w") }
    };
    if field(text, "spriteMode") != Some("2") {
        let sprite = Sprite { rect: None, border: border(text, "spriteBorder"), pixels_per_unit };
        return vec![NamedSprite { name: None, id: Some(SINGLE_SPRITE_ID), sprite }];
    }
    let sheet = text.split_once("spriteSheet:").map_or("", |(_, sheet)| sheet);
    let named = |entry| {
        let size = |key| number(entry, key);
        let rect = Rect { x: size("x")?, y: size("y")?, width: size("width")?, height: size("height")? };
        Some(NamedSprite {
            name: Some(field(entry, "name")?.to_owned()),
            id: field(entry, "internalID").and_then(|id| id.parse().ok()),
            sprite: Sprite { rect: Some(rect), border: border(entry, "border"), pixels_per_unit },
        })
    };
    sheet.split("- serializedVersion:").filter_map(named).collect()
}

#[derive(Debug, Clone, PartialEq)]
pub struct PanelSettings {
    pub theme_guid: Option<String>,
    pub is_world_space: bool,
    /// The file is a Git LFS pointer, so its real settings are unknown.
    pub is_pointer: bool,
    scaling: Scaling,
    scale: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Scaling {
    Constant,
    Physical { reference_dpi: f32, fallback_dpi: f32 },
    WithScreen { width: f32, height: f32, fit: Fit },
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fit {
    /// From 0 for the width to 1 for the height.
    Match(f32),
    Shrink,
    Expand,
}

impl PanelSettings {
    pub const POINTER: Self = Self {
        theme_guid: None,
        is_world_space: false,
        is_pointer: true,
        scaling: Scaling::Constant,
        scale: 1.0,
    };

    /// None for any other asset.
    pub fn parse(text: &str) -> Option<Self> {
        // Told by its fields, since its script was another before Unity 2021.
        field(text, "m_ScaleMode").and(field(text, "themeUss"))?;
        let positive =
            |value: Option<f32>, default| value.filter(|&value| value >= LEAST_SCALE).unwrap_or(default);
        let scaling = match field(text, "m_ScaleMode") {
            Some("1") => Scaling::Physical {
                reference_dpi: positive(number(text, "m_ReferenceDpi"), 96.0),
                fallback_dpi: positive(number(text, "m_FallbackDpi"), 96.0),
            },
            Some("2") => Scaling::WithScreen {
                width: positive(member(text, "m_ReferenceResolution", "x"), 1200.0),
                height: positive(member(text, "m_ReferenceResolution", "y"), 800.0),
                fit: match field(text, "m_ScreenMatchMode") {
                    Some("1") => Fit::Shrink,
                    Some("2") => Fit::Expand,
                    _ => Fit::Match(number(text, "m_Match").unwrap_or(0.0).clamp(0.0, 1.0)),
                },
            },
            _ => Scaling::Constant,
        };
        let theme_guid = guids_after(text, "themeUss: {").next();
        let is_world_space = field(text, "m_RenderMode") == Some("1");
        Some(Self {
            theme_guid,
            is_world_space,
            is_pointer: false,
            scaling,
            scale: positive(number(text, "m_Scale"), 1.0),
        })
    }

    /// On a screen of this many pixels.
    pub fn pixels_per_point(&self, screen_width: f32, screen_height: f32, dpi: Option<f32>) -> f32 {
        let scale = match self.scaling {
            Scaling::Constant => 1.0,
            Scaling::Physical { reference_dpi, fallback_dpi } => dpi.unwrap_or(fallback_dpi) / reference_dpi,
            Scaling::WithScreen { width, height, fit } => {
                let (across, down) = (screen_width / width, screen_height / height);
                match fit {
                    Fit::Match(share) => across + (down - across) * share,
                    Fit::Shrink => across.max(down),
                    Fit::Expand => across.min(down),
                }
            }
        };
        (scale * self.scale).clamp(0.01, 100.0)
    }
}

/// The font file that a font asset was made from.
pub fn source_font_guid(text: &str) -> Option<String> {
    let stored =
        field(text, "m_SourceFontFileGUID").filter(|guid| guid.len() == GUID_LENGTH).map(str::to_owned);
    stored.or_else(|| guids_after(text, "m_SourceFontFile: {").next())
}

/// The font assets that a font asset, or a panel's text settings, fall back on.
pub fn fallback_font_guids(text: &str) -> Vec<String> {
    let lists = ["m_FallbackFontAssetTable:", "m_FallbackFontAssets:"]
        .into_iter()
        .filter_map(|key| text.split_once(key));
    let entries = lists
        .flat_map(|(_, rest)| rest.lines().skip(1).take_while(|line| line.trim_start().starts_with('-')));
    entries.flat_map(|line| guids_after(line, "{")).collect()
}

/// What the start of an asset shows it to be.
#[derive(Debug, Clone, PartialEq)]
pub enum AssetHead {
    /// With the GUID of its shared data.
    StringTable {
        locale: String,
        shared_data: String,
    },
    /// With its own GUID.
    SharedTableData(String),
    /// With the GUID of its font file.
    FontAsset(String),
    TextSettings,
}

impl AssetHead {
    pub fn parse(text: &str) -> Option<Self> {
        // It has the same fields as a string table.
        const ASSET_TABLE_SCRIPT: &str = "97269afb30aa84742ae3f3342603618a";
        let table = || {
            field(text, "m_LocaleId").filter(|_| !text.contains(ASSET_TABLE_SCRIPT))?;
            let locale = field(text, "m_Code")?;
            Some(Self::StringTable {
                locale: locale.to_owned(),
                shared_data: guids_after(text, "m_SharedData: {").next()?,
            })
        };
        let shared =
            || Some(Self::SharedTableData(field(text, "m_TableCollectionNameGuidString")?.to_owned()));
        let settings = || field(text, "m_FallbackFontAssets").map(|_| Self::TextSettings);
        table().or_else(shared).or_else(|| source_font_guid(text).map(Self::FontAsset)).or_else(settings)
    }
}

/// From `ProjectVersion.txt`.
pub fn unity_version(text: &str) -> Option<UnityVersion> {
    UnityVersion::parse(field(text, "m_EditorVersion")?)
}

/// What a scene or prefab says about UI files, by their GUIDs.
#[derive(Debug, Default)]
pub struct SceneFacts {
    pub ui_guids: Vec<String>,
    /// The document and the PanelSettings of each component that names one of each.
    pub shown: Vec<(String, String)>,
}

impl SceneFacts {
    pub fn parse(text: &str) -> Self {
        let shown = text.split("\n--- ").filter_map(|object| {
            let panels: Vec<_> = panel_guids(object).collect();
            let [panel] = &panels[..] else { return None };
            let documents: Vec<_> = guids_after(object, DOCUMENT_REFERENCE).collect();
            let [document] = &documents[..] else { return None };
            Some((document.clone(), panel.clone()))
        });
        Self { ui_guids: ui_guids(text), shown: shown.collect() }
    }
}

/// The documents, sheets and PanelSettings that serialized objects refer to.
fn ui_guids(text: &str) -> Vec<String> {
    let files =
        [DOCUMENT_REFERENCE, SHEET_REFERENCE].into_iter().flat_map(|marker| guids_after(text, marker));
    files.chain(panel_guids(text)).collect()
}

/// In a component's own field, or in a prefab instance's override of it.
fn panel_guids(text: &str) -> impl Iterator<Item = String> {
    let overrides = text.split("propertyPath: m_PanelSettings").skip(1);
    let overrides =
        overrides.filter_map(|rest| guids_after(rest.lines().nth(2)?, "objectReference: {").next());
    guids_after(text, "m_PanelSettings: {").chain(overrides)
}

/// The GUID of each `{fileID: ..., guid: ...}` that starts with `marker`.
fn guids_after(text: &str, marker: &str) -> impl Iterator<Item = String> {
    text.split(marker).skip(1).filter_map(|rest| {
        let (_, guid) = rest.split('}').next()?.split_once("guid:")?;
        guid.trim_start().get(..GUID_LENGTH).map(str::to_owned)
    })
}

/// The rest of the first line that starts with `key:`, without the quotes that YAML allows around it.
fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let value = text.lines().find_map(|line| line.trim_start().strip_prefix(key)?.strip_prefix(':'))?;
    Some(value.trim().trim_matches(['"', '\'']))
}

fn number(text: &str, key: &str) -> Option<f32> {
    field(text, key)?.parse().ok().filter(|number: &f32| number.abs() <= MAX_NUMBER)
}

/// A number in `key: {x: 1, y: 2}`.
fn member(text: &str, key: &str, name: &str) -> Option<f32> {
    field(text, key)?.trim_matches(['{', '}']).split(',').find_map(|member| number(member, name))
}
